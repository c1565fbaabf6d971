"""The SQLite connections: a few for reads, and one that commits all waiting writes together."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import aiosqlite

from data.db.files import SpareRoom, is_disk_full
from data.db.writer import BUSY_SECONDS, SMALL_CACHE, FileLost, Write, Writer, truncate_wal

READERS = 3
ROWS_PER_PART = 200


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
    return DiskFull(failure) if is_disk_full(failure) else NotSaved(failure)


class Database:
    def __init__(self, path: Path, readers: Sequence[aiosqlite.Connection], writer: Writer) -> None:
        self.path = path
        self.lost = asyncio.Event()
        """Set once the file is found to be deleted or replaced. Every write is refused from then on."""
        self.reserve = SpareRoom(path)
        self._closed = False
        self._readers = readers
        self._free_readers: asyncio.LifoQueue[aiosqlite.Connection] = asyncio.LifoQueue()
        for reader in readers:
            self._free_readers.put_nowait(reader)
        self._writer = writer
        self._waiting: list[tuple[Sequence[Write], asyncio.Future[None]]] = []
        self._committer: asyncio.Task[None] | None = None

    @classmethod
    async def connect(cls, path: Path) -> Self:
        writer = Writer(path)
        readers = [await aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None) for _ in range(READERS)]
        for reader in readers:
            await reader.executescript(f"PRAGMA query_only = ON; {SMALL_CACHE}; PRAGMA user_version")
        return cls(path, readers, writer)

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if self._committer:
            await self._committer
        for reader in self._readers:
            await reader.close()
        if self.is_lost():
            # SQLite leaves a moved file's log behind, and would later apply it to whatever took the file's place.
            with suppress(sqlite3.Error):
                await self.truncate_wal()
        await self._writer.close()
        self.reserve.release()

    async def read(self, sql: str, parameters: Sequence[Any] | Mapping[str, Any] = ()) -> list[Any]:
        """Return a query's rows."""
        reader = await self._free_readers.get()
        try:
            return list(await reader.execute_fetchall(sql, parameters))
        finally:
            self._free_readers.put_nowait(reader)

    async def write(self, writes: Sequence[Write]) -> None:
        """Return once all of these writes are on disk, or raise NotSaved with none of them kept."""
        if self._closed:
            raise NotSaved("the database is closed")
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((writes, done))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_waiting())
        await done

    async def write_in_parts(self, writes: Sequence[Write]) -> None:
        """Make many writes in order, in several commits, so that play goes on. A failure keeps the earlier commits."""
        for start in range(0, len(writes), ROWS_PER_PART):
            await self.write(writes[start : start + ROWS_PER_PART])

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
        if not self._writer.identity.is_unchanged():
            self.lost.set()
        return self.lost.is_set()

    async def copy_into(self, target: Path) -> None:
        """Copy what is committed through the open connection, which works even if the file has been deleted."""
        await self._writer.run(lambda connection: connection.execute("VACUUM INTO ?", (str(target),)).close())

    async def truncate_wal(self) -> bool:
        """Empty the write-ahead log, which still holds the old text of deleted rows.

        Writes wait meanwhile, so it soon gives way to a long read such as a backup, and returns False.
        The bot's hourly maintenance tries again.
        """
        return await self._writer.run(truncate_wal)

    async def _commit_waiting(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._commit_batch(batch)
        finally:
            self._committer = None

    async def _commit_batch(self, batch: list[tuple[Sequence[Write], asyncio.Future[None]]]) -> None:
        failure = None
        try:
            await self._writer.commit(write for writes, _ in batch for write in writes)
        except Exception as error:
            failure = error
        if isinstance(failure, FileLost):
            self.lost.set()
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
