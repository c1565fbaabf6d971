"""The SQLite connections: a few for reads, and one that commits all waiting writes together."""

import asyncio
import errno
import sqlite3
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from enum import IntEnum
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self

import aiosqlite

from data.db.identity import FileIdentity, FileLost
from data.db.readers import Readers
from data.db.reserve import Reserve

READERS = 3
BUSY_SECONDS = 1.5
CHECKPOINT_SECONDS = 0.1
ROWS_PER_STATEMENT = 500
BYTES_PER_STATEMENT = 2**20
"""Longer rows go in one by one, because a cached statement keeps a copy of its last values."""
PAGE_CACHE_KIB = 512
"""Small, because the campaigns in play are in memory already, and the system caches the file."""
CACHED_STATEMENTS = 12
"""Each number of rows makes another statement, and a long one is large."""


class NotSaved(Exception):
    """The database refused a write, and none of it was kept."""


class WriteConflict(NotSaved):
    """The write broke a constraint: it was a repeat, or another action got there first."""


class DiskFull(NotSaved):
    """The disk had no room for the write."""


def not_saved(failure: Exception) -> NotSaved:
    """Return the kind of NotSaved that an error from SQLite or the system stands for."""
    if isinstance(failure, sqlite3.IntegrityError):
        return WriteConflict(failure)
    no_room = getattr(failure, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
    no_room |= getattr(failure, "sqlite_errorcode", None) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
    return DiskFull(failure) if no_room else NotSaved(failure)


class Order(IntEnum):
    """When a statement runs within a commit."""

    DELETE = 1
    """First, so that rows which are cleared and written again do not collide."""
    CAMPAIGN = 2
    """Before the rows whose foreign keys refer to it."""
    ROWS = 3


class Statement(NamedTuple):
    """SQL that writes.

    With `{rows}` in place of its values, all of a commit's rows go in at once. That matters: after each
    step, SQLite's thread has to win the GIL back from a busy event loop.
    """

    sql: str
    order: Order = Order.ROWS


Row = tuple[Any, ...]
Write = tuple[Statement, Row]


class Database:
    def __init__(self, path: Path, readers: Readers, writer: aiosqlite.Connection) -> None:
        self.path = path
        self.lost = asyncio.Event()
        """Set once the file is found to be deleted or replaced. Every write is refused from then on."""
        self.reserve = Reserve(path)
        self._identity = FileIdentity(path)
        self._closed = False
        self._readers = readers
        self.read = readers.read
        self._writer = writer
        self._waiting: list[tuple[Sequence[Write], asyncio.Future[None]]] = []
        self._committer: asyncio.Task[None] | None = None
        self._writing = asyncio.Lock()

    @classmethod
    async def connect(cls, path: Path) -> Self:
        writer = await aiosqlite.connect(
            path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE", cached_statements=CACHED_STATEMENTS
        )
        await writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        readers = [await aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None) for _ in range(READERS)]
        for reader in readers:
            await reader.executescript("PRAGMA query_only = ON")
        for connection in (writer, *readers):
            await connection.executescript(f"PRAGMA cache_size = -{PAGE_CACHE_KIB}")
            await connection.execute_fetchall("PRAGMA user_version")  # the first read opens the write-ahead log
        return cls(path, Readers(readers), writer)

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if self._committer:
            await self._committer
        await self._readers.close()
        if self.is_lost():
            # SQLite leaves a moved file's log behind, and would later apply it to whatever took the file's place.
            with suppress(sqlite3.Error):
                await self.truncate_wal()
        await self._writer.close()
        self.reserve.release()

    async def write(self, writes: Sequence[Write]) -> None:
        """Return once all of these writes are on disk, or raise NotSaved with none of them kept."""
        if self._closed:
            raise NotSaved("the database is closed")
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((writes, done))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_waiting())
        await done

    async def making_room(self, delete: Callable[[], Awaitable[None]]) -> None:
        """Run a deletion that can be repeated. If the disk is full, it runs again with the reserve's space."""
        try:
            await delete()
        except DiskFull:
            released = self.reserve.release()
            await self.truncate_wal()
            try:
                await delete()
            finally:
                await self.truncate_wal()
                if released:
                    await asyncio.to_thread(self.reserve.fill)

    def is_lost(self) -> bool:
        """Check whether the file has been deleted or replaced since it was opened."""
        if not self._identity.is_unchanged():
            self.lost.set()
        return self.lost.is_set()

    async def copy_into(self, target: Path) -> None:
        """Copy what is committed through the open connection, which works even if the file has been deleted."""
        async with self._writing:
            await self._writer.execute_fetchall("VACUUM INTO ?", (str(target),))

    async def truncate_wal(self) -> bool:
        """Empty the write-ahead log, which still holds the old text of deleted rows.

        Writes wait meanwhile, so it soon gives way to a long read such as a backup, and returns False.
        The bot's hourly maintenance tries again.
        """
        async with self._writing:
            try:
                await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {CHECKPOINT_SECONDS * 1000:.0f}")
                ((busy, _, _),) = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.OperationalError:
                return False
            finally:
                await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
            return not busy

    async def _commit_waiting(self) -> None:
        try:
            while self._waiting:
                async with self._writing:
                    batch, self._waiting = self._waiting, []
                    await self._commit_batch(batch)
        finally:
            self._committer = None

    async def _commit_batch(self, batch: list[tuple[Sequence[Write], asyncio.Future[None]]]) -> None:
        failure = await self._commit([write for writes, _ in batch for write in writes])
        # A locked or full disk fails everyone alike. Any other fault is one action's, and must fail it alone.
        if failure and len(batch) > 1 and not isinstance(failure, sqlite3.OperationalError):
            for action in batch:
                await self._commit_batch([action])
            return
        for _, done in batch:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(not_saved(failure))
            else:
                done.set_result(None)

    async def _commit(self, writes: list[Write]) -> Exception | None:
        by_statement: dict[Statement, list[Row]] = defaultdict(list)
        for statement, row in writes:
            by_statement[statement].append(row)
        try:
            for statement in sorted(by_statement, key=lambda statement: statement.order):
                await self._run(statement.sql, by_statement[statement])
            if self.is_lost():
                raise FileLost
            await self._writer.commit()
        except Exception as failure:
            try:
                await self._writer.rollback()
            except sqlite3.Error as worse:
                return worse
            return failure
        return None

    async def _run(self, sql: str, rows: list[Row]) -> None:
        if "{rows}" not in sql:
            await self._writer.executemany(sql, rows)
            return
        marks = f"({','.join('?' * len(rows[0]))})"
        for start in range(0, len(rows), ROWS_PER_STATEMENT):
            some = rows[start : start + ROWS_PER_STATEMENT]
            values = list(chain.from_iterable(some))
            if sum(len(value) for value in values if type(value) is str) > BYTES_PER_STATEMENT:
                await self._writer.executemany(sql.format(rows=marks), some)
            else:
                await self._writer.execute_fetchall(sql.format(rows=",".join([marks] * len(some))), values)
