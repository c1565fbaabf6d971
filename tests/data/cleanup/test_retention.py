"""A server's data goes 30 days after the bot has left, and at no other time."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from data.cleanup.retention import review
from data.db.writer import Statement
from data.records import saving, sweeping

DAY = 24 * 60 * 60


class Discord:
    """Gives the same answers about every server."""

    def __init__(self, member, time, commands_installed=False):
        self.member, self.time, self.commands_installed = member, time, commands_installed

    def is_member(self, guild):
        return self.member

    async def confirm_removal(self, guild):
        return None if self.commands_installed else self.time


async def review_on(world, day, member=False, *, clock_error=0, returned=frozenset(), **how):
    """Review the servers so many days after the campaign's first action."""
    ((start,),) = await world.store.database.read("SELECT min(at) + 60 FROM journal")
    time = start + day * DAY
    await review(world.store, Discord(member, time, **how), time + clock_error * DAY, returned)


async def rows_left(world):
    tables = await world.store.database.read("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name for (name,) in tables if await world.store.database.read(f"SELECT 1 FROM {name}")}


@pytest.mark.parametrize(
    ("days", "kept"),
    [
        ({0: False, 29: False}, True),
        ({0: False, 30: False}, False),
        ({0: None, 30: None, 60: False}, True),
        ({0: False, 30: None, 90: None}, True),
        ({0: False, 10: None, 30: False}, False),
        ({0: False, 30: True, 60: True}, True),
        ({0: False, 10: True, 20: False, 49: False}, True),
        ({0: False, 10: True, 20: False, 50: False}, False),
    ],
)
async def test_only_30_days_of_known_absence_count(table, days, kept):
    for day, member in days.items():
        await review_on(table, day, member)
    assert ("campaign" in await rows_left(table)) == kept


async def test_a_return_between_two_reviews_starts_the_30_days_anew(table):
    await review_on(table, 0)
    await review_on(table, 30, returned=frozenset({table.guild.id}))
    await review_on(table, 59)
    assert "campaign" in await rows_left(table)


async def test_play_starts_the_30_days_anew(table):
    await review_on(table, 0)
    await table.env.advance_time(10 * DAY)
    await table.gm.does("symbaroum despair", amount="1")
    await review_on(table, 39)
    assert "campaign" in await rows_left(table)
    await review_on(table, 41)
    assert not await rows_left(table)


async def test_a_server_with_only_the_commands_is_kept_though_it_was_once_marked(table):
    await review_on(table, 0)
    await review_on(table, 90, commands_installed=True)
    assert await rows_left(table) & {"campaign", "departure"} == {"campaign"}


@pytest.mark.parametrize("errors", [(0, 365), (-365, 0), (365, 365)])
async def test_a_wrong_clock_neither_shortens_the_30_days_nor_outlasts_them(table, errors):
    for day, error in zip((0, 29), errors, strict=True):
        await review_on(table, day, clock_error=error)
    assert "campaign" in await rows_left(table)
    await review_on(table, 30)
    assert not await rows_left(table)


async def test_a_purge_leaves_nothing_in_memory_or_on_disk(table):
    for day in (0, 30):
        await review_on(table, day)
    assert not await rows_left(table)
    assert await table.store.database.truncate_wal()
    assert not (await table.store.server(table.guild.id)).campaigns
    await table.store.close()
    assert not any(b"Karla" in file.read_bytes() for file in table.path.parent.rglob("*") if file.is_file())


async def test_other_writes_commit_while_a_journal_is_swept(table, monkeypatch):
    monkeypatch.setattr("data.db.database.ROWS_PER_PART", 1)
    database, info = table.store.database, (await table.campaign()).info
    deleting, lengths = asyncio.create_task(table.store.delete(info)), set()
    while not deleting.done():
        await database.write([(Statement("DELETE FROM departure WHERE guild = ?"), (0,))])
        lengths.add(len(await database.read("SELECT 1 FROM journal")))
    assert lengths & {1, 2, 3}
    assert not await rows_left(table) & {"journal", "mention", "unswept"}


async def test_the_work_of_a_sweep_grows_no_faster_than_the_journal(table):
    database = table.store.database

    async def steps(entries):
        with closing(sqlite3.connect(table.path)) as connection, connection:
            connection.executemany("INSERT INTO mention VALUES (0, 'character', 1, ?)", zip(range(entries)))
        counted = []
        await database._writer.run(lambda writer: writer.set_progress_handler(lambda: counted.append(1), 100))
        await sweeping.sweep(database, 0)
        return len(counted)

    assert await steps(2000) <= 6 * await steps(400)


async def test_a_sweep_that_a_crash_cut_short_is_finished(table):
    await table.store.database.write([(saving.DELETE_CAMPAIGN, ((await table.campaign()).id,))])
    await table.restart()
    await review_on(table, 0, True)
    assert not await rows_left(table) & {"journal", "mention", "unswept"}


async def test_writes_go_on_and_the_log_waits_while_a_backup_reads(table):
    with closing(sqlite3.connect(table.path)) as backup:
        backup.executescript("BEGIN; SELECT * FROM journal")
        await table.gm.does("symbaroum despair", amount="1")
        assert not await table.store.database.truncate_wal()
    assert await table.store.database.truncate_wal()
    assert table.path.with_name(f"{table.path.name}-wal").stat().st_size == 0
