"""What earlier formats wrote must open whole, for good."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.games import GAMES, games_of
from cogs.core.text_exports import write_markdown_log
from data.backup.copying import copy_database
from data.db.schema import MIGRATIONS
from data.formats.export import VERSION, write_campaign
from data.records.codec import to_json
from data.records.journal import entries_of
from data.shards import Shards, shard_of
from data.store import Store
from rules.limits import FILE_BYTES
from tests.fixtures import FIXTURES
from tests.support.downloads import exported_json
from tests.support.formats import tags_in, tags_stored

GAME = {game.ruleset.key: game for game in games_of(GAMES)}
RELEASED = json.loads((FIXTURES / "schema-1.json").read_bytes())
SPLIT = FIXTURES / "export-1-symbaroum-split.json"
NO_LONGER_READ = {"RolledAtTable": {"used", "missing"}}
"""Counts that the event's list of dice has replaced."""


def holds(now, then):
    """Whether all that was there still is. A later format may add fields."""
    if isinstance(then, dict):
        kept = then.keys() - NO_LONGER_READ.get(then.get("type"), set())
        return all(key in now and holds(now[key], then[key]) for key in kept)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def rows(fixture, sql, *values):
    """Read a fixture as it was written, leaving its file untouched."""
    with closing(sqlite3.connect(f"{fixture.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(sql, values).fetchall()


async def open_campaigns(fixture, path):
    store = await Store.open(shutil.copyfile(fixture, path), [game.ruleset for game in GAME.values()])
    try:
        ((guild,),) = rows(fixture, "SELECT DISTINCT guild FROM campaign")
        campaigns = [await store.campaign(info) for info in (await store.server(guild)).campaigns.values()]
    finally:
        await store.close()
    assert len(campaigns) == len(rows(fixture, "SELECT id FROM campaign"))
    return campaigns


@pytest.fixture(params=sorted(FIXTURES.glob("database-*.sqlite3")), ids=lambda path: path.stem)
def database(request):
    return request.param


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "copy.sqlite3"


def test_the_current_formats_have_fixtures():
    assert (FIXTURES / f"database-{len(MIGRATIONS)}.sqlite3").exists()
    assert {path.stem.split("-")[2] for path in FIXTURES.glob(f"export-{VERSION}-*.json")} == set(GAME)


def test_the_fixtures_hold_every_tag_of_the_released_schema():
    sql = """SELECT ruleset, body FROM piece JOIN campaign ON campaign.id = campaign
        UNION ALL SELECT ruleset, facts FROM journal JOIN campaign ON campaign.id = campaign"""
    stored = {key: set() for key in RELEASED}
    for key, text in rows(FIXTURES / "database-1-complete.sqlite3", sql):
        stored[key] |= tags_stored(json.loads(text))
    # Games reuse some tags for classes of their own, so only those that all games share may come from another game.
    shared = set.intersection(*map(tags_in, RELEASED.values())) & set.union(*stored.values())
    for key, schema in RELEASED.items():
        assert tags_in(schema) <= stored[key] | shared, key


async def test_a_database_opens_with_all_its_state(database, copy):
    entities = "entity" if rows(database, "PRAGMA user_version") >= [(3,)] else "piece"
    for campaign in await open_campaigns(database, copy):

        def stored(columns, table, campaign=campaign):
            return rows(database, f"SELECT {columns} FROM {table} WHERE campaign = ?", campaign.id)

        for entity_id, body in stored("id, body", entities):
            assert holds(json.loads(to_json(campaign.entity(entity_id))), json.loads(body))
        owners = {character: campaign.owner_of(character) for character in campaign.owners}
        assert owners == dict(stored("character, person", "seat"))
        assert campaign.pauses == dict(stored("scene, entry", "pause"))
        assert campaign.info.gms | campaign.info.gm_roles == {holder for (holder,) in stored("holder", "gm")}
        assert campaign.info.channels == {channel for (channel,) in stored("id", "channel")}
        assert ([(campaign.board.message,)] if campaign.board else []) == stored("message", "board")


async def test_a_database_opens_with_every_entry_whole(database, copy):
    sql = "SELECT number, facts, images FROM journal WHERE campaign = ? ORDER BY number"
    for campaign in await open_campaigns(database, copy):
        entries = entries_of(copy, campaign, snapshots=True)
        differences = {}
        if rows(database, "PRAGMA user_version") in ([(2,)], [(3,)]):
            differences = dict(
                rows(database, "SELECT number, differences FROM journal WHERE campaign = ?", campaign.id)
            )
        for entry, (number, facts, snapshots) in zip(entries, rows(database, sql, campaign.id), strict=True):
            whole = json.loads(snapshots)  # those that were stored as differences follow these
            now = json.loads(to_json([entry.number, entry.facts, entry.snapshots[: len(whole)]]))
            assert holds(now, [number, json.loads(facts), whole])
            assert len(entry.snapshots) == len(whole) + len(json.loads(differences.get(number) or "{}"))


@pytest.mark.parametrize("version", [2, 3])
async def test_snapshots_that_were_stored_as_differences_open_whole(copy, version):
    campaigns = await open_campaigns(FIXTURES / f"database-{version}.sqlite3", copy)
    (unbound,) = (campaign for campaign in campaigns if campaign.info.name == "A night of Unbound")
    noted = [entry for entry in entries_of(copy, unbound, snapshots=True) if entry.action == "/character note"]
    notes = [[note.name for note in entry.snapshots[0].before.notes] for entry in noted[-10:]]
    assert notes == [[f"Omen {number}" for number in range(count)] for count in range(10)]


async def test_everyone_in_a_journal_is_found_by_privacy(database, copy):
    sql = "SELECT campaign, actor FROM journal WHERE actor UNION SELECT campaign, subject FROM journal WHERE subject"
    await open_campaigns(database, copy)
    assert set(rows(copy, "SELECT campaign, person FROM participant")) == set(rows(database, sql))


def test_a_backup_of_other_shards_holds_none_of_a_databases_rows(database, copy, tmp_path):
    ((guild,),) = rows(database, "SELECT DISTINCT guild FROM campaign")
    extract = tmp_path / "extract.sqlite3"
    copy_database(shutil.copyfile(database, copy), extract, Shards(2, (1 - shard_of(guild, 2),)))
    tables = [name for (name,) in rows(extract, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert "journal" in tables
    assert [name for name in tables if rows(extract, f"SELECT 1 FROM {name}")] == []


async def test_a_quiet_round_opens_with_its_clocks(copy):
    campaigns = await open_campaigns(FIXTURES / "database-2.sqlite3", copy)
    (quiet,) = (campaign for campaign in campaigns if campaign.info.name == "Quiet")
    *_, last = entries_of(copy, quiet, snapshots=True)
    assert (last.clocks.rounds, last.clocks.characters) == (1, tuple(quiet.characters))


async def test_every_entry_is_shown_in_the_log(database, copy):
    sql = "SELECT number FROM journal WHERE campaign = ? AND facts != '[]'"
    for campaign in await open_campaigns(database, copy):
        (log,) = write_markdown_log(copy, campaign, GAME[campaign.ruleset.key].renderer, FILE_BYTES)
        shown = set(map(int, re.findall(rb"#(\d+)", log)))
        assert shown >= {number for (number,) in rows(database, sql, campaign.id)}


async def test_a_database_exports_what_it_did_when_it_was_written(copy):
    for campaign in await open_campaigns(FIXTURES / "database-1.sqlite3", copy):
        then = json.loads((FIXTURES / f"export-1-{campaign.ruleset.key}.json").read_bytes())
        assert holds(json.loads(write_campaign(campaign, FILE_BYTES)), then | {"version": VERSION})


async def test_every_export_imports_whole(world, monkeypatch):
    monkeypatch.setattr("rules.limits.CAMPAIGNS_BY_ONE_PERSON", 100)
    for fixture in sorted(set(FIXTURES.glob("export-*.json")) - {SPLIT}):
        gm, then = world.gm.at(world.guild.create_text_channel(fixture.stem)), json.loads(fixture.read_bytes())
        await gm.does("campaign import", file=(fixture.name, fixture.read_bytes()), name=fixture.stem)
        state = {key: then[key] for key in ("ruleset", "settings", "characters", "scenes", "known")}
        assert holds(await exported_json(gm), state), fixture.name
        for character in then["characters"]:
            await gm.does("sheet", character=character["name"])
        world.roll_freely()
        await gm.does("turn")


async def test_the_export_of_a_split_party_imports_every_sheet_once_confirmed(world):
    question = await world.gm.does("campaign import", file=(SPLIT.name, SPLIT.read_bytes()))
    await world.gm.clicks(question, next(iter(question.card.controls)))
    now, then = await exported_json(world.gm), json.loads(SPLIT.read_bytes())
    assert holds([c["sheet"] for c in now["characters"]], [c["sheet"] for c in then["characters"]])
