"""The background queue that redraws each campaign's cards after its actions."""

import asyncio
import logging
import sys
from collections import deque
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from heapq import heappop, heappush
from typing import Any

from msgspec.structs import replace

from cogs.core.delivery.affected import Affected, Urgency, affected_by_anything, affected_by_changes, affected_by_entry
from cogs.core.delivery.cards import Cards, Outcome
from cogs.core.delivery.responder import UNDELIVERED
from cogs.core.ui.card import text_card
from cogs.core.ui.i18n import _
from data.db.database import NotSaved
from data.records.cards import Kind, PostedCard, State
from rules.model.campaign import Campaign, CampaignInfo
from rules.model.journal import Entry, Viewer
from rules.model.transaction import Transaction
from rules.refusal import Refusal

log = logging.getLogger(__name__)

PACE_SECONDS = 1.25
"""The wait after each edit. Discord allows a channel about one a second, and answers need some of those."""
GATHER = 0.25
"""The wait before the first edit, as a part of the pace, in which a burst of actions gathers."""
MOST_MISSED = 1000
"""How many entries are gone through after a restart."""


class Backlog:
    """The redrawing that one campaign still needs."""

    def __init__(self, info: CampaignInfo) -> None:
        self.info = info
        self.actions: deque[tuple[Transaction, Entry]] = deque()
        """Saved, and not yet examined for the cards that they affect."""
        self.publishing: set[int] = set()
        """The entries whose own cards are still on their way to Discord."""
        self.missed_after: int | None = None
        """The last entry that was drawn before a restart."""
        self.examined = 0
        self.woken = False
        self.task: asyncio.Task[None] | None = None
        self.retry: asyncio.TimerHandle | None = None
        self._cards: dict[int, tuple[Urgency, int]] = {}
        self._order: list[tuple[int, int]] = []

    def add(self, affected: Affected, entry: int) -> None:
        """Queue cards that must show all that happened up to an entry."""
        for card_id, urgency in affected.items():
            queued_urgency, queued_entry = self._cards.get(card_id, (0, 0))
            if urgency > queued_urgency:
                heappush(self._order, (-urgency, -card_id))
            self._cards[card_id] = (Urgency(max(urgency, queued_urgency)), max(entry, queued_entry))

    def pop(self) -> tuple[int, int] | None:
        """Take the most misleading card, and of those the newest. Returns its id, and the entry that it must show."""
        while self._order:
            card_id = -heappop(self._order)[1]
            if card_id in self._cards:
                return card_id, self._cards.pop(card_id)[1]
        return None


