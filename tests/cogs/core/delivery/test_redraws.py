"""The order and pace of edits, and what happens when they fail."""

import math

import pytest

from cogs.core.delivery import failures, redraws
from data.db.writer import Statement
from data.records.cards import State
from tests.cogs.core.delivery.helpers import buttons, check, edits, fail_edits, let_tokens_lapse, press, row
from tests.support.invariants import assert_cards_are_current

MINUTE = 60
"""Long enough that the simulator does not wait for it."""


@pytest.fixture(autouse=True)
def slow_retries(monkeypatch):
    monkeypatch.setattr(failures, "FIRST_RETRY_SECONDS", MINUTE)


async def test_a_failed_edit_is_retried_after_a_wait_that_doubles(table):
    await check(table)
    await fail_edits(table, times=2)
    await table.gm.does("undo")
    tries = [len(edits(table))]
    for seconds in (MINUTE + 1, MINUTE + 1, MINUTE):
        await table.env.advance_time(seconds)
        tries.append(len(edits(table)))
    assert tries == [1, 2, 2, 3]
    await assert_cards_are_current(table)


async def test_a_failed_edit_of_the_board_is_retried(table):
    await table.gm.does("party pin")
    await fail_edits(table, times=1)
    await table.gm.does("symbaroum despair", amount="1")
    await table.env.advance_time(MINUTE + 1)
    await assert_cards_are_current(table)


async def test_a_failed_edit_is_retried_after_a_restart(table):
    card = await check(table)
    await fail_edits(table, times=1)
    await table.gm.does("undo")
    assert (await row(table, card)).state is State.STALE
    await table.restart()
    await assert_cards_are_current(table)


async def test_a_stop_between_the_commit_and_the_edit_loses_no_edit(table, monkeypatch):
    await table.gm.does("party pin")
    await table.gm.does("symbaroum call", degree="normal", who="Karla")
    await check(table)
    with monkeypatch.context() as stopped:
        stopped.setattr(table.store, "listener", None)
        await table.gm.does("undo")
        await table.players[2].does("character rename", name="Edvin")
        await table.gm.does("symbaroum edit", character="Karla", resolute=12)
    assert await table.store.cards.left_undone()
    await table.restart()
    await assert_cards_are_current(table)


async def test_a_restart_with_nothing_missed_edits_nothing(table):
    await table.gm.does("party pin")
    await table.gm.does("symbaroum call", degree="normal")
    before = edits(table)
    await table.restart()
    await table.env.settle()
    assert (edits(table), await table.store.cards.left_undone()) == (before, {})


async def test_old_cards_are_edited_one_by_one_newest_first_and_hold_up_no_play(table, monkeypatch):
    older, newer = await check(table), await check(table)
    call = (await table.gm.does("symbaroum call", degree="normal", who="Karla")).card
    await let_tokens_lapse(table)
    monkeypatch.setattr(redraws, "PACE_SECONDS", 4 * MINUTE)
    monkeypatch.setattr(redraws, "DRAWINGS_PER_PACE", math.inf)
    await table.players[0].does("character rename", name="Edvin")
    assert edits(table) == [newer.id]
    await table.env.advance_time(3 * MINUTE)
    await table.gm.does("call cancel")
    await table.gm.does("undo")
    await table.env.advance_time(3 * MINUTE)
    assert edits(table) == [newer.id, call.id, call.id]
    await table.env.advance_time(2 * MINUTE)
    assert edits(table)[3:] == [older.id]


async def test_a_card_is_edited_through_its_newest_token_while_that_lasts(table):
    call = (await table.gm.does("symbaroum call", degree="normal")).card
    await table.env.advance_time(10 * MINUTE)
    await press(table.players[0], call, "roll", 1)
    await table.env.advance_time(10 * MINUTE)
    await table.players[1].does("symbaroum check", faces=[1])
    assert edits(table) == []
    await table.env.advance_time(10 * MINUTE)
    await table.players[2].does("symbaroum check", faces=[1])
    assert edits(table) == [call.id]
    await assert_cards_are_current(table)


async def test_no_token_is_kept_after_it_has_expired(table):
    await check(table)
    await table.env.advance_time(16 * MINUTE)
    assert not table.bot.services.channels.tokens._tokens._Cache__data


