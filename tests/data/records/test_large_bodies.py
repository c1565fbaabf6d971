"""Large sheets are written ahead of their action's commit, in parts, and the action is still all or nothing."""

import asyncio

import pytest
from msgspec.structs import replace

from data.db.database import BYTES_PER_PART
from data.db.writer import size_of
from data.records.sweeping import finish_sweeping
from rules.model.transaction import Transaction
from tests.support.commits import fail_commits, intercept
from tests.support.large import add_characters, large_sheet

LARGE = 6
OWN_COMMIT = 6
"""A time jump first makes three commits of bodies and three of bases."""
COUNTS = "SELECT (SELECT count(*) FROM large_body), (SELECT count(*) FROM base)"


@pytest.fixture
async def party(world):
    await world.start("unbound", {"name": "Maren", "fellowship": 12, "spirit": 12})
    await add_characters(world, LARGE, large_sheet(), world.players[1])
    await world.env.settle()
    return world


async def test_no_commit_is_large_and_the_old_bodies_go(party, monkeypatch):
    sizes = []

    async def weigh(_number, writes):
        sizes.append(sum(size_of(row) for _, row in writes))

    intercept(party, monkeypatch, weigh)
    await party.gm.does("time", amount="30 days")
    assert sum(sizes) > 4 * BYTES_PER_PART
    assert max(sizes) <= BYTES_PER_PART
    assert await party.store.database.read(COUNTS) == [(LARGE, LARGE)]


@pytest.mark.logs_errors
@pytest.mark.parametrize("commit", range(OWN_COMMIT + 1))
async def test_a_failure_up_to_the_actions_commit_leaves_no_trace(party, monkeypatch, commit):
    before = await party.dump()
    fail_commits(party, monkeypatch, [commit])
    assert (await party.gm.tries("time", amount="30 days")).refused
    assert await party.dump() == before
    assert await party.store.database.read(COUNTS) == [(LARGE, 0)]


@pytest.mark.logs_errors
async def test_what_a_kill_left_ahead_of_the_commit_goes_at_the_next_start(party, monkeypatch):
    before = await party.campaign()
    fail_commits(party, monkeypatch, range(5, 99))
    await party.gm.tries("time", amount="30 days")
    assert await party.store.database.read(COUNTS) == [(2 * LARGE, 4)]
    await party.restart()
    assert await party.store.database.read(COUNTS) == [(LARGE, 0)]
    assert await party.campaign() == before


@pytest.mark.logs_errors
async def test_rows_that_were_left_behind_do_not_spoil_the_next_action_or_its_undo(party, monkeypatch):
    before = (await party.campaign()).characters
    fail_commits(party, monkeypatch, [5, 6])
    await party.gm.tries("time", amount="30 days")
    await party.gm.does("time", amount="9 days")
    await party.restart()
    await party.gm.does("undo")
    assert (await party.campaign()).characters == before


async def test_an_action_stands_if_its_sweep_fails_and_the_upkeep_finishes_that(party, monkeypatch):
    fail_commits(party, monkeypatch, [OWN_COMMIT + 1])
    await party.gm.does("time", amount="30 days")
    after = await party.campaign()
    assert await party.store.database.read(COUNTS) == [(2 * LARGE, LARGE)]
    await finish_sweeping(party.store.database)
    assert await party.store.database.read(COUNTS) == [(LARGE, LARGE)]
    await party.restart()
    assert await party.campaign() == after


async def test_the_upkeep_spares_the_rows_of_an_action_under_way(party, monkeypatch):
    async def sweep(number, _writes):
        if number == OWN_COMMIT:
            await finish_sweeping(party.store.database)

    intercept(party, monkeypatch, sweep)
    await party.gm.does("time", amount="30 days")
    after = await party.campaign()
    await party.restart()
    assert await party.campaign() == after


async def test_a_sheet_that_is_gone_leaves_no_body(party):
    await party.gm.clicks(await party.gm.does("character delete", character="Extra 1"), "Delete")
    assert await party.store.database.read("SELECT count(*) FROM large_body") == [(LARGE - 1,)]
    await party.store.delete((await party.campaign()).info)
    assert await party.store.database.read(COUNTS) == [(0, 0)]


async def test_an_action_that_is_cancelled_during_its_commit_keeps_its_bodies(party, monkeypatch):
    tx, write, late = Transaction(await party.campaign(), party.dice), party.store.database.write, []
    tx.put(replace(await party.character("Extra 1"), name="Ada"))

    async def cancel(number, writes):
        if number == 1:
            late.extend(writes)
            raise asyncio.CancelledError

    intercept(party, monkeypatch, cancel)
    with pytest.raises(asyncio.CancelledError):
        await party.store.save(tx, tx.entry("rename"))
    await write(late)
    await party.restart()
    assert (await party.character("Ada")).sheet == large_sheet()
