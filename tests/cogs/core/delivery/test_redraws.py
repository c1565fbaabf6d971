"""The order and pace of edits, and what happens when they fail."""

import pytest

from cogs.core.delivery import failures, redraws
from data.db.writer import Statement
from data.records.cards import State
from tests.cogs.core.delivery.helpers import buttons, check, edits, fail_edits, press, row
from tests.support.invariants import assert_cards_are_current

MINUTE = 60
"""Long enough that the simulator does not wait for it."""


@pytest.fixture(autouse=True)
def slow_retries(monkeypatch):
    monkeypatch.setattr(failures, "FIRST_RETRY_SECONDS", MINUTE)


async def test_a_failed_edit_is_retried_after_a_wait_that_doubles(table):
    await check(table)
    fail_edits(table, times=2)
    await table.gm.does("undo")
    tries = [len(edits(table))]
    for seconds in (MINUTE + 1, MINUTE + 1, MINUTE):
        await table.env.advance_time(seconds)
        tries.append(len(edits(table)))
    assert tries == [1, 2, 2, 3]
    await assert_cards_are_current(table)


async def test_a_failed_edit_of_the_board_is_retried(table):
    await table.gm.does("party pin")
    fail_edits(table, times=1)
    await table.gm.does("symbaroum despair", amount="1")
    await table.env.advance_time(MINUTE + 1)
    await assert_cards_are_current(table)


async def test_a_failed_edit_is_retried_after_a_restart(table):
    card = await check(table)
    fail_edits(table, times=1)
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
    assert await table.store.cards.behind()
    await table.restart()
    await assert_cards_are_current(table)


async def test_a_restart_with_nothing_missed_edits_nothing(table):
    await table.gm.does("party pin")
    await table.gm.does("symbaroum call", degree="normal")
    before = edits(table)
    await table.restart()
    await table.env.settle()
    assert (edits(table), await table.store.cards.behind()) == (before, [])


async def test_edits_are_paced_with_the_most_misleading_first_and_then_the_newest(table, monkeypatch):
    older, newer = await check(table), await check(table)
    undone = (await table.gm.does("symbaroum despair", amount="1", who="Karla")).card
    entry = (await table.campaign()).entries
    monkeypatch.setattr(redraws, "PACE_SECONDS", 4 * MINUTE)
    await table.players[0].does("character rename", name="Edvin")
    await table.gm.does("undo", entry=str(entry))
    assert edits(table) == []
    await table.env.advance_time(MINUTE + 1)
    assert edits(table) == [undone.id]
    await table.env.advance_time(8 * MINUTE)
    assert edits(table) == [undone.id, newer.id, older.id]


async def test_a_channel_that_refuses_edits_is_left_alone_and_mended_with_later_play(table):
    await check(table)
    await check(table)
    fail_edits(table, 403, 50013, times=1)
    await table.gm.does("undo")
    await table.gm.does("undo")
    await table.env.advance_time(failures.REFUSED_SECONDS + 1)
    assert len(edits(table)) == 1
    await check(table)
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
    fail_edits(table, 400, 50083, times=1)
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
    assert (await press(table.players[0], call, "roll")).refused
    assert buttons(call) == {}
