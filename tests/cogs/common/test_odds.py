"""/odds, through real interactions."""

import re
from fractions import Fraction

import pytest

from bot.games import GAMES
from cogs.core.ui.markdown import percent
from tests.support.refusals import saying


async def odds(user, **options):
    answer = await user.does("odds", **options)
    assert answer.private
    return answer.text.replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize("game", [cog.game for cog in GAMES], ids=lambda game: game.ruleset.key)
async def test_every_game_has_a_table_of_its_usual_tests(world, game):
    await world.start(game.ruleset.key, *game.help.sample_party)
    campaign, before = await world.campaign(), await world.dump()
    character = campaign.active_for(world.players[0].id)
    rows = [line for line in (await odds(world.players[0])).splitlines() if line.endswith("%")]
    assert len(rows) == len(list(game.ruleset.usual_checks(character.sheet, campaign.rule_context(character)))) > 0
    assert await world.dump() == before


async def test_the_table_follows_the_sheet(table):
    assert "26.7%" not in await odds(table.players[0])
    await table.gm.does("symbaroum edit", character="Bartolom", temporary=8)
    assert "26.7%" in await odds(table.players[0])


async def test_whose_odds(table):
    assert "Karla" in await odds(table.gm, character="kar")
    assert (await table.players[0].tries("odds", character="Karla")).problem == saying("/character list shows whose")
    await table.gm.does("symbaroum edit", character="Karla", lost=True)
    await table.players[1].is_refused("odds")


async def test_a_hidden_creature_is_not_named(table):
    await table.gm.does("dismay apply", level=2, creature="Nightgaunt", hidden=True)
    assert "Nightgaunt" not in await odds(table.players[0])


async def test_a_private_channels_test_is_for_those_who_can_read_it(table):
    before = await odds(table.players[0])
    gm = table.gm.at(table.private_channel("crypt", table.gm, table.players[1]))
    await gm.does("campaign use", name="The Long Dark")
    await gm.does("party split", who="Bartolom, Karla")
    await gm.does("dismay apply", level=2, creature="Lich")
    assert await odds(table.players[0]) == before
    assert "Lich" in await odds(table.players[1])
    assert "Lich" in await odds(table.gm, character="Bartolom")


async def test_unbound_tells_nothing_of_a_psychosis(world):
    await world.start("unbound", {"name": "Maren", "fellowship": 14, "spirit": 12})
    psychosis = {"track": "psychosis", "character": "Maren"}
    await world.gm.does("unbound insanity set", points=3, **psychosis)
    before = await odds(world.players[0])
    await world.gm.does("unbound insanity check", faces=[1], **psychosis)
    assert await odds(world.players[0]) == before
    await world.gm.does("unbound insanity treat", way="remedy", faces=[20], **psychosis)
    assert await odds(world.players[0]) == before


async def test_many_owed_checks(table, snapshot):
    for modifier in (0, 0, 1, 2, 3, 4, 5, 6):
        await table.gm.does("symbaroum call", degree="hard", modifier=modifier, who="Karla")
    assert await odds(table.players[1]) == snapshot


@pytest.mark.parametrize(
    ("stats", "command", "options", "chances"),
    [
        ({"resolute": 10, "cunning": 10}, "symbaroum call", {"degree": "hard"}, [35, 65, 21.7]),
        ({"resolve": 12, "courage": 3}, "worldsaga damage", {"amount": "5"}, [60, 40, 40, 35, 5]),
        (
            {"spirit": 5, "fitness": 8},
            "zamani call",
            {"source": "Wraith", "strength": 10},
            [25, 20, 15, 15, 10, 10, 5, 10],
        ),
        ({"fellowship": 14, "spirit": 12}, "unbound call", {"dc": 15, "emotion": "fear", "steps": 15}, [45, 55, 55]),
    ],
)
async def test_an_owed_check_has_the_chance_of_each_outcome(world, stats, command, options, chances):
    await world.start(command.split()[0], {"name": "Ada", **stats})
    await world.gm.does(command, **options)
    assert list(map(float, re.findall(r"([\d.]+)%", await odds(world.players[0])))) == chances


def test_a_chance_and_its_opposite_add_up_to_100():
    assert [percent(Fraction(n, 400)) for n in (231, 169)] == ["57.8%", "42.2%"]
