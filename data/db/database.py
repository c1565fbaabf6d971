"""The SQLite connections: a few for reads, and one that commits all waiting writes together."""

import asyncio
import errno
import sqlite3
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import aiosqlite

from data.db.identity import FileLost
from data.db.readers import Readers
from data.db.reserve import Reserve
from data.db.writer import BUSY_SECONDS, SMALL_CACHE, Write, Writer, size_of, truncate_wal
from data.threads import seconds_to_wait

READERS = 3
ROWS_PER_PART = 200
BYTES_PER_PART = 128 * 2**10
"""A commit of this size takes about a millisecond, which is how long it holds up the other servers' saves."""
PARTS_PER_CHECKPOINT = 8
"""A reader then copies the log into the file. Left to SQLite, that would happen inside some server's commit."""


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


class Database:
    def __init__(self, path: Path, readers: Readers, writer: Writer) -> None:
        self.path = path
        self.lost = asyncio.Event()
        """Set once the file is found to be deleted or replaced. Every write is refused from then on."""
        self.reserve = Reserve(path)
        self._closed = False
        self._readers = readers
        self.read = readers.read
        self._writer = writer
        self._waiting: list[tuple[Sequence[Write], asyncio.Future[None]]] = []
        self._committer: asyncio.Task[None] | None = None

    @classmethod
    async def connect(cls, path: Path) -> Self:
        writer = Writer(path)
        readers = [await aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None) for _ in range(READERS)]
        for reader in readers:
            await reader.executescript(f"PRAGMA query_only = ON; {SMALL_CACHE}; PRAGMA user_version")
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

    async def write_in_parts(self, writes: Sequence[Write], sizes: Sequence[int] = ()) -> None:
        """Write in order, in commits so small that other servers do not notice them. A failure keeps the earlier ones.

        `sizes` are the bytes that each write touches, if those are not in its row, as for a deletion.
        """
        for number, part in enumerate(_parts(writes, sizes or [size_of(row) for _, row in writes])):
            if number:
                await asyncio.sleep(seconds_to_wait())
            await self.write(part)
            if (number + 1) % PARTS_PER_CHECKPOINT == 0:
                with suppress(sqlite3.OperationalError):
                    await self.read("PRAGMA wal_checkpoint(PASSIVE)")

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


def _parts(writes: Sequence[Write], sizes: Sequence[int]) -> Iterator[list[Write]]:
    part: list[Write] = []
    total = 0
    for write, size in zip(writes, sizes, strict=True):
        if part and (total + size > BYTES_PER_PART or len(part) == ROWS_PER_PART):
            yield part
            part, total = [], 0
        part.append(write)
        total += size
    if part:
        yield part
