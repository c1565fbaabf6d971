"""Reading the journal: for call cards, for undo and for the log."""

import sys
from collections.abc import AsyncIterator
from typing import Any

from data.db.database import Database
from data.records.codec import Codec, codec_of
from rules.model.campaign import Campaign
from rules.model.journal import Entry, Viewer

FIRST_PAGE = 10
LARGEST_PAGE = 200
COLUMNS = "number, action, at, actor, subject, j.channel, reason, facts, undoable, undoes, undone"
# CROSS JOIN fixes the order. To save a sort, SQLite would otherwise walk the campaign's whole journal.
_ABOUT = """FROM mention m CROSS JOIN journal j ON j.campaign = m.campaign AND j.number = m.entry
WHERE m.campaign = :campaign AND m.kind = :kind AND m.id = :id"""
_ALL = "FROM journal j WHERE j.campaign = :campaign"
_IN_CHANNEL = """(j.channel = :channel OR j.number IN (
    SELECT entry FROM mention WHERE campaign = :campaign AND kind = 'channel' AND id = :channel
))"""
# A first sieve, so that a page is not mostly empty. `Viewer.sees` has the last word on each fact.
_CONCERNS_VIEWER = f"""(:gm OR {_IN_CHANNEL} OR actor = :person OR EXISTS (
    SELECT 1 FROM seat s CROSS JOIN mention own
    ON own.campaign = s.campaign AND own.kind = 'character' AND own.id = s.character AND own.entry = j.number
    WHERE s.campaign = :campaign AND s.person = :person
))"""


def entry_from(codec: Codec, row: tuple[Any, ...]) -> Entry:
    """An entry from `COLUMNS`, and from its images if they follow."""
    number, action, at, actor, subject, channel, reason, facts, undoable, undoes, undone, *snapshots = row
    return Entry(
        number=number,
        action=action,
        at=at,
        actor=actor,
        subject=subject,
        channel=channel,
        reason=reason,
        facts=codec.facts.decode(facts),
        snapshots=codec.snapshots.decode(snapshots[0]) if snapshots else (),
        undoable=bool(undoable),
        undoes=undoes,
        undone=bool(undone),
    )


class Journal:
    """Reads stop at the given campaign's last entry, so that they agree with its state."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def entry(self, campaign: Campaign, number: int) -> Entry | None:
        """One entry, with its images."""
        entries = await self._read(campaign, f"SELECT {COLUMNS}, images {_ALL} AND number = :number", number=number)
        return entries[0] if entries else None

    async def latest_undoable(self, campaign: Campaign, channel: int) -> Entry | None:
        """What a bare undo takes back. It skips undos, and what they undid."""
        entries = await self._read(
            campaign,
            f"SELECT {COLUMNS}, images {_ALL} AND {_IN_CHANNEL} "
            "AND undoable AND NOT undone AND undoes IS NULL ORDER BY number DESC LIMIT 1",
            channel=channel,
        )
        return entries[0] if entries else None

    async def passed_over(self, campaign: Campaign, channel: int, actor: int, after: int) -> list[Entry]:
        """What this person has done in a channel since an entry, and which no undo reaches."""
        sql = f"SELECT {COLUMNS} {_ALL} AND number > :after AND channel = :channel AND actor = :actor AND NOT undoable"
        return await self._read(campaign, sql, channel=channel, actor=actor, after=after)

    async def undoable(self, campaign: Campaign, count: int) -> list[Entry]:
        """The newest entries that could be picked for an undo."""
        sql = f"SELECT {COLUMNS} {_ALL} AND undoable AND NOT undone ORDER BY number DESC LIMIT :count"
        return await self._read(campaign, sql, count=count)

    async def call(self, campaign: Campaign, number: int) -> list[Entry]:
        """The entry that started a call, and then those that have added to it."""
        sql = (
            f"SELECT {COLUMNS} {_ALL} AND number = :id UNION ALL "
            f"SELECT {COLUMNS} {_ABOUT} AND m.entry <= :last AND NOT undone ORDER BY number"
        )
        return await self._read(campaign, sql, kind="call", id=number)

    async def walk(
        self,
        campaign: Campaign,
        viewer: Viewer,
        character: int | None,
        start: int,
        *,
        newer: bool = False,
        most: int = sys.maxsize,
    ) -> AsyncIterator[Entry]:
        """Entries that may concern a viewer, going back from `start`, or forward from it."""
        count = FIRST_PAGE
        while count:
            entries = await self._page(campaign, viewer, character, start, count, newer=newer)
            for entry in entries:
                yield entry
            if len(entries) < count:
                return
            most -= count
            start, count = entries[-1].number + (1 if newer else -1), min(count * 2, LARGEST_PAGE, most)

    async def _page(
        self,
        campaign: Campaign,
        viewer: Viewer,
        character: int | None,
        start: int,
        count: int,
        *,
        newer: bool = False,
    ) -> list[Entry]:
        source, order = (_ALL, "number") if character is None else (_ABOUT, "m.entry")
        sql = (
            f"SELECT {COLUMNS} {source} AND {order} {'>=' if newer else '<='} :start AND {_CONCERNS_VIEWER} "
            f"ORDER BY {order} {'ASC' if newer else 'DESC'} LIMIT :count"
        )
        who = {"gm": viewer.gm, "channel": viewer.channel, "person": viewer.person}
        return await self._read(campaign, sql, kind="character", id=character, start=start, count=count, **who)

    async def latest_card(self, campaign: Campaign, channel: int | None, since: int) -> int | None:
        """The newest entry from `since` on that stands, and whose card is kept current in this channel."""
        sql = (
            "SELECT call FROM card c CROSS JOIN journal j ON j.campaign = c.campaign AND j.number = c.call "
            "WHERE c.campaign = ? AND call >= ? AND call < ? AND c.channel = ? AND undoable AND NOT undone "
            "ORDER BY call DESC LIMIT 1"
        )
        rows = await self._database.read(sql, (campaign.id, since, campaign.entries, channel))
        return int(rows[0][0]) if rows else None

    async def holds(self, interaction: int) -> bool:
        return bool(await self._database.read("SELECT 1 FROM journal WHERE interaction = ?", (interaction,)))

    async def _read(self, campaign: Campaign, sql: str, **parameters: object) -> list[Entry]:
        rows = await self._database.read(sql, {"campaign": campaign.id, "last": campaign.entries, **parameters})
        codec = codec_of(campaign.ruleset)
        return [entry_from(codec, row) for row in rows if row[0] <= campaign.entries]
