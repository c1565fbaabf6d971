"""The files in docs/systems.md do what the page says."""

import re
from pathlib import Path

from cogs.games.system.reading import read_system
from cogs.games.system.registration import require_fit
from tests.rules.games.system.helpers import Subject

PAGE = (Path(__file__).parents[4] / "docs" / "systems.md").read_text(encoding="utf-8")
FIRST_STEP, LAST_STEP, POOL, EXPLODING, METERS = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)


def uploaded(text, **values):
    require_fit([read_system(text.encode())])
    return Subject(text, **values)


def test_the_tutorial():
    ada = uploaded(FIRST_STEP, nerve=2)
    ada.rolls(3, 3, 2)
    assert ada["dread"] == 2
    ada = uploaded(FIRST_STEP + LAST_STEP, nerve=2, dread=4)
    ada.rolls(3, 3, 2, 1)
    assert ada.held == ["Frozen"]
    ada.apply(ada.system.rest)
    assert ada["dread"] == 3


def test_a_pool_that_is_pushed():
    subject = uploaded(POOL, logic=3, empathy=2)
    subject.rolls(6, 1, 2, 3, 4, fear=2, friends=1)
    assert (subject["harm"], subject.held) == (1, ["terrified"])
    subject.reacts("push", 6, 5, 5)
    assert (subject["harm"], subject.held) == (1, [])


def test_exploding_dice_and_a_token():
    subject = uploaded(EXPLODING, spirit=8)
    subject.rolls(5, 2, 11, penalty=2)
    assert subject.held == ["Fleeing"]
    assert subject.reacts("spend", 8, 3, 1).events[0].roll.total == 9
    assert (subject["tokens"], subject.held) == (2, [])


def test_five_meters():
    subject = uploaded(METERS, mind=50)
    for die in (10, 99):
        subject.rolls(die, meter="isolation", rank=1)
    subject.rolls(99, meter="identity", rank=1)
    assert {key: value for key, value in subject.sheet.values if value} == {
        "mind": 50,
        "isolation": 1,
        "identity_failed": 1,
    }
