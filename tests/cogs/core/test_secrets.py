"""Secret rolls, hidden auras, private channels and the pause."""

import pytest

from cogs.core.ui.markdown import FAIL
from tests.support.refusals import saying
from tests.support.secrets import all_they_can_see
from tests.support.world import text_of


async def test_a_secret_roll_is_for_the_roller_and_the_gms(table):
    answer = await table.players[0].does("symbaroum check", degree="hard", reason="omen", secret=True, faces=[17, 3])
    assert answer.private
    assert all("omen" in text for text in [(await user.does("log")).text for user in (table.gm, table.players[0])])
    await table.gm.does("undo")
    seen = await all_they_can_see(table, table.players[1])
    assert FAIL not in seen
    assert "omen" not in seen


async def test_a_gms_own_character_is_unseen_until_brought_into_play(table):
    await table.gm.does("symbaroum create", name="Traitor", resolute=9, cunning=9)
    await table.gm.does("symbaroum despair", amount="2", who="Traitor")
    await table.gm.does("rest")
    assert "Traitor" not in await table.players[0].is_refused("sheet", character="Traitr")
    assert "Traitor" not in await all_they_can_see(table, table.players[0])
    await table.gm.does("party unbench", who="Traitor")
    assert "Traitor" in (await table.players[0].does("party show")).text


async def test_a_command_that_names_an_unseen_character_is_not_shown_even_if_it_leaves_them_as_they_were(table):
    await table.gm.does("symbaroum create", name="Traitor", resolute=9, cunning=9)
    answer = await table.gm.does("rest", who="Traitor, Karla")
    assert answer.result.response.ephemeral


async def test_a_secret_call_is_rolled_at_once_and_leaves_the_same_sheet(table):
    dice = [19, 6, 2, 5]
    answer = await table.gm.does("symbaroum call", degree="hard", who="Bartolom", secret=True, faces=dice)
    assert answer.private
    secretly = await table.sheet("Bartolom")
    assert FAIL not in await all_they_can_see(table, table.players[0])
    await table.gm.does("undo")
    await table.players[0].does("symbaroum check", degree="hard", faces=dice)
    assert await table.sheet("Bartolom") == secretly


async def test_an_owed_test_rolled_in_secret_shows_only_that_it_was(table):
    await table.gm.does("symbaroum call", degree="normal")
    await table.players[1].does("symbaroum check", secret=True, rolled="18 2")
    assert not (await table.character("Karla")).owed
    assert FAIL not in await all_they_can_see(table, table.players[0])


async def test_a_secret_loss_is_told_to_the_table_without_its_dice(table):
    await table.gm.does("symbaroum edit", character="Karla", temporary=12)
    answer = await table.gm.does("symbaroum call", degree="hard", who="Karla", secret=True, faces=[19, 1])
    assert "Karla" in answer.public[0].text
    assert "19" not in answer.public[0].text


async def test_a_hidden_creatures_name_reaches_no_player(table):
    applied = await table.gm.does("dismay apply", level=2, creature="Nightgaunt", hidden=True)
    assert applied.result.ephemeral
    assert applied.card.message.interaction_metadata is None
    assert "Nightgaunt" in (await table.gm.does("dismay list")).text
    await table.gm.does("dismay apply", level=1, creature="Wisp")
    await table.gm.does("turn", faces=[19, 19, 19])
    await table.gm.does("undo")
    assert (await table.gm.does("dismay range", creature="Nightgaunt", who="Karla")).result.ephemeral
    live = await all_they_can_see(table, table.players[1])
    assert (await table.gm.does("dismay lift", creature="Nightgaunt")).result.ephemeral
    await table.gm.does("undo")
    await table.gm.clicks(await table.gm.does("scene end"), "Excuse them")
    await table.gm.does("dismay apply", level=3, creature="nightgaunt")
    assert "nightgaunt" not in (live + await all_they_can_see(table, table.players[1])).lower()


async def test_what_happens_in_a_private_channel_stays_there(table):
    gm = table.gm.at(table.private_channel("crypt", table.gm, table.players[1]))
    await gm.does("campaign use", name="The Long Dark")
    await gm.does("party split", who="Karla")
    await gm.does("dismay apply", level=2, creature="Lich")
    await table.players[1].clicks(await table.players[1].does("sheet"), "Show the table")
    assert "Lich" not in await all_they_can_see(table, table.players[0])
    await table.players[1].does("symbaroum check", reason="crypt", faces=[19])
    assert "Lich" in (await table.players[1].does("log")).text
    await table.gm.does("undo")
    await table.gm.does("undo", entry="7")
    await gm.does("dismay apply", level=2, creature="Lich")
    await table.gm.does("party rejoin")
    seen = await all_they_can_see(table, table.players[0])
    assert not [word for word in ("Lich", FAIL, "crypt") if word in seen]


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_pause_names_nobody_and_holds_the_scene(table, by_button):
    call = await table.gm.does("dismay apply", level=1)
    paused = await table.players[1].does("pause")
    assert paused.result.ephemeral
    assert paused.card.message.interaction_metadata is None
    stored = await table.store.database.read("SELECT * FROM journal WHERE action = '/pause'")
    assert str(table.players[1].id) not in str(stored)

    await table.restart()
    for command, options in (("turn", {}), ("rest", {}), ("time", {"amount": "1h"}), ("dismay apply", {"level": 2})):
        assert "paused" in await table.gm.is_refused(command, **options)
    assert "paused" in await table.gm.is_refused("symbaroum call", degree="hard")
    assert (await table.players[0].tries("symbaroum check")).problem == saying("The scene is paused")
    assert (await table.players[1].clicks(paused, "Resume")).refused
    await (table.gm.clicks(paused, "Resume") if by_button else table.gm.does("scene resume"))
    assert not paused.card.controls
    await table.players[0].clicks(call, "Roll", faces=[1])


