import logging
import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from bot.games import GAMES
from cogs.core import deadlines, worker
from cogs.core.delivery import failures, redraws
from data.records import cards
from tests.support.world import open_world

# Many container images set this. Each of the hundreds of processes that tests start would compile the source anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture
def games():
    """A test module overrides this to play a game that is not registered."""
    return GAMES


@cache
class SharedPool(ProcessPoolExecutor):
    """One pool for all the bots of a test run, which ends with it. A new process would cost a second of imports."""

    def shutdown(self, wait=True, *, cancel_futures=False):
        pass


@pytest.fixture
def no_waiting(monkeypatch):
    """A bot in this process does not pace itself, and finds its worker processes running."""
    monkeypatch.setattr(worker, "ProcessPoolExecutor", SharedPool)
    monkeypatch.setattr(failures, "REST_SECONDS", 0)
    monkeypatch.setattr(redraws, "PACE_SECONDS", 0)
    monkeypatch.setattr(deadlines, "PACE_SECONDS", 0.001)
    monkeypatch.setattr(cards, "SAVE_SECONDS", 0)


@pytest.fixture
async def world(tmp_path, games, no_waiting, caplog, request):
    """A server with a GM and five players, and no campaign yet. Any logged error fails the test."""
    async with open_world(tmp_path / "dismay.sqlite3", games) as world:
        yield world
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_errors")), caplog.text


@pytest.fixture
async def table(world):
    """A Symbaroum campaign with Bartolom, Karla and Orlan, for the tests of what all games share."""
    await world.start(
        "symbaroum",
        {"name": "Bartolom", "resolute": 15, "cunning": 13},
        {"name": "Karla", "resolute": 10, "cunning": 7},
        {"name": "Orlan", "resolute": 10, "cunning": 10, "persuasive": 13, "leader": True},
    )
    return world
