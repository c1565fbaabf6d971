"""Reads across the whole journal. Those that take a path block, and are meant for the worker process."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from data.db.database import Database
from data.db.files import reading
from data.records.codec import codec_of
from data.records.journal import COLUMNS, LATER_ON_CARDS, SNAPSHOTS, cards_of, entry_from, with_marks
from rules.model.campaign import Campaign
from rules.model.journal import Entry

PAGE = 500
"""Entries are read a page at a time, because a reader that holds on keeps the write-ahead log from being emptied."""

INVOLVING = """SELECT guild, id FROM campaign WHERE founder = :person OR id IN (
    SELECT campaign FROM gm WHERE holder = :person AND NOT is_role
    UNION SELECT campaign FROM seat WHERE person = :person
    UNION SELECT campaign FROM participant WHERE person = :person
) ORDER BY id"""


def entries_of(path: Path, campaign: Campaign, *, snapshots: bool = False, after: int = 0) -> Iterator[Entry]:
    """Yield a campaign's journal up to the given state's last entry, oldest first, with replaced facts marked."""
    codec, last = codec_of(campaign.ruleset), after
    columns = f"{COLUMNS}, {SNAPSHOTS}" if snapshots else COLUMNS
    sql = (
        f"SELECT interaction, {columns} FROM journal j "
        f"WHERE campaign = ? AND number > ? AND number <= ? ORDER BY number LIMIT {PAGE}"
    )
    with reading(path) as connection:
        while rows := connection.execute(sql, (campaign.id, last, campaign.entries)).fetchall():
            page = [replace(entry_from(codec, row), interaction=interaction) for interaction, *row in rows]
            later = connection.execute(LATER_ON_CARDS, cards_of(campaign, page)).fetchall()
            yield from with_marks(campaign, page, (entry_from(codec, row) for row in later))
            last = page[-1].number


async def campaigns_involving(database: Database, person: int) -> list[tuple[int, int]]:
    """Return the server and the id of each campaign that holds this person's id anywhere."""
    return await database.read(INVOLVING, {"person": person})


async def latest_action_time(database: Database) -> int:
    """Return the Unix time, by Discord's clock, of the entry that was saved last in any campaign, or 0."""
    rows = await database.read("SELECT at FROM journal ORDER BY rowid DESC LIMIT 1")
    return int(rows[0][0]) if rows else 0
