"""Spacing out each server's large commits. SQLite has one writer, so every other server waits during one."""

import asyncio
import math
import time

from cachetools import TLRUCache

LARGE_COMMIT_BYTES = 256 * 2**10
BYTES_PER_SECOND = 2 * 2**20
"""Ten megabytes take about 50 ms to commit, so at this pace a server holds the writer for about 1% of the time."""


class CommitPacer:
    """A large commit goes at once, unless its server has made another one lately."""

    def __init__(self) -> None:
        self.bytes_per_second = math.inf
        self._next_at: TLRUCache[int, float] = TLRUCache(10_000, lambda _guild, next_at, _now: next_at)

    async def wait(self, guild: int, size: int) -> None:
        """Return when a server may make a commit of this many bytes."""
        if size > LARGE_COMMIT_BYTES:
            now = time.monotonic()
            start = self._next_at.get(guild, now)
            self._next_at[guild] = start + size / self.bytes_per_second
            await asyncio.sleep(start - now)

    async def wait_until_free(self, guild: int) -> None:
        """Return when a server's earlier large commits would no longer hold up a new one."""
        await asyncio.sleep(self._next_at.get(guild, 0) - time.monotonic())
