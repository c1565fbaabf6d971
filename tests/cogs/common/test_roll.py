"""/roll, through real interactions."""

import re
from pathlib import Path

import pytest

from cogs.core.ui.dice_text import format_roll, help_text
from rules.dice.request import parse_request
from rules.dice.result import RollResult
from tests.support.dice import Scripted

CARDS = {
    "7": [],
    "2d6+1 climbing": [3, 5],
    "4d6dl1": [6, 1, 4, 4],
    "2d6ro1e6mi3": [1, 6, 2, 4],
    "(1d8 [fire] + 4) * 2": [5],
    "max(2d4kh1 + 1, 1d8)": [1, 2, 7],
    "4dF": [1, 2, 3, 3],
    "2#1d100<=60": [42, 61],
    "1d20+2 > 1d20 adv grapple": [4, 15, 12],
    "4d10t8f1": [8, 1, 10, 5],
    "1d6 [*a*] @everyone [b](https://c.d)": [2],
}
MISTAKES = ["2d6+*3", "2d20kh1+", "1d20 stealth +5", "1d1!", "1d1001", "2d6 adv"]


async def test_cards(world, snapshot):
    cards = {text: (await world.gm.does("roll", dice=text, faces=faces)).raw for text, faces in CARDS.items()}
    assert cards == snapshot


async def test_refusals(world, snapshot):
    assert {text: await world.gm.is_refused("roll", dice=text) for text in MISTAKES} == snapshot


def test_results_stored_by_version_one(snapshot):
    stored = [("2d6-1d4+1", (3, 5, -4), 1), ("-1d4-2", (-3,), -2), ("3", (), 3)]
    assert [format_roll(RollResult(*fields)) for fields in stored] == snapshot


async def test_a_roll_is_public_unless_it_is_secret(world):
    answers = [await world.gm.does("roll", dice="1d6", faces=[4], **options) for options in ({}, {"secret": True})]
    assert [answer.private for answer in answers] == [False, True]


@pytest.mark.parametrize("text", ["100d1000", "100d1000r<750", "20#" + "1*" * 95 + "1d6>3"])
async def test_the_largest_rolls_take_one_message(world, text):
    world.roll_freely()
    answer = await world.gm.does("roll", dice=text)
    assert len(answer.messages) == 1
    assert len(re.findall(r"=\s\*\*\d+\*\*$", answer.raw, re.MULTILINE)) == parse_request(text).repeats


async def test_only_roll_can_be_installed_by_a_user(world):
    payloads = [command.to_dict(world.bot.tree) for command in world.bot.tree.get_commands()]
    assert {p["name"]: p["contexts"] for p in payloads if 1 in p["integration_types"]} == {"roll": [0, 1, 2]}


def test_every_example_in_the_help_rolls():
    examples = re.findall("`(.+?)`", help_text())
    assert examples
    assert all(parse_request(example).roll(Scripted(seed=1)) for example in examples)


def test_every_example_in_the_manual_rolls():
    manual = (Path(__file__).parents[3] / "docs" / "dice.md").read_text("utf-8").partition("## Limits")[0]
    cells = re.findall(r"^\| (`.+?) \|", manual, re.MULTILINE)
    examples = [example for cell in cells for example in re.findall("`(.+?)`", cell)]
    assert examples
    assert all(parse_request(example).roll(Scripted(seed=1)) for example in examples)
