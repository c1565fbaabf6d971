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

from data.db.identity import FileIdentity, FileLost

R = TypeVar("R")

BUSY_SECONDS = 1.5
CHECKPOINT_SECONDS = 0.1
ROWS_PER_STATEMENT = 500
BYTES_PER_STATEMENT = 2**20
"""Longer rows go in one by one, because a cached statement keeps a copy of its last values."""
CACHED_STATEMENTS = 12
"""Each number of rows makes another statement, and a long one is large."""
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
    step, SQLite's thread has to win the GIL back from a busy event loop.
    """

    sql: str
    order: Order = Order.ROWS


Row = tuple[Any, ...]
Write = tuple[Statement, Row]


def size_of(values: Iterable[object]) -> int:
    """Return the length of the text among some values."""
    return sum([len(value) for value in values if type(value) is str])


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
            f"PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; {SMALL_CACHE};"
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
    marks = f"({','.join('?' * len(rows[0]))})"
    for start in range(0, len(rows), ROWS_PER_STATEMENT):
        some = rows[start : start + ROWS_PER_STATEMENT]
        values = list(chain.from_iterable(some))
        if size_of(values) > BYTES_PER_STATEMENT:
            connection.executemany(sql.format(rows=marks), some)
        else:
            connection.execute(sql.format(rows=",".join([marks] * len(some))), values)
