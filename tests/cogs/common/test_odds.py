"""/odds, through real interactions."""

import pytest

from bot.games import GAMES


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


async def test_the_table_follows_the_sheet_and_the_settings(table):
    assert "Hard: holds 60% · fails 40% · Trauma 6.7%\n" in await odds(table.players[0])
    await table.gm.does("symbaroum edit", character="Bartolom", temporary=8)
    assert "Hard: holds 60% · fails 40% · Trauma 20% · lost 26.7%\n" in await odds(table.players[0])
    assert "Normal: holds 50%" in await odds(table.players[2])
    await table.gm.does("campaign settings", setting="leader", value="despair")
    assert "Normal: holds 65%" in await odds(table.players[2])


async def test_what_is_owed_comes_in_place_of_the_table(table):
    await table.gm.does("dismay apply", level=2, creature="Collector of Faces")
    text = await odds(table.players[2])
    assert "Collector of Faces: Dismay II: needs 9 as Leader\nholds 45% · fails 55%" in text
    assert "Hard" not in text


async def test_many_owed_tests(table):
    for modifier in (0, 0, 1, 2, 3, 4, 5, 6):
        await table.gm.does("symbaroum call", degree="hard", modifier=modifier, who="Karla")
    text = await odds(table.players[1])
    assert "(owed 2 times)" in text
    assert text.count("holds") == 5
    assert "2 later tests" in text


async def test_whose_odds(table):
    assert "Odds for Karla" in await odds(table.gm, character="kar")
    assert "not yours" in await table.players[0].is_refused("odds", character="Karla")
    await table.gm.does("symbaroum edit", character="Karla", lost=True)
    assert "Karla is lost" in await table.players[1].is_refused("odds")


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


async def test_world_saga_tells_the_chance_of_trauma(world):
    await world.start("worldsaga", {"name": "Ilsa", "resolve": 12, "courage": 3})
    await world.gm.does("worldsaga damage", amount="5")
    assert "passes 60% · fails 40% · Trauma 40% · Losing Control 35% · Uncontrolled 5%" in await odds(world.players[0])


async def test_zamani_tells_each_level(world):
    await world.start("zamani", {"name": "Amara", "spirit": 5, "fitness": 8})
    await world.gm.does("zamani call", source="Wraith", strength=10)
    assert "resists 25% · L 20% · M 15% · H 15% · X 10% · C 10% · C! 5% · Phobia 10%" in await odds(world.players[0])


async def test_unbound_follows_a_check_to_its_mind_save(world):
    await world.start("unbound", {"name": "Maren", "fellowship": 14, "spirit": 12, "mind_save": 9})
    await world.gm.does("unbound call", dc=15, emotion="fear", steps=15)
    assert "passes 45% · fails 55% · Mind Save 55%" in await odds(world.players[0])
    await world.players[0].does("unbound check", faces=[2])
    assert "passes 25% · fails 75% · risks Trauma 75%" in await odds(world.players[0])


async def test_unbound_tells_nothing_of_a_psychosis(world):
    await world.start("unbound", {"name": "Maren", "fellowship": 14, "spirit": 12})
    psychosis = {"track": "psychosis", "character": "Maren"}
    await world.gm.does("unbound insanity set", points=3, **psychosis)
    before = await odds(world.players[0])
    await world.gm.does("unbound insanity check", faces=[1], **psychosis)
    assert await odds(world.players[0]) == before
    await world.gm.does("unbound insanity treat", way="remedy", faces=[20], **psychosis)
    assert await odds(world.players[0]) == before
