"""Reading the journal, for cards, undo, the log and exports."""

import sys
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from msgspec import json
from msgspec.structs import replace

from data.db.database import Database
from data.db.files import reading
from data.records.codec import Codec, codec_of, to_json
from rules.model.call_history import CallHistory, is_taken_back
from rules.model.campaign import Campaign
from rules.model.events import (
    AwayChanged,
    CampaignCreated,
    CharacterSelected,
    Created,
    Deleted,
    Event,
    OwnerChanged,
    Renamed,
    ThreatAppeared,
)
from rules.model.journal import ClocksMoved, Entry, Viewer
from rules.model.standing import mark_replaced

FIRST_PAGE = 10
LARGEST_PAGE = 200
RECENT = 500
"""How many entries back a person's last action is looked for."""
_NOT_PLAY = (CampaignCreated, Created, Renamed, Deleted, OwnerChanged, CharacterSelected, AwayChanged)
"""An entry that begins with one of these events does not show that its actor is at the table."""
COLUMNS = "number, action, at, actor, subject, j.channel, reason, CAST(facts AS BLOB), undoable, undoes, undone"
"""JSON is read as bytes, which saves copying it into a str and back."""
SNAPSHOTS = "clocks, CAST(images AS BLOB)"
"""The further columns that an undo needs."""
# CROSS JOIN fixes the order. To save a sort, SQLite would otherwise walk the campaign's whole journal.
_ABOUT = """FROM mention m CROSS JOIN journal j ON j.campaign = m.campaign AND j.number = m.entry
WHERE m.campaign = :campaign AND m.kind = :kind AND m.id = :id"""
_FIRST_EVENT = "json_extract(facts, '$[0].event.type')"
_ALL = "FROM journal j WHERE j.campaign = :campaign"
_IN_CHANNEL = """(j.channel = :channel OR j.number IN (
    SELECT entry FROM mention WHERE campaign = :campaign AND kind = 'channel' AND id = :channel
))"""
# A rough filter, so that a page is not mostly empty. `Viewer.sees` then decides on each fact.
_CONCERNS_VIEWER = f"""(:gm OR {_IN_CHANNEL} OR actor = :person OR EXISTS (
    SELECT 1 FROM seat s CROSS JOIN mention own
    ON own.campaign = s.campaign AND own.kind = 'character' AND own.id = s.character AND own.entry = j.number
    WHERE s.campaign = :campaign AND s.person = :person
))"""
LATER_ON_CARDS = f"""SELECT {COLUMNS} {_ALL} AND NOT undone AND number IN (
    SELECT entry FROM mention WHERE campaign = :campaign AND kind = 'call' AND entry > :first AND entry <= :last
    AND id IN (SELECT value FROM json_each(:cards))
)"""
"""The entries that may have replaced facts of some others. `cards_of` gives its parameters."""


def cards_of(campaign: Campaign, entries: Sequence[Entry]) -> dict[str, object]:
    cards = to_json([card for entry in entries for card in entry.cards])
    first = min((entry.number for entry in entries), default=campaign.entries)
    return {"campaign": campaign.id, "last": campaign.entries, "first": first, "cards": cards}


def with_marks(campaign: Campaign, entries: Sequence[Entry], later: Iterable[Entry]) -> list[Entry]:
    """Return entries with their replaced facts marked, given what `LATER_ON_CARDS` found."""
    own = {entry.number for entry in entries}
    others = [entry for entry in later if entry.number not in own]
    return mark_replaced(campaign.ruleset, [*entries, *others])[: len(entries)]


def entry_from(codec: Codec, row: Sequence[Any]) -> Entry:
    """Build an entry from a row of `COLUMNS`, which may be followed by `SNAPSHOTS`."""
    number, action, at, actor, subject, channel, reason, facts, undoable, undoes, undone, *for_undo = row
    clocks, snapshots = for_undo or (None, "[]")
    return Entry(
        number=number,
        action=action,
        at=at,
        actor=actor,
        subject=subject,
        channel=channel,
        reason=reason,
        facts=codec.facts.decode(facts),
        snapshots=codec.snapshots.decode(snapshots),
        clocks=_clocks_from(clocks) if clocks else None,
        undoable=bool(undoable),
        undoes=undoes,
        undone=bool(undone),
    )


def _clocks_from(text: str) -> ClocksMoved:
    """Read the rounds, and then each character's id as its distance from the one before."""
    rounds, *gaps = json.decode(text)
    return ClocksMoved(rounds, tuple(accumulate(gaps)))


