"""The saved record of each public message, and of the redrawing that is still to be done.

An action's own commit says that its card must be posted, and which older cards must be looked at. So a kill loses
neither. What Discord then answers, such as a message's id, is saved a moment later.
"""

import asyncio
import logging
from collections import defaultdict
from enum import IntEnum, StrEnum
from typing import Any

from cachetools import LRUCache
from msgspec import Struct, json
from msgspec.structs import astuple, replace

from data.db.database import Database, NotSaved
from data.db.writer import Order, Statement, Write
from rules.model.campaign import SETUP, Campaign
from rules.model.events import Erased
from rules.model.journal import Entry, Viewer
from rules.model.transaction import Transaction
from rules.parsing.names import normalize

log = logging.getLogger(__name__)

SAVE_SECONDS = 0.25
"""How long changed rows gather before they share one commit."""
CAMPAIGNS_IN_MEMORY = 10_000
RECENT = 50
"""How many entries back a change of settings or rights is shown."""

# A campaign can be deleted while its rows wait.
_CARD = Statement(
    "INSERT OR REPLACE INTO card SELECT * FROM (VALUES {rows}) WHERE column1 IN (SELECT id FROM campaign)"
)
_REDRAW = Statement("INSERT OR REPLACE INTO redraw VALUES {rows}")
_REDRAWN = Statement("DELETE FROM redraw WHERE (campaign, entry) IN (SELECT * FROM (VALUES {rows}))", Order.DELETE)
_COLUMNS = "id, channel, message, kind, state, digest, drawn_at, call"
_SELECT = f"SELECT {_COLUMNS} FROM card"


class Kind(StrEnum):
    """What a message shows."""

    ENTRY = "entry"
    """A journal entry, with those that add to it."""
    BOARD = "board"
    REMINDER = "reminder"
    """Who still has to roll on a call."""
    SNAPSHOT = "snapshot"
    """One moment, such as /party show. It cannot be drawn again, only withdrawn."""
    WITHDRAWN = "withdrawn"
    """A snapshot of something that was then undone or erased."""
    MOVED = "moved"
    """A call that has been posted again further down."""


class State(IntEnum):
    """When a message has to be drawn again."""

    GONE = -1
    """Never: it was deleted."""
    SETTLED = 0
    """Only after something unusual, such as an undo or a rename."""
    LIVE = 1
    """After every change: it has a control that can lapse, or waits for a roll."""
    DEFERRED = 2
    """With the campaign's next change: it is out of date, and Discord did not allow the edit."""
    STALE = 3
    """As soon as possible."""
    POSTING = 4
    """Not yet: whoever saved it is about to post it."""


class PostedCard(Struct, frozen=True):
    """Where a card is posted, and what it showed when it was last drawn."""

    id: int
    """The number of the journal entry that it shows. Any other card has a negated snowflake, such as its message's."""
    channel: int
    message: int = 0
    """0 until Discord is known to have taken it."""
    kind: Kind = Kind.ENTRY
    state: State = State.POSTING
    digest: int | None = None
    """A hash of the drawing, or None if what the message shows is unknown."""
    drawn_at: int = 0
    """The campaign's last journal entry when it was drawn."""
    call: int | None = None
    """The call that a reminder is about."""

    def url(self, guild: int) -> str:
        return f"https://discord.com/channels/{guild}/{self.channel}/{self.message}"


class Redraw(Struct, frozen=True, omit_defaults=True):
    """Which settled cards may differ after an entry. The live ones always may."""

    entry: int
    cards: tuple[int, ...] = ()
    """Those that it adds to, takes back or restores."""
    since: int | None = None
    """Also all that were drawn at or after this entry."""
    withdraws: bool = False
    """Whether the snapshots among those have become untrue."""
    renamed: tuple[int | None, ...] = ()
    """Also all that name these characters, after a new name or an undo about a blind roll. None is the campaign."""
    sources: tuple[str, ...] = ()
    """Also all that name these sources, which were hidden or revealed."""


