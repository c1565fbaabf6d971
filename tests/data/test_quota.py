import shutil
from pathlib import Path

import pytest

from bot.games import RULESETS
from data.store import Store
from tests.fixtures import FIXTURES
from tests.support.large import add_characters, large_sheet, stored_bytes
from tests.support.refusals import saying


@pytest.fixture
async def full(world):
    await world.start("unbound", {"name": "Maren", "fellowship": 12, "spirit": 12})
    await add_characters(world, 20, large_sheet())
    world.store.quota_mb = 1
    return world


async def test_a_server_over_its_quota_is_refused_after_a_restart_too(full):
    await full.restart()
    full.store.quota_mb = 1
    await full.gm.is_refused("time", amount="1 round")
    assert full.refusal.message == saying("This server has used")


async def test_the_quota_covers_all_of_a_servers_campaigns_and_no_other_server(full):
    beside = full.gm.at(full.guild.create_text_channel("second"))
    assert (await beside.tries("campaign create", name="Two", ruleset="unbound")).problem == saying(
        "This server has used"
    )
    stranger = full.join("stranger", channel=full.env.create_guild().create_text_channel("table"))
    assert not (await stranger.tries("campaign create", name="Two", ruleset="unbound")).refused


async def test_pausing_and_deleting_work_over_the_quota_and_play_then_resumes(full):
    await full.players[0].does("pause")
    await full.gm.does("scene resume")
    assert not (await full.gm.clicks(await full.gm.does("character delete", character="Maren"), "Delete")).refused
    await full.gm.clicks(await full.gm.does("campaign delete"), "Delete it")
    await full.start("unbound", {"name": "Maren", "fellowship": 12, "spirit": 12})
    assert (await full.campaign()).characters


async def test_the_running_total_is_close_to_what_is_stored(full):
    full.store.quota_mb = 0
    await full.gm.does("time", amount="2 days")
    await full.gm.does("undo")
    ((entities,),) = await full.store.database.read("SELECT sum(length(body)) FROM entity")
    counted = sum((await full.store.server(full.guild.id)).stored.values())
    assert counted == pytest.approx(entities + await stored_bytes(full), rel=0.01)


async def test_a_released_database_is_counted_when_it_is_upgraded(tmp_path):
    path = Path(shutil.copy(FIXTURES / "database-1.sqlite3", tmp_path))
    store = await Store.open(path, RULESETS)
    ((file_size,),) = await store.database.read(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    )
    try:
        sql = (
            "SELECT guild, c.id, sum(length(facts || images)) FROM campaign c JOIN journal ON campaign = id GROUP BY 2"
        )
        for guild, campaign, journal in await store.database.read(sql):
            assert journal < (await store.server(guild)).stored[campaign] < file_size
    finally:
        await store.close()
