"""The one connection that writes, on a thread of its own."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from data.db.files import beside

R = TypeVar("R")

BUSY_SECONDS = 1.5
CHECKPOINT_SECONDS = 0.1
ROWS_PER_STATEMENT = 500
CACHED_STATEMENTS = 12
"""Each number of rows makes another statement, and a long one is large."""
SAFE_WRITES = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON"
"""A commit survives a power cut, on macOS too, and what is deleted is overwritten."""
SMALL_CACHE = "PRAGMA cache_size = -512"
"""In KiB. The campaigns in play are in memory already, and the system caches the file."""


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
    step, SQLite's thread has to win the GIL back from a busy event loop. Bytes among them are stored as text, so
    that JSON need not be copied into a str and back.
    """

    sql: str
    order: Order = Order.ROWS


Row = tuple[Any, ...]
Write = tuple[Statement, Row]


class FileLost(sqlite3.OperationalError):
    """The database's path no longer leads to the file that is open."""


class FileIdentity:
    """Remembers which files a database and its write-ahead log were when they were opened.

    SQLite goes on writing to a deleted file without an error, and all of it is lost when the connection closes.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._wal = path, beside(path, "-wal")
        file = path.stat()
        self._inodes = (file.st_ino, self._wal.stat().st_ino)
        self._size = file.st_size

    def is_unchanged(self) -> bool:
        """Return whether they are still those files. The bot never shrinks a database, so a smaller one is not."""
        size = self._size  # read first, as the writer's thread asks too
        try:
            file, wal = self._path.stat(), self._wal.stat()
        except (FileNotFoundError, NotADirectoryError):
            return False
        if (file.st_ino, wal.st_ino) != self._inodes or file.st_size < size:
            return False
        self._size = file.st_size
        return True


class Writer:
    """Runs each transaction in one call to its thread. aiosqlite would return to the event loop at each statement."""

    def __init__(self, path: Path) -> None:
        self._thread = ThreadPoolExecutor(1, "writer")
        self._connection = sqlite3.connect(
            path,
            timeout=BUSY_SECONDS,
            isolation_level="IMMEDIATE",
            check_same_thread=False,
            cached_statements=CACHED_STATEMENTS,
        )
        self._connection.executescript(
            f"{SAFE_WRITES}; PRAGMA foreign_keys = ON; {SMALL_CACHE};"
            "PRAGMA user_version"  # the first read opens the write-ahead log
        )
        self.identity = FileIdentity(path)

    async def commit(self, writes: Iterable[Write]) -> None:
        """Make all of these writes, or raise with none of them kept."""
        by_statement: dict[Statement, list[Row]] = defaultdict(list)
        for statement, row in writes:
            by_statement[statement].append(row)

        def commit(connection: sqlite3.Connection) -> None:
            with connection:
                for statement in sorted(by_statement, key=lambda statement: statement.order):
                    _execute(connection, statement.sql, by_statement[statement])
                if not self.identity.is_unchanged():
                    raise FileLost

        await self.run(commit)

    async def run(self, work: Callable[[sqlite3.Connection], R]) -> R:
        """Call a function with the connection, once those before it have returned."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, self._connection)

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown()


def truncate_wal(connection: sqlite3.Connection) -> bool:
    """Empty the write-ahead log. Returns False if a reader does not soon let go of it."""
    try:
        connection.execute(f"PRAGMA busy_timeout = {CHECKPOINT_SECONDS * 1000:.0f}")
        ((busy, _, _),) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.OperationalError:
        return False
    finally:
        connection.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
    return not busy


def _execute(connection: sqlite3.Connection, sql: str, rows: list[Row]) -> None:
    if "{rows}" not in sql:
        connection.executemany(sql, rows)
        return
    marks = "({})".format(",".join("CAST(? AS TEXT)" if isinstance(value, bytes) else "?" for value in rows[0]))
    for start in range(0, len(rows), ROWS_PER_STATEMENT):
        some = rows[start : start + ROWS_PER_STATEMENT]
        connection.execute(sql.format(rows=",".join([marks] * len(some))), list(chain.from_iterable(some)))
