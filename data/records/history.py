"""Reads across the whole journal. Those that take a path block, and are meant for the worker process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from data.db.database import Database
from data.db.files import reading
from data.db.writer import size_of
from data.records.codec import codec_of
from data.records.journal import COLUMNS, SNAPSHOTS, differences_in, entry_from
from data.records.snapshots import BASES
from rules.model.campaign import Campaign
from rules.model.journal import Entry

PAGE_BYTES = 2**20
PAGE = 500
"""Entries are read a page at a time, because a reader that holds on keeps the write-ahead log from being emptied."""

_INVOLVING = """SELECT guild, id FROM campaign WHERE founder = :person OR id IN (
    SELECT campaign FROM gm WHERE holder = :person AND NOT is_role
    UNION SELECT campaign FROM seat WHERE person = :person
    UNION SELECT campaign FROM journal WHERE actor = :person OR subject = :person
) ORDER BY id"""


def entries_of(path: Path, campaign: Campaign, *, snapshots: bool = False, after: int = 0) -> Iterator[Entry]:
    """Yield a campaign's journal, oldest first, up to the given state's last entry."""
    codec, last = codec_of(campaign.ruleset), after
    sql = (
        f"SELECT interaction, {COLUMNS}{f', {SNAPSHOTS}' * snapshots} FROM journal j "
        f"WHERE campaign = ? AND number > ? AND number <= ? ORDER BY number LIMIT {PAGE}"
    )
    with reading(path) as connection:
        while rows := _page(connection.execute(sql, (campaign.id, last, campaign.entries))):
            for row in rows:
                differences = differences_in(row[1:])
                bases = connection.execute(BASES, (campaign.id, row[1], differences, "[]")) if differences else ()
                yield replace(entry_from(codec, row[1:], bases), interaction=row[0])
            last = rows[-1][1]


def _page(cursor: sqlite3.Cursor) -> list[Any]:
    """Fetch rows until they end or have grown long, and close the cursor."""
    rows, size = [], 0
    with closing(cursor):
        while size < PAGE_BYTES and (row := cursor.fetchone()):
            rows.append(row)
            size += size_of(row)
    return rows


def bases_of(path: Path, campaign: Campaign) -> list[tuple[int, int, str]]:
    """Return the entity, first entry and body of each base of a campaign's undo snapshots, oldest first."""
    with reading(path) as connection:
        sql = "SELECT entity, entry, body FROM base WHERE campaign = ? AND entry <= ? ORDER BY entity, entry"
        return connection.execute(sql, (campaign.id, campaign.entries)).fetchall()


def campaigns_involving(path: Path, person: int) -> list[tuple[int, int]]:
    """Return the server and the id of each campaign that holds this person's id anywhere."""
    with reading(path) as connection:
        return connection.execute(_INVOLVING, {"person": person}).fetchall()


async def latest_action_time(database: Database) -> int:
    """Return the Unix time, by Discord's clock, of the entry that was saved last in any campaign, or 0."""
    rows = await database.read("SELECT at FROM journal ORDER BY rowid DESC LIMIT 1")
    return int(rows[0][0]) if rows else 0
