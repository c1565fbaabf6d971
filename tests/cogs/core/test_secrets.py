"""Secret rolls, hidden auras, private channels and the pause."""

import pytest

from tests.support.world import text_of


async def all_they_can_see(table, user):
    """Every way that this player has of looking, and then the whole channel as they see it."""
    await table.gm.does("party pin")
    for command in ("log", "sheet", "party show", "dismay list", "odds", "character list", "help"):
        await user.tries(command)
    if not (await table.campaign()).active_for(user.id).owed:
        await user.does("symbaroum check")
    suggestions = [
        await user.completes(command, option)
        for command, option in (("undo", "entry"), ("dismay apply", "creature"), ("dismay lift", "creature"))
    ]
    messages = user.channel.history(viewer=user.member)
    return "\n".join([*(text_of(m) + str([row.to_dict() for row in m.components]) for m in messages), str(suggestions)])


async def test_a_secret_roll_is_for_the_roller_and_the_gms(table):
    answer = await table.players[0].does("symbaroum check", degree="hard", reason="omen", secret=True, faces=[17, 3])
    assert answer.private
    assert "fails: 17" in answer.text
    assert "fails: 17" in (await table.gm.does("log")).text
    assert "fails: 17" in (await table.players[0].does("log")).text
    assert "3/12" in (await table.players[1].does("party show")).text
    await table.gm.does("undo")
    seen = await all_they_can_see(table, table.players[1])
    assert "fails:" not in seen
    assert "omen" not in seen


async def test_a_secret_call_is_rolled_at_once_and_leaves_the_same_sheet(table):
    dice = [19, 6, 2, 5]
    answer = await table.gm.does("symbaroum call", degree="hard", who="Bartolom", secret=True, faces=dice)
    assert answer.private
    secretly = await table.sheet("Bartolom")
    assert "fails:" not in await all_they_can_see(table, table.players[0])
    await table.gm.does("undo")
    await table.players[0].does("symbaroum check", degree="hard", faces=dice)
    assert await table.sheet("Bartolom") == secretly


async def test_an_owed_test_rolled_in_secret_shows_only_that_it_was(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    await table.players[1].does("symbaroum check", secret=True, rolled="18 2")
    assert "Karla rolls in secret" in call.card.text
    assert "fails:" not in await all_they_can_see(table, table.players[0])


async def test_a_secret_loss_is_told_to_the_table_without_its_dice(table):
    await table.gm.does("symbaroum edit", character="Karla", temporary=12)
    answer = await table.gm.does("symbaroum call", degree="hard", who="Karla", secret=True, faces=[19, 1])
    assert "last words" in answer.public[0].text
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
    await table.gm.does("scene end")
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
    assert not [word for word in ("Lich", "fails:", "crypt") if word in seen]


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
    assert "paused" in (await table.players[0].clicks(call, "Roll")).text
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


@pytest.mark.parametrize("typed", ["The Baron", "the bar", "The Baron ‹Dismay II›"])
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
    assert "fails: 19" in notice.text


async def test_a_gm_backstage_calls_in_secret_at_once_and_openly_after_a_yes(table):
    gm = table.gm.at(table.private_channel("backstage", table.gm))
    await gm.does("campaign use", name="The Long Dark")
    assert (await gm.does("symbaroum call", degree="normal", secret=True, faces=[1, 1, 1])).text.count("holds") == 3
    assert (await table.campaign()).scene_in(table.channel.id)
    assert "Post the call here anyway?" in (await gm.does("symbaroum call", degree="hard", who="Karla")).text


async def test_channels_behind_the_same_role_are_open_to_each_other(world):
    play, board = (world.gm.at(world.private_channel(name, world.gm)) for name in ("play", "board"))
    await play.does("campaign create", name="Gated", ruleset="symbaroum")
    await play.does("dismay apply", level=1, creature="Wisp")
    await board.does("campaign use", name="Gated")
    assert "Wisp" in (await board.does("party show")).text
