"""The connections that read."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any
from weakref import WeakValueDictionary

import aiosqlite


class Readers:
    """A few connections, of which one server's searches can occupy only one."""

    def __init__(self, connections: Sequence[aiosqlite.Connection]) -> None:
        self._connections = connections
        self._free: asyncio.LifoQueue[aiosqlite.Connection] = asyncio.LifoQueue()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        for connection in connections:
            self._free.put_nowait(connection)

    async def read(
        self, sql: str, parameters: Sequence[Any] | Mapping[str, Any] = (), *, guild: int | None = None
    ) -> list[Any]:
        """Return a query's rows. Give `guild` if it may take long, as when it searches a journal."""
        async with self._turns.setdefault(guild, asyncio.Lock()) if guild else nullcontext():
            connection = await self._free.get()
            try:
                return list(await connection.execute_fetchall(sql, parameters))
            finally:
                self._free.put_nowait(connection)

    async def close(self) -> None:
        for connection in self._connections:
            await connection.close()
