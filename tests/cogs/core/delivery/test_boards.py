"""The board that keeps itself current."""

import pytest

from cogs.core.delivery import failures
from tests.cogs.core.delivery.helpers import check, edits, fail_edits, press
from tests.support.invariants import assert_cards_are_current


@pytest.fixture
async def board(table):
    return (await table.gm.does("party pin")).public[0]


async def test_the_board_follows_play_across_a_restart(table, board):
    await table.restart()
    call = await table.gm.does("dismay apply", level=2, creature="Wraith")
    await press(table.players[1], call, "roll", 19)
    assert edits(table) == [board.id] * 2
    await assert_cards_are_current(table)


async def test_the_board_links_to_a_call_that_an_undo_opens_again(table, board):
    call = (await table.gm.does("symbaroum call", degree="normal", who="Karla")).card
    await table.gm.does("call roll", faces=[1])
    await table.gm.does("undo")
    assert str(call.id) in board.text


async def test_an_action_that_the_board_does_not_show_is_no_edit(table, board):
    await check(table)
    assert edits(table) == []


async def test_a_burst_makes_one_edit_at_once_and_one_for_the_rest(table, board, monkeypatch):
    monkeypatch.setattr(failures, "REST_SECONDS", 60)
    for _ in range(4):
        await table.gm.does("symbaroum despair", amount="1", who="Karla")
    assert edits(table) == [board.id]
    await table.env.advance_time(61)
    assert edits(table) == [board.id] * 2
    await assert_cards_are_current(table)


@pytest.mark.parametrize(
    ("status", "code", "trouble"),
    [(404, 10008, "message-deleted"), (400, 50083, "archived"), (403, 50013, "no-access")],
)
async def test_a_board_in_trouble_stops_and_tells_a_gm_once(table, board, status, code, trouble, snapshot):
    await fail_edits(table, status, code)
    for resolute in (11, 12, 13):
        assert len((await table.players[1].does("symbaroum edit", resolute=resolute)).messages) == 1
    assert edits(table) == [board.id]
    await table.restart()
    assert (await table.campaign()).board.trouble == trouble
    assert (await table.gm.does("turn")).messages[-1].screen == snapshot
    assert len((await table.gm.does("turn")).messages) == 1


async def test_a_new_board_retires_and_unpins_the_old(table, board):
    new = (await table.gm.does("party pin")).public[0]
    await table.gm.does("symbaroum despair", amount="1")
    assert ("Karla" in board.text, board.message.pinned, new.message.pinned) == (False, False, True)
    await assert_cards_are_current(table)


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 30003)], ids=["no permission", "pins full"])
async def test_a_board_that_cannot_be_pinned_still_works(table, snapshot, status, code):
    table.env.inject_error("PUT", "/channels/*pins*", status=status, code=code)
    answer = await table.gm.does("party pin")
    await table.gm.does("symbaroum despair", amount="1")
    assert (edits(table), answer.messages[-1].screen) == ([answer.public[0].id], snapshot)


async def test_a_board_is_retired_with_its_channel(table, board):
    info = (await table.campaign()).info
    await table.gm.does("campaign release")
    assert ("Karla" in board.text, (await table.store.campaign(info)).board) == (False, None)


async def test_a_boards_trouble_is_told_even_beside_a_form(table, board):
    await board.message.delete()
    call = await table.gm.does("symbaroum call", degree="hard", who="Karla")
    answer = await press(table.gm, call, "dice")
    assert (bool(answer.result.modal), answer.refused, (await table.campaign()).board) == (True, True, None)
