import gc
import logging
import os
import sqlite3
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from bot.games import GAMES
from cogs.core import deadlines, worker
from cogs.core.delivery import failures, redraws
from data import opening
from data.db.schema import migrate
from data.records import cards
from tests.support.workers import shared_pool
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


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests also wait: for the disk, a rate limit or a reconnection."""
    return os.cpu_count() + 1


def pytest_collection_modifyitems(items):
    """Start with the benchmark's runs. They are the longest tests, and at the end they would leave cores idle."""
    items.sort(key=lambda item: item.path.name != "test_bench.py")


def pytest_collection_finish():
    gc.freeze()  # as the bot does at its start: the modules stay for good, so no collection need go through them


@pytest.fixture
def games():
    """A test module overrides this to play a game that is not registered."""
    return GAMES


@cache
def empty_database(version):
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    migrate(connection, 0, version)
    return connection


def copy_or_migrate(connection, version, target):
    """Give a new file a copy of what the migrations make, which is much quicker than running them again."""
    if version:
        migrate(connection, version, target)
    else:
        empty_database(target).backup(connection)


@pytest.fixture
def no_waiting(monkeypatch):
    """A bot in this process does not pace itself, and finds its tables and its worker processes ready."""
    monkeypatch.setattr(opening, "migrate", copy_or_migrate)
    monkeypatch.setattr(worker, "ProcessPoolExecutor", shared_pool)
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