def redraw_after(tx: Transaction, entry: Entry, *, any_live: bool) -> Redraw | None:
    """Return the redrawing that an action calls for, or None if it can change no earlier public card."""
    before, after = tx.before, tx.campaign
    cards = (*entry.earlier_calls, *tx.flipped)
    erases = any(isinstance(fact.event, Erased) for fact in entry.facts)
    if not cards and not erases and not tx.changes_campaign:
        return None
    # Controls that have lapsed can return only by an undo, the end of a pause, a scene's return to its channel,
    # or new settings or rights. A reminder returns when its call is owed again.
    starts = [*tx.flipped, *(set(before.pauses.values()) - set(after.pauses.values()))]
    starts += [s.turn_entry for i, s in before.scenes.items() if after.scenes.get(i, s).channel != s.channel]
    starts += [call for call in entry.earlier_calls if after.owing(call) and not before.owing(call)]
    if SETUP in tx.changed or _has_new_owner(before, after) or before.info != after.info:
        starts.append(entry.number - RECENT)
    if erases:  # it leaves no trace of where the person appeared
        starts.append(0)
    renamed: list[int | None] = [i for i in tx.changed if before.name_of(i) not in ("", after.name_of(i))]
    for i in tx.changed:
        if before.is_blind(i, entry.number - 1) == after.is_blind(i, entry.number - 1):
            continue
        if not tx.flipped and i in before.characters and (blind := before.characters[i].blind):
            starts.append(blind.since)  # revealed, which changes no card from before that roll
        else:
            renamed.append(i)
    renamed += [i for i in tx.changed if i in before.characters and i not in after.characters]  # blind results go too
    if before.info.name != after.info.name:
        renamed.append(None)
    withdraws = erases or bool(tx.flipped)
    since = min(starts, default=None)
    redraw = Redraw(entry.number, cards, since, withdraws, tuple(renamed), _hidden_or_revealed(before, after))
    return redraw if any_live or after.open_calls() or redraw != Redraw(entry.number) else None


def _has_new_owner(before: Campaign, after: Campaign) -> bool:
    """Whether a character has changed hands. One that has just been made is on no earlier card."""
    if before.owners is after.owners:
        return False
    return any(before.owner_of(character) != after.owner_of(character) for character in before.owners)


def _hidden_or_revealed(before: Campaign, after: Campaign) -> tuple[str, ...]:
    changed = before.hidden_names ^ after.hidden_names
    if not changed:
        return ()
    names = {source.name for scene in before.scenes.values() for source in scene.sources}
    names.update(known.name for known in (*before.known.values(), *after.known.values()))
    names.update(tombstone.name for tombstone in before.tombstones.values())
    return tuple(name for name in names if normalize(name) in changed)


def own_card(campaign: Campaign, entry: Entry) -> PostedCard | None:
    """Return the row for an entry's public card. It has none if all of it is secret, or stands on earlier cards."""
    seen = Viewer(entry.channel).sees(campaign, entry)
    if entry.channel and (entry.undoes or any(fact.call in (None, entry.number) for fact in seen)):
        return PostedCard(entry.number, entry.channel, drawn_at=entry.number)
    return None


def card_row(campaign: int, card: PostedCard) -> Write:
    return _CARD, (campaign, *astuple(card))


def redraw_row(campaign: int, redraw: Redraw) -> Write:
    return _REDRAW, (campaign, redraw.entry, json.encode(redraw).decode())