class Journal:
    """Queries on the journal. Each stops at the given campaign's last entry, so that it agrees with that state."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def entry(self, campaign: Campaign, number: int) -> Entry | None:
        """Return one entry, without its undo snapshots."""
        sql = f"SELECT {COLUMNS} {_ALL} AND number = :number"
        return next(iter(await self._read(campaign, sql, number=number)), None)

    async def with_snapshots(self, campaign: Campaign, number: int) -> Entry | None:
        """Return one entry with its undo snapshots."""
        sql = f"SELECT {COLUMNS}, {SNAPSHOTS} {_ALL} AND number = :number"
        return next(iter(await self._read(campaign, sql, number=number)), None)

    async def latest_undoable(self, campaign: Campaign, channel: int) -> Entry | None:
        """Return the entry that a plain /undo takes back. It skips undos, also of one roll, and what they undid."""
        sql = (
            f"SELECT {COLUMNS} {_ALL} AND {_IN_CHANNEL} "
            "AND undoable AND NOT undone AND undoes IS NULL AND number < :before ORDER BY number DESC LIMIT 1"
        )
        before = campaign.entries + 1
        while found := await self.marked(campaign, await self._read(campaign, sql, channel=channel, before=before)):
            entry = found[0]
            if not is_taken_back(entry) and not entry.takes_back:
                return entry
            before = entry.number
        return None

    async def marked(self, campaign: Campaign, entries: Sequence[Entry]) -> list[Entry]:
        """Return entries with a mark on each fact that no longer counts."""
        return with_marks(campaign, entries, await self._read(campaign, LATER_ON_CARDS, **cards_of(campaign, entries)))

    async def passed_over(self, campaign: Campaign, channel: int, actor: int, after: int) -> list[Entry]:
        """Return a person's entries in a channel that come after a given one and cannot be undone."""
        sql = f"SELECT {COLUMNS} {_ALL} AND number > :after AND channel = :channel AND actor = :actor AND NOT undoable"
        return await self._read(campaign, sql, channel=channel, actor=actor, after=after)

    async def undoable(self, campaign: Campaign, count: int) -> list[Entry]:
        """Return the newest entries that can be undone, to list them."""
        sql = f"SELECT {COLUMNS} {_ALL} AND undoable AND NOT undone ORDER BY number DESC LIMIT :count"
        return await self.marked(campaign, await self._read(campaign, sql, count=count))

    async def call(self, campaign: Campaign, number: int) -> list[Entry]:
        """Return the entries on one card: its own, and then those that add to it and are not undone."""
        sql = (
            f"SELECT {COLUMNS} {_ALL} AND number = :id UNION ALL "
            f"SELECT {COLUMNS} {_ABOUT} AND m.entry <= :last AND NOT undone ORDER BY number"
        )
        return await self._read(campaign, sql, kind="call", id=number)

    async def history(self, campaign: Campaign, call: Entry) -> CallHistory:
        """Return a call with the entries that followed from it, each with its undo snapshots."""
        history, sql = CallHistory(campaign.ruleset, call), f"SELECT {COLUMNS}, {SNAPSHOTS} {_ABOUT} AND NOT undone"
        waiting = {entry.number: entry for entry in await self._read(campaign, sql, kind="call", id=call.number)}
        while waiting:
            entry = waiting.pop(min(waiting))
            if history.add(entry) and entry.starts_call:
                waiting |= {e.number: e for e in await self._read(campaign, sql, kind="call", id=entry.number)}
        for character in filter(None, map(campaign.characters.get, history.asked())):
            while (number := history.change_in_the_way(character)) and number not in history.unrelated:
                if (change := await self.with_snapshots(campaign, number)) is None:
                    break
                history.unrelated[number] = change
        return history

    async def undone_with(self, campaign: Campaign, entry: Entry) -> list[Entry]:
        """Return the entries that go when a marked one is undone: a call's rolls, and the undos of its own rolls."""
        found = {later.number: later for later in (await self.history(campaign, entry)).later}
        for number in {fact.replaced_by for fact in entry.facts if fact.replaced_by} - found.keys():
            later = await self.with_snapshots(campaign, number)
            if later and any(rolled_in >= entry.number for rolled_in in later.takes_back):
                found[number] = later
        return [found[number] for number in sorted(found)]

    async def latest_with(self, campaign: Campaign, kind: type[Event], channel: int, after: int) -> Entry | None:
        """Return the newest standing entry in a channel that begins with an event of a kind, after a given one."""
        sql = (
            f"SELECT {COLUMNS} {_ALL} AND number > :after AND channel = :channel AND {_FIRST_EVENT} = :tag "
            "AND NOT undone ORDER BY number DESC LIMIT 1"
        )
        tag = kind.__struct_config__.tag
        return next(iter(await self._read(campaign, sql, tag=tag, channel=channel, after=after)), None)

    async def threats_since(self, campaign: Campaign, channel: int | None, after: int) -> list[str]:
        """Return the names of the threats that appeared in a channel lately, after a given entry, the newest first."""
        sql = (
            f"SELECT {COLUMNS} {_ALL} AND number > :after AND channel = :channel AND NOT undone "
            "AND instr(facts, 'ThreatAppeared') ORDER BY number DESC LIMIT 10"
        )
        entries = await self._read(campaign, sql, channel=channel, after=max(after, campaign.entries - RECENT))
        return [fact.event.name for entry in entries for fact in entry.facts if isinstance(fact.event, ThreatAppeared)]

    async def last_before(self, campaign: Campaign, time: int, after: int) -> int:
        """Return the number of the last entry before a Unix time, or `after` if that is higher."""
        sql = "SELECT max(number) FROM journal WHERE campaign = ? AND number > ? AND at < ?"
        return (await self._database.read(sql, (campaign.id, after, time)))[0][0] or after

    async def channels(self, campaign: Campaign, after: int) -> list[int]:
        """Return the channels in which the entries after a given one took place."""
        sql = (
            "SELECT channel FROM journal WHERE campaign = ?1 AND number > ?2 AND channel "
            "UNION SELECT id FROM mention WHERE campaign = ?1 AND kind = 'channel'"
        )
        return [channel for (channel,) in await self._database.read(sql, (campaign.id, after))]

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
        """Yield the entries that may concern a viewer, marked, going back from `start` or forward from it."""
        source, order = (_ALL, "number") if character is None else (_ABOUT, "m.entry")
        sql = (
            f"SELECT {COLUMNS} {source} AND {order} {'>=' if newer else '<='} :start AND {_CONCERNS_VIEWER} "
            f"ORDER BY {order} {'ASC' if newer else 'DESC'} LIMIT :count"
        )
        who = {"gm": viewer.gm, "channel": viewer.channel, "person": viewer.person}
        count = FIRST_PAGE
        while count:
            page = await self._read(campaign, sql, kind="character", id=character, start=start, count=count, **who)
            entries = await self.marked(campaign, page)
            for entry in entries:
                yield entry
            if len(entries) < count:
                return
            most -= count
            start = entries[-1].number + (1 if newer else -1)
            count = min(count * 2, LARGEST_PAGE, most)

    async def cards_naming(self, campaign: Campaign, character: int | None) -> list[int]:
        """Return the numbers of the cards that may name a character or, given None, the campaign."""
        about = "SELECT entry FROM mention WHERE campaign = :campaign AND kind = 'character' AND id = :subject"
        return await self._cards_of(
            campaign, about if character else f"SELECT number {_ALL} AND NOT undoable", character
        )

    async def cards_quoting(self, campaign: Campaign, text: str) -> list[int]:
        """Return the numbers of the cards whose facts hold a text, such as a source's name."""
        entries = f"SELECT number {_ALL} AND instr(lower(facts), lower(:subject))"
        return await self._cards_of(campaign, entries, to_json(text))

    async def last_played(self, campaign: Campaign) -> dict[int, int]:
        """Return each person's latest recent entry. Making or managing a character, and going away, are not play."""
        sql = """SELECT actor, max(number) FROM journal WHERE campaign = ? AND number > ? AND actor IS NOT NULL
        AND json_extract(facts, '$[0].event.type') NOT IN (SELECT value FROM json_each(?)) GROUP BY actor"""
        tags = to_json([event.__struct_config__.tag for event in _NOT_PLAY])
        return dict(await self._database.read(sql, (campaign.id, campaign.entries - RECENT, tags)))

    async def acted_since(self, campaign: Campaign, people: Collection[int], time: int) -> bool:
        """Return whether any of these people has a recent entry from this Unix time or later."""
        sql = "SELECT DISTINCT actor FROM journal WHERE campaign = ? AND number > ? AND at >= ?"
        rows = await self._database.read(sql, (campaign.id, campaign.entries - RECENT, time))
        return any(actor in people for (actor,) in rows)

    async def made_by(self, interaction: int) -> int | None:
        """Return the number of the entry that an interaction was saved as, if it was."""
        rows = await self._database.read("SELECT number FROM journal WHERE interaction = ?", (interaction,))
        return rows[0][0] if rows else None

    async def _cards_of(self, campaign: Campaign, entries: str, subject: object) -> list[int]:
        """Return the cards that show some entries: their own, those that they add to, and those of their undos."""
        sql = f"""WITH own(number) AS ({entries}), undos(number) AS (SELECT number {_ALL} AND undoes IN own)
        SELECT number FROM own UNION SELECT number FROM undos UNION SELECT number {_ALL} AND undoes IN undos
        UNION SELECT id FROM mention WHERE campaign = :campaign AND kind = 'call' AND entry IN own"""
        rows = await self._database.read(sql, {"campaign": campaign.id, "subject": subject})
        return [number for (number,) in rows]

    async def _read(self, campaign: Campaign, sql: str, /, **parameters: object) -> list[Entry]:
        parameters |= {"campaign": campaign.id, "last": campaign.entries}
        rows = await self._database.read(sql, parameters)
        codec = codec_of(campaign.ruleset)
        return [entry_from(codec, row) for row in rows if row[0] <= campaign.entries]


PAGE = 500
"""Entries are read a page at a time, because a reader that holds on keeps the write-ahead log from being emptied."""

INVOLVING = """SELECT guild, id FROM campaign WHERE founder = :person OR id IN (
    SELECT campaign FROM gm WHERE holder = :person AND NOT is_role
    UNION SELECT campaign FROM seat WHERE person = :person
    UNION SELECT campaign FROM participant WHERE person = :person
) ORDER BY id"""


def entries_of(path: Path, campaign: Campaign, *, snapshots: bool = False, after: int = 0) -> Iterator[Entry]:
    """Yield a campaign's journal up to its last entry, oldest first and marked. It blocks, so it is for a worker."""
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
