import asyncio
import os
import signal
from concurrent.futures import BrokenExecutor

import psutil
import pytest

from cogs.core.worker import JOBS_OF_ONE_SERVER, LARGE_JOB_BYTES, Worker, current_queue
from data.pacing import CommitPacer
from rules.refusal import Refusal


@pytest.fixture
def worker():
    worker = Worker(CommitPacer().wait_until_free)
    yield worker
    worker.close()


async def test_a_job_runs_after_an_idle_process_was_killed(worker):
    killed = await worker.run(os.getpid)
    os.kill(killed, signal.SIGKILL)
    assert await worker.run(os.getpid) != killed


async def test_a_job_that_kills_its_process_fails_alone(worker):
    with pytest.raises(BrokenExecutor):
        await worker.run(os._exit, 1)
    assert await worker.run(abs, -1) == 1


def upload(worker, server, fetched, arrived):
    """Start a job on a file that takes until `arrived` to download."""

    async def fetch():
        fetched.append(server)
        await arrived.wait()
        return b"abc"

    async def run():
        current_queue.set(server)
        return await worker.run_on_file(len, fetch)

    return asyncio.create_task(run())


async def test_a_server_has_one_job_at_a_time_and_another_does_not_wait_for_it(worker):
    fetched, arrived = [], asyncio.Event()
    jobs = [upload(worker, 1, fetched, arrived) for _ in range(4)]
    assert await worker.run(abs, -1) == 1
    assert fetched == [1]
    arrived.set()
    assert await asyncio.gather(*jobs) == [3] * 4


async def test_servers_take_turns(worker):
    fetched, arrived = [], asyncio.Event()
    jobs = [upload(worker, server, fetched, arrived) for server in (1, 1, 1, 2, 2, 2, 3)]
    arrived.set()
    await asyncio.gather(*jobs)
    assert fetched[:3] == [1, 2, 3]


async def test_a_job_past_a_servers_limit_is_refused(worker):
    arrived = asyncio.Event()
    jobs = [upload(worker, 1, [], arrived) for _ in range(JOBS_OF_ONE_SERVER + 1)]
    with pytest.raises(Refusal):
        await jobs.pop()
    arrived.set()
    await asyncio.gather(*jobs)


async def test_idle_processes_exit(worker, monkeypatch):
    monkeypatch.setattr("cogs.core.worker.IDLE_SECONDS", 0)
    process = psutil.Process(await worker.run(os.getpid))
    async with asyncio.timeout(30):
        while process.is_running():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    assert await worker.run(os.getpid) != process.pid


async def test_a_process_is_kept_after_a_small_job_and_not_after_a_large_one(worker):
    first = await worker.run(os.getpid)
    assert await worker.run(os.getpid) == first
    assert len(await worker.run(bytes, 2 * LARGE_JOB_BYTES)) == 2 * LARGE_JOB_BYTES
    assert await worker.run(os.getpid) != first
