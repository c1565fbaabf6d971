"""A disk that is really full: a small tmpfs. These tests are skipped where one cannot be mounted."""

import shutil
import subprocess
from contextlib import suppress

import pytest

from tests.support.large import add_characters, large_sheet
from tests.support.world import open_world

MAREN = {"name": "Maren", "fellowship": 12, "spirit": 12}


@pytest.fixture
def disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=100m", "tmpfs", tmp_path]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True, check=False).returncode:
        pytest.skip("a tmpfs cannot be mounted here")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


@pytest.fixture
async def full(disk):
    """A campaign of 10 MB, played until the disk refuses."""
    async with open_world(disk / "dismay.sqlite3") as world:
        world.store.database.reserve.fill()
        await world.start("unbound", MAREN)
        await add_characters(world, 170, large_sheet())
        with suppress(OSError), (disk / "other").open("wb", buffering=0) as other:
            while True:
                other.write(bytes(2**16))
        answers = [await world.gm.tries("time", amount="1 day") for _ in range(2)]
        assert answers[-1].refused
        yield world


async def test_a_campaign_can_be_deleted_and_play_then_resumes(full):
    await full.gm.clicks(await full.gm.does("campaign delete"), "Delete it")
    assert await full.store.database.read("SELECT count(*) FROM journal") == [(0,)]
    await full.start("unbound", MAREN)
    await full.restart()
    assert (await full.character("Maren")).sheet.stats.spirit == 12


async def test_a_person_can_delete_their_data(full):
    player = full.players[0]
    await player.clicks(await player.does("privacy delete"), "Delete my data")
    assert not (await full.campaign()).owned_by(player.id)