@pytest.mark.parametrize("restart", [False, True])
async def test_a_card_that_discord_did_not_take_is_posted_later_with_its_pings(table, restart):
    await table.gm.does("symbaroum prepare", name="Wraith", degree="hard")
    table.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    before = len(table.public_messages())
    answer = await table.gm.tries("frighten", threat="Wraith")
    assert ("keep trying" in answer.text, answer.public) == (True, [])
    await (table.restart() if restart else table.env.advance_time(MINUTE + 1))
    await assert_cards_are_current(table)
    (card,) = table.public_messages()[before:]
    assert len(card.mentions) == 3


async def test_a_channel_that_refuses_edits_is_left_alone_and_mended_with_later_play(table):
    await check(table)
    await check(table)
    await fail_edits(table, 403, 50013, times=1)
    await table.gm.does("undo")
    await table.gm.does("undo")
    await table.env.advance_time(failures.REFUSED_SECONDS + 1)
    assert len(edits(table)) == 1
    await table.gm.does("symbaroum despair", amount="1")
    await assert_cards_are_current(table)


async def test_a_deleted_result_is_not_posted_again(table):
    card = await check(table)
    await card.message.delete()
    assert len((await table.gm.does("undo")).public) == 1
    assert (await row(table, card)).state is State.GONE


async def test_a_deleted_open_call_is_posted_anew(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    await call.card.message.delete()
    answer = await table.gm.does("symbaroum edit", character="Karla", resolute=12)
    assert "roll" in buttons(answer.public[-1])
    await assert_cards_are_current(table)


async def test_an_open_call_in_an_archived_thread_is_posted_anew_and_its_old_card_retired(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    await fail_edits(table, 400, 50083, times=1)
    answer = await table.players[0].does("symbaroum check", faces=[1])
    assert ("roll" in buttons(answer.public[0]), buttons(call)) == (True, {})
    await assert_cards_are_current(table)


async def forget(table, shown):
    await table.store.cards.save()
    await table.store.database.write([(Statement("DELETE FROM card WHERE message = ?"), (shown.id,))])
    await table.restart()


async def test_a_call_whose_id_was_never_saved_is_taken_up_by_a_click(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    await forget(table, call.card)
    assert not (await press(table.players[0], call, "roll", 1)).messages
    await assert_cards_are_current(table)


async def test_a_lapsed_button_that_was_missed_goes_when_it_is_pressed(table, monkeypatch):
    call = await table.gm.does("symbaroum call", degree="normal")
    with monkeypatch.context() as stopped:
        stopped.setattr(table.store, "listener", None)
        await table.gm.does("undo")
    table.bot.services.cards.drawer.live_entries.clear()
    assert (await press(table.players[0], call, "roll")).refused
    assert buttons(call) == {}


async def test_next_turn_comes_back_to_its_card_with_the_scene(table):
    card = (await table.gm.does("turn")).card
    elsewhere = table.gm.at(table.guild.create_text_channel("cellar"))
    await elsewhere.does("campaign use", name="The Long Dark")
    await elsewhere.does("symbaroum call", degree="normal")
    await elsewhere.does("call cancel")
    assert "Next turn" not in card.controls
    await table.gm.does("symbaroum call", degree="normal")
    assert "Next turn" in card.controls


async def test_a_name_that_is_hidden_later_leaves_the_cards_that_had_it(world):
    await world.start("mythos", {"name": "Ada", "pow": 60, "int": 60})
    first = await world.gm.does("mythos call", loss="0/1", creature="Ghoul")
    await world.players[0].clicks(first, "Roll", faces=[2])
    await world.gm.does("mythos prepare", name="Ghoul", loss="0/1", hidden=True)
    await world.gm.does("frighten", threat="Ghoul")
    await assert_cards_are_current(world)
    assert "Ghoul" not in first.card.text


async def test_cards_stay_true_when_someone_whose_blind_roll_was_revealed_is_deleted(table):
    table.roll_freely()
    call = await table.gm.does("symbaroum call", degree="normal", who="Karla", blind=True)
    await table.players[1].clicks(call, "Roll")
    await table.gm.clicks(call, "Reveal")
    question = await table.gm.does("character delete", character="Karla")
    await table.gm.clicks(question, next(iter(question.card.controls)))
    assert "Karla" not in [character.name for character in (await table.campaign()).characters.values()]
    await assert_cards_are_current(table)
