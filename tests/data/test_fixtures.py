"""What earlier formats wrote must open whole, for good."""

import json
import shutil

import pytest

from bot.games import GAMES
from cogs.core.markdown_log import write_markdown_log
from cogs.core.ui.party_card import party_lines
from data.db.schema import MIGRATIONS
from data.formats.export import VERSION, write_campaign
from data.records.history import entries_of
from data.store import Store
from rules.limits import FILE_BYTES
from tests.fixtures import FIXTURES
from tests.support.downloads import exported_json

GAME = {cog.game.ruleset.key: cog.game for cog in GAMES}


def holds(now, then):
    """Whether all that was there still is. A later format may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_the_current_formats_have_fixtures():
    assert (FIXTURES / f"database-{len(MIGRATIONS)}.sqlite3").exists()
    assert {path.stem.split("-")[2] for path in FIXTURES.glob(f"export-{VERSION}-*.json")} == set(GAME)


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("database-*.sqlite3")), ids=lambda path: path.stem)
async def test_a_database_opens_with_every_character_and_every_entry(fixture, tmp_path):
    path = shutil.copyfile(fixture, tmp_path / "dismay.sqlite3")
    store = await Store.open(path, [game.ruleset for game in GAME.values()])
    try:
        ((guild,),) = await store.database.read("SELECT DISTINCT guild FROM campaign")
        campaigns = [await store.campaign(info) for info in (await store.server(guild)).campaigns.values()]
    finally:
        await store.close()
    for campaign in campaigns:
        key = campaign.ruleset.key
        assert campaign.board
        assert campaign.info.gm_roles
        assert set(campaign.characters) <= set(campaign.owners)
        assert "**paused**" in party_lines(campaign, GAME[key].renderer, lambda channel: True)[0]
        numbers = [entry.number for entry in entries_of(path, campaign, snapshots=True)]
        assert numbers == list(range(1, campaign.entries + 1))
        assert (
            f"**#{campaign.entries}**".encode() in write_markdown_log(path, campaign, GAME[key].renderer, FILE_BYTES)[0]
        )
        if fixture.stem == "database-1":
            then = json.loads((FIXTURES / f"export-1-{key}.json").read_bytes())
            assert holds(json.loads(write_campaign(campaign, FILE_BYTES)), then | {"version": VERSION})


async def test_every_export_imports_whole(world):
    for fixture in sorted(FIXTURES.glob("export-*.json")):
        gm, then = world.gm.at(world.guild.create_text_channel(fixture.stem)), json.loads(fixture.read_bytes())
        await gm.does("campaign import", file=(fixture.name, fixture.read_bytes()), name=fixture.stem)
        state = {key: then[key] for key in ("ruleset", "settings", "characters", "scenes", "known")}
        assert holds(await exported_json(gm), state), fixture.name
        world.roll_freely()
        await gm.does("turn")