class CardStore:
    """Reads and writes the `card` and `redraw` tables. Writes are saved a moment later, so that no answer waits."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[int, dict[int, PostedCard]] = defaultdict(dict)
        self._redrawn: list[Write] = []
        self._unfinished: LRUCache[int, dict[int, PostedCard]] = LRUCache(CAMPAIGNS_IN_MEMORY)
        self._saving = asyncio.Lock()
        self._saver: asyncio.Task[None] | None = None

    def put(self, campaign: int, card: PostedCard) -> None:
        self._unsaved[campaign][card.id] = card
        if (unfinished := self._unfinished.get(campaign)) is not None:
            if card.state >= State.LIVE:
                unfinished[card.id] = card
            else:
                unfinished.pop(card.id, None)
        self._save_soon()

    def finish(self, campaign: int, redraw: Redraw) -> None:
        """Note that each card of a redraw is now true, or has a row that says it is not."""
        self._redrawn.append((_REDRAWN, (campaign, redraw.entry)))
        self._save_soon()

    def may_have_live(self, campaign: int) -> bool:
        return self._unfinished.get(campaign) != {}

    async def get(self, campaign: int, card_id: int) -> PostedCard | None:
        card = self._unsaved.get(campaign, {}).get(card_id) or self._unfinished.get(campaign, {}).get(card_id)
        return card or next(iter(await self._read(f"{_SELECT} WHERE campaign = ? AND id = ?", campaign, card_id)), None)

    async def unfinished(self, campaign: int) -> list[PostedCard]:
        """Return the cards that are live or out of date. They are kept in memory."""
        if (cards := self._unfinished.get(campaign)) is None:
            async with self._saving:  # so that each row is either on disk or still among the unsaved
                sql = f"{_SELECT} INDEXED BY card_unfinished WHERE campaign = ? AND state > 0"
                latest = {card.id: card for card in await self._read(sql, campaign)} | self._unsaved.get(campaign, {})
            cards = self._unfinished[campaign] = {i: card for i, card in latest.items() if card.state >= State.LIVE}
        return list(cards.values())

    async def with_urls(self, campaign: Campaign) -> Campaign:
        """Return the campaign with its `card_urls` filled in."""
        cards = [card for card in await self.unfinished(campaign.id) if card.kind is Kind.ENTRY and card.message]
        return replace(campaign, card_urls={card.id: card.url(campaign.info.guild) for card in cards})

    async def link(self, campaign: Campaign, entry: int) -> str:
        """Return an entry's number, as a link to its card if it has one."""
        card = await self.get(campaign.id, entry)
        return f"[#{entry}]({card.url(campaign.info.guild)})" if card and card.message else f"#{entry}"

    async def drawn_since(self, campaign: int, entry: int) -> list[PostedCard]:
        """Return the cards that were posted or last drawn at or after an entry."""
        await self.save()
        sql = (
            f"{_SELECT} WHERE campaign = ?1 AND id >= ?2 UNION "
            f"{_SELECT} INDEXED BY card_redrawn WHERE campaign = ?1 AND drawn_at != id AND drawn_at >= ?2"
        )
        return await self._read(sql, campaign, entry)

    async def find_message(self, campaign: int, message: int) -> PostedCard | None:
        """Return the card that a message holds, if it is known."""
        if card := next((card for card in await self.unfinished(campaign) if card.message == message), None):
            return card
        await self.save()
        return next(iter(await self._read(f"{_SELECT} WHERE campaign = ? AND message = ?", campaign, message)), None)

    async def left_undone(self) -> dict[tuple[int, int], list[Redraw]]:
        """At a start, return the redraws that are left, by the server and id of each campaign that has work."""
        work: dict[tuple[int, int], list[Redraw]] = {}
        sql = f"""SELECT (SELECT guild FROM campaign WHERE id = card.campaign), campaign, {_COLUMNS}
        FROM card INDEXED BY card_unfinished WHERE state > 0 AND state >= ?"""
        for guild, campaign, *row in await self._database.read(sql, (State.STALE,)):
            self.put(campaign, replace(_card_from(*row), state=State.STALE))  # nobody is posting it any more
            work[guild, campaign] = []
        sql = "SELECT guild, campaign, body FROM redraw JOIN campaign ON id = campaign"
        for guild, campaign, body in await self._database.read(sql):
            work.setdefault((guild, campaign), []).append(json.decode(body, type=Redraw))
        return work

    async def save(self) -> None:
        """Commit the rows that are waiting. If the database refuses, they wait for the next try."""
        async with self._saving:
            cards = [(campaign, card) for campaign, own in self._unsaved.items() for card in own.values()]
            redrawn = self._redrawn.copy()
            try:
                if cards or redrawn:
                    await self._database.write([card_row(*card) for card in cards] + redrawn)
            except NotSaved as error:
                log.warning("The ids of %d messages are not saved yet: %s", len(cards), error)
                return
            del self._redrawn[: len(redrawn)]
            for campaign, card in cards:
                own = self._unsaved[campaign]
                if own[card.id] is card:
                    del own[card.id]
                if not own:
                    del self._unsaved[campaign]

    async def close(self) -> None:
        await self.save()
        if self._saver:
            self._saver.cancel()

    def _save_soon(self) -> None:
        if self._saver is None:
            self._saver = asyncio.create_task(self._save_later())

    async def _save_later(self) -> None:
        await asyncio.sleep(SAVE_SECONDS)
        self._saver = None
        await self.save()

    async def _read(self, sql: str, *parameters: Any) -> list[PostedCard]:
        return [_card_from(*row) for row in await self._database.read(sql, parameters)]


def _card_from(card_id: int, channel: int, message: int, kind: str, state: int, *rest: Any) -> PostedCard:
    return PostedCard(card_id, channel, message, Kind(kind), State(state), *rest)