class Redraws:
    """Hears of every commit, and redraws the cards that it affects. A campaign has a task only while there is work."""

    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self._store = cards.store
        self._backlogs: dict[int, Backlog] = {}
        self.tasks: set[asyncio.Task[None]] = set()
        cards.on_moved = self.wake
        cards.store.listener = self

    def on_save(self, tx: Transaction, entry: Entry) -> None:
        backlog = self._backlog(tx.campaign.info)
        backlog.actions.append((tx, entry))
        self._start(backlog)

    def on_drop(self, info: CampaignInfo, unfinished: list[PostedCard]) -> None:
        if unfinished:
            self._spawn(self._retire(info, unfinished))

    @contextmanager
    def publishing(self, info: CampaignInfo, entry: int) -> Iterator[None]:
        """Hold back this entry and later ones while its card is posted, as they may affect that card."""
        backlog = self._backlog(info)
        backlog.publishing.add(entry)
        try:
            yield
        finally:
            backlog.publishing.remove(entry)

    def wake(self, info: CampaignInfo) -> None:
        """Check a campaign's board, and the cards that are marked as stale."""
        backlog = self._backlog(info)
        backlog.woken = True
        self._start(backlog)

    async def check_message(self, campaign: Campaign, message: int) -> None:
        """Check a card on which a press was refused."""
        if card := await self._store.cards.find_message(campaign.id, message):
            self._backlog(campaign.info).add({card.id: Urgency.CONTROLS}, campaign.entries)
            self.wake(campaign.info)

    async def load(self) -> None:
        """Find the work that the last run left undone. Call this before any action, and `resume` once connected."""
        for guild, campaign, drawn in await self._store.cards.behind():
            self._backlog((await self._store.server(guild)).campaigns[campaign]).missed_after = drawn

    async def resume(self) -> None:
        for backlog in list(self._backlogs.values()):
            self.wake(backlog.info)

    async def wait(self) -> None:
        """Return when all is drawn, apart from failed edits that wait for their retry."""
        while self.tasks:
            await asyncio.wait(self.tasks)

    def close(self) -> None:
        """Stop. The next start takes up what is left."""
        for work in (*self.tasks, *(backlog.retry for backlog in self._backlogs.values())):
            if work:
                work.cancel()

    def _backlog(self, info: CampaignInfo) -> Backlog:
        if (backlog := self._backlogs.get(info.id)) is None:
            backlog = self._backlogs[info.id] = Backlog(info)
        return backlog

    def _start(self, backlog: Backlog) -> None:
        if backlog.task is None:
            backlog.task = self._spawn(self._run(backlog))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    async def _run(self, backlog: Backlog) -> None:
        info = backlog.info
        try:
            while backlog.actions or backlog.woken:
                await asyncio.sleep(PACE_SECONDS * GATHER)
                await self._examine(backlog)
                while card := backlog.pop():
                    await asyncio.sleep(0)
                    if await self._redraw(info, *card) is not Outcome.UNCHANGED:
                        await asyncio.sleep(PACE_SECONDS)
                    await self._examine(backlog)
                if backlog.examined:
                    self._store.cards.mark_drawn(info.id, backlog.examined)
                await self._schedule_retry(backlog)
        except Refusal:
            pass  # the campaign was deleted meanwhile
        except Exception:
            log.exception("The cards of campaign %s could not be redrawn", info.id)
        finally:
            backlog.task = None
            if backlog.retry is None:
                del self._backlogs[info.id]

    async def _redraw(self, info: CampaignInfo, card_id: int, entry: int) -> Outcome:
        """Redraw one card. If it cannot be drawn, give up on it, so that it does not hold up the others."""
        try:
            return await self.cards.redraw(info, card_id, entry)
        except Refusal:
            raise
        except NotSaved as error:
            log.warning("The state of a card of campaign %s was not saved: %s", info.id, error)
        except Exception:
            log.exception("Card %s of campaign %s could not be drawn", card_id, info.id)
            if card := await self._store.cards.get(info.id, card_id):
                self._store.cards.put(info.id, replace(card, state=State.SETTLED, digest=None))
        return Outcome.FAILED

    async def _examine(self, backlog: Backlog) -> None:
        """Queue the cards that are affected by what has happened since this last ran."""
        store, actions, examined = self._store, backlog.actions, backlog.examined
        woken, backlog.woken = backlog.woken, False
        if backlog.missed_after is not None:
            await self._examine_missed(backlog, backlog.missed_after)
            backlog.missed_after = None
        while actions and not any(number <= actions[0][1].number for number in backlog.publishing):
            tx, entry = actions.popleft()
            backlog.add(await affected_by_changes(store, tx), entry.number)
            backlog.add(await affected_by_entry(store, tx.campaign, entry), entry.number)
            backlog.examined = max(backlog.examined, entry.number)
        acted = backlog.examined > examined
        if woken or acted:
            due = (State.STALE, State.DEFERRED) if acted else (State.STALE,)
            for card in await store.cards.unfinished(backlog.info.id):
                if card.kind is Kind.BOARD:  # it also shows what no entry records, such as links
                    backlog.add({card.id: Urgency.BOARD}, sys.maxsize)
                elif card.state in due and not self.cards.backoff.remaining(card.channel):
                    backlog.add({card.id: Urgency.CONTROLS}, backlog.examined)

    async def _examine_missed(self, backlog: Backlog, drawn: int) -> None:
        store, campaign = self._store, await self._store.campaign(backlog.info)
        if drawn < campaign.entries:
            backlog.add(await affected_by_anything(store, campaign), campaign.entries)
        async for entry in store.journal.walk(
            campaign, Viewer(None, gm=True), None, campaign.entries, most=MOST_MISSED
        ):
            if entry.number <= drawn:
                break
            backlog.add(await affected_by_entry(store, campaign, entry), entry.number)
        backlog.examined = campaign.entries

    async def _schedule_retry(self, backlog: Backlog) -> None:
        cards = await self._store.cards.unfinished(backlog.info.id)
        waits = [self.cards.backoff.remaining(card.channel) for card in cards if card.state is State.STALE]
        if backlog.retry:
            backlog.retry.cancel()
        delay = max(PACE_SECONDS, min(waits)) if waits else None
        backlog.retry = asyncio.get_running_loop().call_later(delay, self._retry, backlog) if delay else None

    def _retry(self, backlog: Backlog) -> None:
        backlog.retry = None
        self.wake(backlog.info)

    async def _retire(self, info: CampaignInfo, cards: list[PostedCard]) -> None:
        """Take the controls off a deleted campaign's cards, and stop its board."""
        notice = text_card(_("This campaign has been deleted."))
        for card in sorted(cards, key=lambda card: (card.kind is not Kind.BOARD, -card.id)):
            try:
                async with self.cards.lock(info.id, card.id):
                    await self.cards.channels.edit(card.channel, card.message, notice)
            except UNDELIVERED as error:
                if getattr(error, "status", None) == 403:
                    return
            if card.kind is Kind.BOARD:
                await self.cards.channels.unpin(card.channel, card.message)
            await asyncio.sleep(PACE_SECONDS)
