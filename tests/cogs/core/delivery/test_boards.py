"""The board that keeps itself current."""

import asyncio

import pytest

from cogs.core.delivery import redraws


def edits(table):
    return sum(request.method == "PATCH" and "/channels/" in request.path for request in table.env.http_requests)


async def test_the_board_follows_play_across_a_restart(table):
    board = (await table.gm.does("party pin")).public[0]
    await table.restart()
    call = await table.gm.does("dismay apply", level=2, creature="Wraith")
    await table.players[1].clicks(call, "Roll", faces=[19])
    assert "Wraith (Dismay II): reaches everyone" in board.text
    assert "2/13 · dread d6" in board.text
    assert board.text.count("owes a roll") == 2


async def test_a_burst_makes_one_edit_and_no_answer_waits_for_it(table, monkeypatch):
    board = (await table.gm.does("party pin")).public[0]
    before = edits(table)
    monkeypatch.setattr(redraws, "PACE_SECONDS", 2400)
    for _ in range(4):
        await table.gm.does("symbaroum despair", amount="1", who="Karla")
    assert edits(table) == before
    await table.env.advance_time(601)
    await asyncio.sleep(0)
    assert edits(table) == before + 1
    assert "4/13" in board.text


@pytest.mark.parametrize(
    ("status", "code", "advice"), [(404, 10008, "deleted"), (400, 50083, "archived"), (403, 50013, "Embed Links")]
)
async def test_a_board_in_trouble_stops_and_tells_the_gm_once(table, status, code, advice):
    await table.gm.does("party pin")
    before = edits(table)
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code, times=None)
    for _ in range(3):
        assert "board" not in (await table.players[0].does("symbaroum check", degree="normal", faces=[1])).text
    assert edits(table) == before + 1
    await table.restart()
    assert advice in (await table.gm.does("turn")).text
    assert "board" not in (await table.gm.does("turn")).text


async def test_a_new_board_retires_the_old(table):
    old = (await table.gm.does("party pin")).public[0]
    new = (await table.gm.does("party pin")).public[0]
    await table.gm.does("symbaroum despair", amount="1")
    assert "no longer kept" in old.text
    assert "1/13" in new.text


async def test_a_board_that_cannot_be_pinned_still_works(table):
    table.env.inject_error("PUT", "/channels/*pins*", status=403, code=50013)
    assert "I need Pin Messages" in (await table.gm.does("party pin")).text


async def test_a_board_is_retired_with_its_channel(table):
    board = (await table.gm.does("party pin")).public[0]
    await table.gm.does("campaign release")
    assert "no longer kept" in board.text
    assert (await table.store.database.read("SELECT * FROM board")) == []


async def test_a_boards_trouble_is_told_even_beside_a_form(table):
    board = (await table.gm.does("party pin")).public[0]
    await board.message.delete()
    call = await table.gm.does("symbaroum call", degree="hard")
    assert "was deleted" in (await table.gm.clicks(call, "Enter my dice")).text
