"""One server's long searches leave the other servers a connection."""

import asyncio
import threading

import aiosqlite

from data.db.readers import Readers


async def test_a_read_goes_ahead_of_another_servers_searches():
    connections = [await aiosqlite.connect(":memory:") for _ in range(2)]
    release = threading.Event()
    for connection in connections:
        await connection.create_function("search", 0, lambda: release.wait(30))
    readers = Readers(connections)
    searches = [asyncio.create_task(readers.read("SELECT search()", guild=1)) for _ in range(4)]
    await asyncio.sleep(0)

    assert await readers.read("SELECT 7", guild=2) == [(7,)]
    assert not any(search.done() for search in searches)

    release.set()
    assert await asyncio.gather(*searches) == [[(1,)]] * 4
    await readers.close()
