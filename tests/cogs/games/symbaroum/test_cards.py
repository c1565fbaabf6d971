"""The wording of Symbaroum's cards, sheets, questions and help."""

import pytest

from cogs.games.symbaroum.help import topics
from cogs.games.symbaroum.sheet_text import sheet_lines, status
from cogs.games.symbaroum.terms import TERMS
from rules.games.symbaroum.sheet import Settings
from rules.games.symbaroum.tables import CONDITIONS, DEGREES, REACTIONS

FIVE = (
    {"name": "Bartolom", "resolute": 15, "cunning": 13},
    {"name": "Karla", "resolute": 10, "cunning": 7, "steadfast": True},
    {"name": "Orlan", "resolute": 10, "cunning": 10, "persuasive": 13, "leader": True},
    {"name": "Magdala", "resolute": 13, "cunning": 9},
    {"name": "Fenya", "resolute": 8, "cunning": 5},
)


@pytest.fixture
async def five(world):
    await world.start("symbaroum", *FIVE)
    return world


@pytest.mark.parametrize(
    ("command", "options", "faces"),
    [
        ("dismay apply", {"level": 2, "creature": "Collector of Faces"}, [19] * 6),
        ("symbaroum call", {"degree": "hard"}, [19, 3, 19, 19, 3, 19, 3, 19, 3, 19, 3]),
    ],
)
async def test_five_failures_take_at_most_600_characters(five, command, options, faces):
    call = await five.gm.does(command, **options)
    await five.gm.clicks(call, "Roll for the rest", faces=faces)
    assert len(call.card.text.split("\n", 1)[1]) <= 600


async def test_an_aura_over_two_turns(five, snapshot):
    await five.gm.does("symbaroum edit", character="Orlan", temporary=3)
    call = await five.gm.does("dismay apply", level=2, creature="Blight Beast")
    assert call.screen == snapshot(name="called")
    await five.gm.clicks(call, "Roll for the rest", faces=[7, 17, 4, 14, 4, 5, 20, 1])
    assert call.card.screen == snapshot(name="rolled")
    assert (await five.players[2].clicks(call, "Why?")).screen == snapshot(name="why")
    assert (await five.gm.does("turn")).screen == snapshot(name="next turn")
    assert "\n".join(sheet_lines(await five.sheet("Orlan"), Settings())) == snapshot(name="sheet")
    assert status(await five.sheet("Orlan")) == snapshot(name="status")
    assert (await five.players[2].does("dismay list")).screen == snapshot(name="list")


async def test_several_auras(table, snapshot):
    await table.gm.does("dismay apply", level=2, creature="Necromage", who="Karla")
    assert (await table.gm.does("dismay apply", level=1)).card.screen == snapshot(name="weaker")
    turn = await table.gm.does("turn", faces=[1, 1, 1])
    await table.gm.does("dismay lift", creature="Necromage")
    assert turn.card.screen == snapshot(name="after the stronger is lifted")
    assert (await table.gm.does("dismay apply", level=1, who="Karla")).screen == snapshot(name="question")


async def test_trauma_then_ordinary_tests_then_the_end_of_the_scene(table, snapshot):
    bartolom = table.players[0]
    assert (await bartolom.does("symbaroum check", degree="hard", faces=[13, 6, 1, 5])).screen == snapshot(
        name="trauma"
    )
    test = await bartolom.does("symbaroum test", attribute="resolute", modifier=2, faces=[3, 15])
    assert test.screen == snapshot(name="test")
    assert (await table.gm.does("symbaroum heal", amount="1d4", faces=[2])).screen == snapshot(name="heal")
    assert (await table.gm.does("scene end")).screen == snapshot(name="end")


async def test_loss_the_final_action_and_coming_back(table, snapshot):
    lost = await table.gm.does("symbaroum despair", amount="2d6", who="Orlan", reason="The pit", faces=[6, 5])
    assert lost.screen == snapshot(name="lost")
    assert (await table.players[2].does("symbaroum test", attribute="strong", faces=[4])).screen == snapshot(
        name="final"
    )
    assert (await table.gm.does("symbaroum edit", character="Orlan", lost=False)).screen == snapshot(name="back")


@pytest.mark.parametrize(("modifier", "face"), [(-20, 1), (-20, 9), (20, 20)])
async def test_naturals(table, snapshot, modifier, face):
    faces = [face] if face == 1 else [face, 1]
    assert (
        await table.players[0].does("symbaroum check", degree="normal", modifier=modifier, faces=faces)
    ).screen == snapshot


async def test_the_forecast_and_the_warning(table, snapshot):
    assert (await table.gm.does("dismay forecast", level=3, turns=4)).screen == snapshot(name="forecast")
    assert (await table.gm.does("dismay apply", level=3)).messages[-1].screen == snapshot(name="warning")


def test_help_explains_every_row_of_the_tables():
    text = "\n".join(topics().values())
    assert all(f"**{TERMS[key]}**" in text for key in (*DEGREES, *REACTIONS, *CONDITIONS, "dismay-1", "vigilant"))


async def test_a_new_turns_dread_follows_the_outcome(table, snapshot):
    await table.gm.does("dismay apply", level=2, who="Karla")
    turn = await table.gm.does("turn", faces=[19])
    await table.players[1].clicks(turn, "Roll", faces=[2])
    assert turn.card.screen == snapshot
