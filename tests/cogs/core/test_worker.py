import asyncio
import os
import signal
import subprocess
import sys
from concurrent.futures.process import BrokenProcessPool

import psutil
import pytest

from cogs.core.fairness import Accounts
from cogs.core.worker import JOBS_OF_ONE_SERVER, Worker, current_queue
from rules.dice.formula import parse_formula
from rules.refusal import Refusal


@pytest.fixture
def worker():
    worker = Worker(Accounts())
    yield worker
    worker.close()


async def test_a_job_runs_after_an_idle_process_was_killed(worker):
    killed = await worker.run(os.getpid)
    os.kill(killed, signal.SIGKILL)
    assert await worker.run(os.getpid) != killed


async def test_a_job_that_kills_its_process_fails_alone(worker):
    with pytest.raises(BrokenProcessPool):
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
    monkeypatch.setattr("cogs.core.worker.IDLE_SECONDS", 0.01)
    process = psutil.Process(await worker.run(os.getpid))
    async with asyncio.timeout(30):
        while process.is_running():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    assert await worker.run(os.getpid) != process.pid


async def test_a_process_is_kept_after_a_job_that_raises(worker):
    first = await worker.run(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        await worker.run(int, "dread")
    assert await worker.run(os.getpid) == first


async def test_a_job_is_charged_to_its_server(monkeypatch):
    monkeypatch.setattr("cogs.core.fairness.ALLOWANCE_SECONDS", 0)
    monkeypatch.setattr("cogs.core.fairness.SHARE", 1e-9)
    worker = Worker(accounts := Accounts())
    current_queue.set(7)
    await worker.run(sum, range(10**6))
    worker.close()
    assert (accounts[7].seconds_to_wait() > 0, accounts[8].seconds_to_wait()) == (True, 0)


async def test_a_refusal_arrives_with_its_values(worker):
    with pytest.raises(Refusal) as raised:
        await worker.run(parse_formula, "1d99999")
    assert raised.value.values


KILLED_WITH_A_WORKER = """
import asyncio, os
from cogs.core.fairness import Accounts
from cogs.core.worker import Worker

async def main():
    worker = Worker(Accounts())
    print(await worker.run(os.getpid), flush=True)
    os.kill(os.getpid(), 9)

asyncio.run(main())
"""


def test_a_process_ends_when_the_bot_is_killed():
    # The worker inherits the output, so this returns only once it has ended too.
    done = subprocess.run([sys.executable, "-c", KILLED_WITH_A_WORKER], capture_output=True, timeout=60, check=False)
    assert (done.returncode, done.stdout.strip().isdigit()) == (-signal.SIGKILL, True)
