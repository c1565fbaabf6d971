"""Stepping in before the store's commits."""

import itertools

from data.db.database import NotSaved


def intercept(world, monkeypatch, before):
    """Await `before(number, writes)` ahead of each commit. Those of cards come at any time, and are not counted."""
    write, numbers = world.store.database.write, itertools.count()

    async def intercepted(writes):
        if not any(f"INTO {table} " in writes[0][0].sql for table in ("card", "drawn")):
            await before(next(numbers), writes)
        await write(writes)

    monkeypatch.setattr(world.store.database, "write", intercepted)


def fail_commits(world, monkeypatch, numbers):
    async def fail(number, _writes):
        if number in numbers:
            raise NotSaved("the disk failed")

    intercept(world, monkeypatch, fail)