async def test_a_pause_is_posted_in_the_scene_and_not_where_it_was_asked_for(table):
    aside = table.private_channel("aside", table.gm, table.players[1])
    await table.gm.at(aside).does("campaign use", name="The Long Dark")
    assert (await table.players[1].at(aside).does("pause")).private
    assert "paused" in text_of(table.public_messages()[-1])
    assert await table.store.database.read("SELECT channel FROM journal WHERE action = '/pause'") == [
        (table.channel.id,)
    ]


async def test_nobody_walks_out_of_a_pause(table):
    await table.gm.does("symbaroum create", name="Guide", resolute=9, cunning=9)
    cave = await table.thread("cave")
    await table.gm.at(cave).does("party split", who="Karla")
    await table.players[1].at(cave).does("pause")
    assert "paused" in await table.gm.is_refused("party rejoin")
    assert "paused" in await table.gm.at(cave).is_refused("symbaroum check", degree="hard", character="Guide")
    await table.bot.get_channel(cave.id).delete()
    await table.env.settle()
    assert "paused" in await table.gm.is_refused("turn")


@pytest.mark.parametrize("typed", ["The Baron", "The Baron ‹Dismay II›"])
@pytest.mark.parametrize("undone", [False, True])
async def test_a_hidden_name_stays_hidden_however_it_comes_back(table, typed, undone):
    await table.gm.does("dismay apply", level=2, creature="The Baron", hidden=True)
    if undone:
        await table.gm.does("undo")
    await table.gm.does("dismay apply", level=3, creature=typed)
    assert "the bar" not in "".join(map(text_of, table.public_messages())).lower()


async def test_undoing_a_secret_tells_the_gm_alone(table):
    await table.gm.does("symbaroum call", degree="hard", who="Karla", secret=True, faces=[19, 1])
    notice = await table.gm.does("undo")
    assert notice.private
    assert FAIL in notice.text


async def test_a_gm_backstage_calls_in_secret_at_once_and_openly_after_a_yes(table):
    gm = table.gm.at(table.private_channel("backstage", table.gm))
    await gm.does("campaign use", name="The Long Dark")
    assert (await gm.does("symbaroum call", degree="normal", secret=True, faces=[1, 1, 1])).private
    assert (await table.campaign()).scene_in(table.channel.id)
    assert "Call here" in (await gm.does("symbaroum call", degree="hard", who="Karla")).card.controls


async def test_channels_behind_the_same_role_are_open_to_each_other(world):
    play, board = (world.gm.at(world.private_channel(name, world.gm)) for name in ("play", "board"))
    await play.does("campaign create", name="Gated", ruleset="symbaroum")
    await play.does("dismay apply", level=1, creature="Wisp")
    await board.does("campaign use", name="Gated")
    assert "Wisp" in (await board.does("party show")).text


@pytest.mark.parametrize("command", ["party unbench", "character give"])
async def test_what_an_unseen_character_owes_is_asked_again_when_the_players_meet_it(table, command):
    await table.gm.does("symbaroum create", name="Traitor", resolute=9, cunning=9)
    await table.gm.does("symbaroum call", degree="hard", who="Traitor")
    await table.gm.is_refused("call repost")
    options = {"who": "Traitor"} if command == "party unbench" else {"character": "Traitor", "player": table.players[3]}
    card = await table.gm.does(command, **options)
    await table.gm.clicks(card, "Roll for the rest", faces=[1])
    assert not (await table.character("Traitor")).owed


@pytest.mark.parametrize("from_the_group", [True, False])
async def test_a_pause_stops_every_group_and_looks_the_same_wherever_it_was_asked_for(table, from_the_group):
    thread = await table.thread("cellar")
    await table.gm.at(thread).does("party split", who="Karla")
    karla = table.players[1]
    await (karla.at(thread) if from_the_group else karla).does("pause")
    await table.env.advance_time(5)
    for channel in (table.channel, thread):
        assert "is paused" in text_of(table.public_messages(channel)[-1])
        assert "paused" in await karla.at(channel).is_refused("symbaroum check", degree="hard")
    assert (await table.gm.does("gm")).text.count("· paused") == 2
    await table.gm.at(thread).clicks(table.public_messages(thread)[-1], "Resume")
    assert not (await table.campaign()).pauses


async def test_a_sheet_is_the_same_in_every_channel_but_its_story_stays_where_it_happened(table):
    backroom = table.private_channel("backroom", table.gm, table.players[1])
    await table.gm.at(backroom).does("campaign use", name="The Long Dark")
    await table.gm.at(backroom).does("symbaroum despair", amount="2", who="Karla", reason="The cellar")
    assert "2/13" in (await table.players[0].does("party show")).text
    assert "cellar" not in await all_they_can_see(table, table.players[0])
