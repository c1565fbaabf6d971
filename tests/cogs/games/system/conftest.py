import pickle

import pytest

from cogs.core.worker import Worker


@pytest.fixture(autouse=True)
def worker_in_this_process(monkeypatch):
    """Starting a process takes a second. Jobs and results are still pickled, as they would be for one."""

    async def run(self, job, *arguments):
        return pickle.loads(pickle.dumps(job(*pickle.loads(pickle.dumps(arguments)))))

    monkeypatch.setattr(Worker, "run", run)
