"""Every path that changes a campaign finishes its action alike, and real dice go with their roll."""

import sqlite3
from contextlib import closing
from importlib.resources import files

import pytest

from tests.cogs.common.test_corrections import correct
from tests.cogs.core.play_by_post.helpers import HOUR, setting, wait
from tests.cogs.games.unbound.helpers import MAREN, afflict
from tests.support.downloads import exported
from tests.support.secrets import all_they_can_see


@pytest.mark.parametrize("by_deadline", [True, False])
async def test_an_away_character_leaves_a_sources_reach_after_their_last_roll(world, by_deadline):
    await world.start("zamani", {"name": "Amara", "spirit": 5, "fitness": 8})
    await setting(world, "deadline", "1h")
    await world.gm.does("zamani call", source="Ghoul")
    await world.players[0].does("away")
    if by_deadline:
        world.dice.faces.append(45)
        await wait(world, HOUR)
    else:
        await world.gm.does("call roll", faces=[45])
    sheet = await world.sheet("Amara")
    assert ([met.state for met in sheet.encounters], sheet.penalty) == (["L"], 0)


async def test_the_deadline_of_a_call_on_an_unseen_character_posts_nothing(table):
    table.roll_freely()
    await setting(table, "deadline", "1h")
    await table.gm.does("symbaroum create", name="Spy", resolute=10, cunning=10)
    await table.gm.does("symbaroum call", degree="hard", who="Spy")
    assert await wait(table, 2 * HOUR) == []
    assert not (await table.character("Spy")).owed


@pytest.mark.parametrize(("command", "options"), [("check", {}), ("treat", {"way": "remedy"})])
async def test_the_real_dice_of_a_psychosis_roll_are_for_gms(world, command, options):
    await world.start("unbound", MAREN)
    await afflict(world, "psychosis", 2)
    await world.gm.does(f"unbound insanity {command}", track="psychosis", character="Maren", rolled="4", **options)
    assert "d20 = 4" in (await world.gm.does("log")).text
    player = world.players[0]
    assert "d20 = 4" not in await all_they_can_see(world, player)
    assert "real dice" not in (await player.does("log")).text.lower()
    assert "RolledAtTable" not in str(await exported(player, "privacy export"))


async def test_a_card_marks_real_dice_and_why_says_which_were_whose(table):
    karla = table.players[1]
    card = await karla.does("symbaroum check", degree="hard", rolled="19", faces=[2])
    assert "real dice, and d6 Despair by the bot" in card.text
    assert "d20 = 19" not in card.text
    assert "Real dice: d20 = 19. The bot's dice: d6 Despair = 2." in (await karla.clicks(card, "Why?")).text


async def test_a_player_may_take_the_name_of_a_character_whom_they_do_not_know(table):
    await table.gm.does("symbaroum create", name="Spy", resolute=10, cunning=10)
    await table.players[3].does("symbaroum create", name="spy", resolute=11, cunning=10)
    await table.players[0].does("character rename", name="Spy (2)")
    characters = (await table.campaign()).characters.values()
    assert [(c.name, c.unseen) for c in characters if "spy" in c.name.lower()] == [
        ("Spy (2)", False),
        ("Spy (2) (2)", True),
        ("spy", False),
    ]


async def test_the_upgrade_hides_the_stored_real_dice_of_a_psychosis_roll(world):
    await world.start("unbound", MAREN)
    await afflict(world, "psychosis", 2)
    await world.gm.does("unbound insanity check", track="psychosis", character="Maren", rolled="4")
    secret = await world.store.database.read("SELECT facts FROM journal")
    make_public = "UPDATE journal SET facts = json_remove(facts, '$[#-1].audience') WHERE instr(facts, 'RolledAtTable')"
    with closing(sqlite3.connect(world.path)) as connection:
        connection.executescript(make_public)
    assert "d20 = 4" in (await world.players[0].does("log")).text
    (script,) = files("data.db").joinpath("migrations").glob("004_*.sql")
    (statement,) = (each for each in script.read_text().split(";\n") if "RolledAtTable" in each)
    with closing(sqlite3.connect(world.path)) as connection:
        connection.executescript(statement)
    assert await world.store.database.read("SELECT facts FROM journal") == secret


async def test_a_value_past_its_limit_is_refused_in_plain_words(table):
    await table.gm.does("symbaroum call", degree="hard", who="Bartolom")
    await table.players[0].does("symbaroum check", modifier=2, faces=[1])
    answer = await correct(table, modifier=999)
    assert answer.text == "That would take “modifier” past its limit, so nothing was saved."
