import os
import signal
from concurrent.futures import BrokenExecutor

import pytest

from cogs.core.worker import Worker


@pytest.fixture
def worker():
    worker = Worker()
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
