"""One server's large commits are spaced out, and nobody else's are held up by that."""

import asyncio

import pytest

from data.pacing import LARGE_COMMIT_BYTES, CommitPacer

LARGE = LARGE_COMMIT_BYTES + 1


@pytest.fixture
async def pacer():
    """Server 1 has just made a large commit, and must wait an hour for its next."""
    pacer = CommitPacer()
    pacer.bytes_per_second = LARGE / 3600
    await pacer.wait(1, LARGE)
    return pacer


async def waits(coroutine):
    task = asyncio.create_task(coroutine)
    for _ in range(3):
        await asyncio.sleep(0)
    return task.cancel()


async def test_a_second_large_commit_waits(pacer):
    assert await waits(pacer.wait(1, LARGE))


async def test_the_servers_next_job_waits(pacer):
    assert await waits(pacer.wait_until_free(1))


async def test_the_servers_ordinary_commits_do_not_wait(pacer):
    assert not await waits(pacer.wait(1, LARGE_COMMIT_BYTES))


async def test_another_server_does_not_wait(pacer):
    assert not await waits(pacer.wait_until_free(2))
    assert not await waits(pacer.wait(2, LARGE))
