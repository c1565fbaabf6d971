"""The saved record of each public message, so that it can be found and drawn again."""

import asyncio
import logging
from collections import defaultdict
from enum import IntEnum, StrEnum
from typing import Any

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import astuple, replace

from data.db.database import Database, NotSaved
from data.db.writer import Statement, Write
from rules.model.campaign import Campaign

log = logging.getLogger(__name__)

SAVE_SECONDS = 0.25
"""How long changed rows gather before they share one commit."""
CAMPAIGNS_IN_MEMORY = 10_000

# A campaign can be deleted while its rows wait.
_REPLACE = "INSERT OR REPLACE INTO %s SELECT * FROM (VALUES {rows}) WHERE column1 IN (SELECT id FROM campaign)"
_CARD = Statement(_REPLACE % "card")
_DRAWN = Statement(_REPLACE % "drawn")
_SELECT = "SELECT id, channel, message, kind, state, digest, drawn_at FROM card"
# "state > 0" lets SQLite use the partial index.
_BEHIND = """SELECT guild, c.id, coalesce(d.entry, 0) FROM campaign c LEFT JOIN drawn d ON d.campaign = c.id
WHERE coalesce(d.entry, 0) < (SELECT max(number) FROM journal WHERE campaign = c.id)
OR c.id IN (SELECT campaign FROM card WHERE state > 0 AND state = ?)"""


class Kind(StrEnum):
    """What a message shows."""

    RESULT = "result"
    """A journal entry that is only about its characters, such as a plain check."""
    SCENE = "scene"
    """Any other journal entry, such as a call, a turn or an undo."""
    BOARD = "board"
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
    """Whenever what it is about changes: it has a control, or waits for a roll."""
    DEFERRED = 2
    """With the campaign's next action: it is out of date, and Discord did not allow the edit."""
    STALE = 3
    """As soon as possible."""


class PostedCard(Struct, frozen=True):
    """Where a card was posted, and what it showed when it was last drawn."""

    id: int
    """The number of the journal entry that it shows. Any other card has its message's id, negated."""
    channel: int
    message: int
    kind: Kind
    state: State
    digest: int | None
    """A hash of the drawing, or None if what the message shows is unknown."""
    drawn_at: int
    """The campaign's last journal entry when it was drawn."""
    characters: frozenset[int] | None = None
    """Whom it is about. This is not saved, so it is None until the card is drawn again."""

    def url(self, guild: int) -> str:
        return f"https://discord.com/channels/{guild}/{self.channel}/{self.message}"


def card_row(campaign: int, card: PostedCard) -> Write:
    return _CARD, (campaign, *astuple(card)[:-1])


class CardStore:
    """Reads and writes the `card` table. Writes are saved a moment later, so that no answer waits for them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[int, dict[int, PostedCard]] = defaultdict(dict)
        self._unsaved_progress: dict[int, int] = {}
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

    def mark_drawn(self, campaign: int, entry: int) -> None:
        """Note that the cards show all that happened up to an entry, so that a restart need not check them."""
        self._unsaved_progress[campaign] = entry
        self._save_soon()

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
        cards = await self.unfinished(campaign.id)
        return replace(campaign, card_urls={card.id: card.url(campaign.info.guild) for card in cards if card.id > 0})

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

    def withdraw_snapshots(self, campaign: int, cards: list[PostedCard], entry: int) -> None:
        """Mark those of the cards that are snapshots from before an entry, which has made them untrue."""
        for card in cards:
            if card.kind is Kind.SNAPSHOT and card.state is State.SETTLED and card.drawn_at < entry:
                self.put(campaign, replace(card, kind=Kind.WITHDRAWN, state=State.STALE))

    async def behind(self) -> list[tuple[int, int, int]]:
        """Return the server, id and last drawn entry of each campaign whose cards may be out of date."""
        return await self._database.read(_BEHIND, (State.STALE,))

    async def save(self) -> None:
        """Commit the rows that are waiting. If the database refuses, they wait for the next try."""
        async with self._saving:
            cards = [(campaign, card) for campaign, own in self._unsaved.items() for card in own.values()]
            progress, self._unsaved_progress = self._unsaved_progress, {}
            writes = [card_row(*card) for card in cards] + [(_DRAWN, row) for row in progress.items()]
            try:
                if writes:
                    await self._database.write(writes)
            except NotSaved as error:
                log.warning("The ids of %d messages are not saved yet: %s", len(cards), error)
                return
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
        return [
            PostedCard(card_id, channel, message, Kind(kind), State(state), digest, drawn_at)
            for card_id, channel, message, kind, state, digest, drawn_at in await self._database.read(sql, parameters)
        ]
