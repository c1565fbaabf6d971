"""/away, and the question before the bot risks the character of a player who is not there."""

import pytest

from bot.games import GAMES
from rules.model.events import SkippedAsAway
from tests.cogs.core.play_by_post.helpers import bring_to_the_brink, owing, setting
from tests.support.nerve.cog import NerveCog
from tests.support.random_play import RandomPlayer

ALL_GAMES = (*GAMES, NerveCog)


@pytest.fixture
def games():
    return ALL_GAMES


@pytest.fixture
def karla(table):
    """Karla's player."""
    return table.players[1]


async def aura(table):
    return await table.gm.does("dismay apply", level=3, who="Karla")


async def test_a_player_leaves_calls_and_comes_back(table, karla, snapshot):
    assert (await karla.does("away")).screen == snapshot
    assert (await table.gm.does("party show")).screen == snapshot
    await table.gm.does("symbaroum call", degree="hard")
    assert await owing(table) == ["Bartolom", "Orlan"]
    await karla.does("away")
    await table.gm.does("symbaroum call", degree="hard")
    assert "Karla" in await owing(table)


async def test_a_call_that_names_someone_who_is_away_says_so(table, karla):
    await karla.does("away")
    await table.gm.does("symbaroum call", degree="hard", who="Karla")
    assert (await owing(table), await table.events(of="Karla")) == ([], [SkippedAsAway()])


async def test_away_is_no_way_out_of_an_auras_test_but_spares_the_next(table, karla):
    card = await aura(table)
    await karla.does("away")
    assert await owing(table) == ["Karla"]
    await karla.clicks(card, "Roll", faces=[1])
    await table.gm.does("turn")
    assert await owing(table) == []
    await karla.does("away")
    await table.gm.does("turn")
    assert await owing(table) == ["Karla"]


async def test_the_players_screen_has_away_and_back(table, karla):
    screen = await karla.does("sheet")
    await karla.picks(screen, "Do something…", "I am away")
    assert (await table.character("Karla")).away
    await karla.picks(screen, "Do something…", "I am back")
    assert not (await table.character("Karla")).away


async def test_a_gm_marks_all_of_a_players_characters_and_another_player_cannot(table, karla):
    await karla.does("symbaroum create", name="Spare", resolute=10, cunning=10)
    await table.players[0].is_refused("away", character="Karla")
    await table.gm.does("away", character="Karla")
    assert [c.name for c in (await table.campaign()).characters.values() if c.away] == ["Karla", "Spare"]


@pytest.mark.parametrize("cog", ALL_GAMES, ids=lambda cog: cog.game.ruleset.key)
async def test_in_no_game_is_someone_who_is_away_asked_for_a_check(world, cog):
    await world.start(cog.game.ruleset.key, *cog.game.help.sample_party)
    await world.players[0].does("away")
    random_player = RandomPlayer(world, cog.game.ruleset.key, 3)
    asked = set()
    for command in [f"{cog.game.ruleset.key} call", "turn"] * 5:
        await random_player.use(world.gm, command, result=None, secret=None, duration=None, trauma=None)
        campaign = await world.campaign()
        asked |= {campaign.owner_of(character.id) for character in campaign.characters.values() if character.owed}
    assert asked
    assert world.players[0].id not in asked


@pytest.mark.parametrize(("command", "options"), [("turn", {}), ("time", {"amount": "1h"}), ("scene end", {})])
async def test_the_gm_is_asked_before_a_roll_that_could_lose_an_absent_character(table, command, options, snapshot):
    await bring_to_the_brink(table)
    await aura(table)
    before = await table.dump()
    question = await table.gm.does(command, **options)
    assert await table.dump() == before
    assert question.screen == snapshot
    table.roll_freely()
    table.dice.faces.append(20)
    await table.gm.clicks(question, "Roll for them")
    assert (await table.sheet("Karla")).lost


async def test_the_gm_can_mark_them_as_away_from_the_question(table):
    await bring_to_the_brink(table)
    await aura(table)
    await table.gm.clicks(await table.gm.does("turn"), "Excuse, and mark as away")
    assert ((await table.character("Karla")).away, await owing(table)) == (True, [])


async def test_nothing_is_asked_about_a_roll_that_cannot_lose_them(table):
    await table.gm.does("dismay apply", level=1, who="Karla")
    assert (await table.gm.does("turn", faces=[1])).public


async def test_a_player_counts_as_there_until_the_scene_ends(table, karla):
    await karla.does("symbaroum check", degree="hard", faces=[1])
    await bring_to_the_brink(table)
    await aura(table)
    assert (await table.gm.does("turn", faces=[1])).public
    await table.gm.clicks(await table.gm.does("scene end"), "Excuse them")
    await bring_to_the_brink(table)
    await aura(table)
    assert (await table.gm.does("turn")).private


async def test_automatic_rolls_ask_first_and_can_leave_the_check_owed(table):
    await setting(table, "rolls", "automatic")
    await bring_to_the_brink(table)
    question = await table.gm.does("symbaroum call", degree="hard")
    await table.gm.clicks(question, "Let the roll wait", faces=[1, 1])
    assert await owing(table) == ["Karla"]
