"""Redrawing a campaign's messages after each change."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from cogs.core.delivery.cards import Cards, RedrawResult
from cogs.core.delivery.failures import UNDELIVERED, now
from cogs.core.delivery.private_cards import PrivateCard, PrivateCards
from cogs.core.fairness import Accounts
from cogs.core.ui.card import text_card
from cogs.core.ui.i18n import _
from data.db.database import NotSaved
from data.records.cards import Kind, PostedCard, Redraw, State
from rules.model.campaign import Campaign, CampaignInfo
from rules.model.journal import Entry
from rules.model.transaction import Transaction
from rules.refusal import Refusal

log = logging.getLogger(__name__)
T = TypeVar("T")

ANSWER_SECONDS = 0.5
"""The longest that a redraw waits for its action's own card, which other messages link to."""
SOONEST_RETRY_SECONDS = 0.05
MOST_AT_ONCE = 20
NEWEST_AT_ONCE = 10
"""Of the cards that an undo or a setting may reach."""
PACE_SECONDS = 3.0
"""An old card waits this long after any edit through a channel, which allows only 3 such edits in 6 seconds."""
DRAWINGS_PER_PACE = 300
"""How many old cards are compared in that time."""


class OldCards(Struct):
    """The cards of one campaign that wait for a gap in play, and the redraws that are finished once they are true."""

    ids: set[int]
    redraws: list[Redraw]
    last_edit: float = 0
    """When one of the campaign's channels was last used."""


class Redraws:
    """Hears of every change, and redraws what it may affect. A campaign has tasks only while there is work.

    What the table is looking at is edited at once and side by side. Old cards follow one by one, in the gaps of play.
    """

    def __init__(self, cards: Cards, private_cards: PrivateCards, accounts: Accounts) -> None:
        self._accounts = accounts
        self.cards = cards
        self.private_cards = private_cards
        self.tasks: set[asyncio.Task[None]] = set()
        self._store = cards.store
        self._waiting: dict[int, list[Redraw]] = defaultdict(list)
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._old_cards: dict[int, OldCards] = {}
        self._left_undone: list[CampaignInfo] = []
        cards.wake = self.wake
        cards.store.listener = self

    def on_save(self, tx: Transaction, entry: Entry, redraw: Redraw | None) -> None:
        info = tx.campaign.info
        self.cards.drawer.on_save(tx.campaign, entry, redraw)
        private_cards = self.private_cards.of(info.id)
        if redraw or (private_cards and tx.changes_campaign):
            self._waiting[info.id] += [redraw] if redraw else []
            self._wake_in(ANSWER_SECONDS, info)
            return
        for followed in private_cards:
            if followed.every_action:
                self._spawn(self.private_cards.redraw, info, followed)

    def on_drop(self, info: CampaignInfo, unfinished: list[PostedCard]) -> None:
        for followed in self.private_cards.of(info.id):
            self._spawn(self.private_cards.redraw, info, followed)
        if unfinished:
            self._spawn(self._retire, info, unfinished)

    def on_answered(self, info: CampaignInfo) -> None:
        """Start on what an action changed, now that its own card is posted."""
        if info.id in self._waiting:
            self.wake(info)

    def wake(self, info: CampaignInfo) -> None:
        """Redraw a campaign's live and stale cards, its private ones, and any that wait."""
        if timer := self._timers.pop(info.id, None):
            timer.cancel()
        private_cards = self.private_cards.of(info.id)  # now, as a screen that is drawn from here on is true already
        self._spawn(partial(self._run, private_cards), info, self._waiting.pop(info.id, []))

    async def check_message(self, campaign: Campaign, message: int) -> None:
        """Check a card on which a press was refused."""
        if card := await self._store.cards.find_message(campaign.id, message):
            await self.cards.redraw(campaign.info, card.id)

    async def load(self) -> None:
        """Find the work that the last run left undone. Call this before any action, and `resume` once connected."""
        for (guild, campaign), redraws in (await self._store.cards.left_undone()).items():
            self._waiting[campaign] += redraws
            self._left_undone.append((await self._store.server(guild)).campaigns[campaign])

    async def resume(self) -> None:
        while self._left_undone:
            self.wake(self._left_undone.pop())
            await asyncio.sleep(PACE_SECONDS / DRAWINGS_PER_PACE)

    async def wait(self) -> None:
        """Return when all is drawn, apart from what has failed and waits for its retry."""
        while self.tasks:
            await asyncio.wait(self.tasks)

    def close(self) -> None:
        """Stop. The next start takes up what is left."""
        for task in self.tasks:
            task.cancel()
        for timer in self._timers.values():
            timer.cancel()

    def _wake_in(self, seconds: float, info: CampaignInfo) -> None:
        timer = self._timers.get(info.id)
        if timer and timer.when() <= now() + seconds:
            return
        if timer:
            timer.cancel()
        self._timers[info.id] = asyncio.get_running_loop().call_later(seconds, self.wake, info)

    def _spawn(
        self, work: Callable[[CampaignInfo, T], Coroutine[Any, Any, None]], info: CampaignInfo, argument: T
    ) -> asyncio.Task[None]:
        """Start some work on a campaign's messages, at its server's expense."""

        async def charged() -> None:
            await self._accounts[info.guild].run(work(info, argument))

        task = asyncio.create_task(charged())
        self.tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Refusal):  # which means that the campaign was deleted meanwhile
            log.error("A campaign's cards could not be redrawn", exc_info=error)

    async def _run(self, private_cards: list[PrivateCard], info: CampaignInfo, redraws: list[Redraw]) -> None:
        campaign = await self._store.campaign(info)
        current, old = await self._cards_to_compare(campaign, redraws)
        edits = []
        for card_id in current:
            edits.append(self._spawn(self._redraw, info, card_id))
            await asyncio.sleep(0)  # other servers get their turn between two drawings
        for followed in private_cards:
            self._spawn(self.private_cards.redraw, info, followed)
            await asyncio.sleep(0)
        if edits:
            await asyncio.wait(edits)
        await self._schedule_retry(info)
        if not old:
            self._finish(info, redraws)
        elif waiting := self._old_cards.get(info.id):
            waiting.ids |= old
            waiting.redraws += redraws
        else:
            await self._redraw_old_cards(info, OldCards(old, redraws))

    def _finish(self, info: CampaignInfo, redraws: list[Redraw]) -> None:
        for redraw in redraws:
            self._store.cards.finish(info.id, redraw)

    async def _cards_to_compare(self, campaign: Campaign, redraws: list[Redraw]) -> tuple[list[int], set[int]]:
        """Return the ids of the cards to redraw at once, the most important first, and of those that can wait."""
        unfinished = await self._store.cards.unfinished(campaign.id)
        current = [card.id for card in unfinished if not card.message or card.kind is Kind.BOARD]
        current += [card_id for redraw in redraws for card_id in redraw.cards]
        current += sorted([*campaign.open_calls(), *(card.id for card in unfinished)], reverse=True)
        old: set[int] = set()
        for redraw in redraws:
            if redraw.since is not None:
                drawn = await self._drawn_since(campaign, redraw.since, redraw)
                current += drawn[:NEWEST_AT_ONCE]
                old.update(drawn)
            for character in redraw.renamed:
                old.update(await self._store.journal.cards_naming(campaign, character))
            for source in redraw.sources:
                old.update(await self._store.journal.cards_quoting(campaign, source))
        at_once = list(dict.fromkeys(current))[:MOST_AT_ONCE]
        return at_once, old.union(current).difference(at_once)

    async def _drawn_since(self, campaign: Campaign, since: int, redraw: Redraw) -> list[int]:
        """Return the cards that were drawn since an entry, the last one first, and withdraw untrue snapshots."""
        ids = []
        for card in sorted(await self._store.cards.drawn_since(campaign.id, since), key=lambda card: -card.drawn_at):
            if card.kind is not Kind.SNAPSHOT:
                ids.append(card.id)
            elif redraw.withdraws and card.drawn_at < redraw.entry:
                self._store.cards.put(campaign.id, replace(card, kind=Kind.WITHDRAWN))
                ids.append(card.id)
        return ids

    async def _redraw_old_cards(self, info: CampaignInfo, waiting: OldCards) -> None:
        """Redraw cards, newest first, along with any that a later change adds meanwhile."""
        self._old_cards[info.id] = waiting
        try:
            while waiting.ids:
                rest = waiting.last_edit + PACE_SECONDS - now()
                await asyncio.sleep(max(rest, PACE_SECONDS / DRAWINGS_PER_PACE))
                if rest <= 0:  # otherwise play may have used the channel again
                    newest = max(waiting.ids)
                    waiting.ids.remove(newest)
                    await self._redraw(info, newest)
        finally:
            del self._old_cards[info.id]
        self._finish(info, waiting.redraws)
        await self._schedule_retry(info)

    async def _redraw(self, info: CampaignInfo, card_id: int) -> None:
        """Redraw one card. If it cannot be drawn, give up on it, so that it does not hold up the others."""
        try:
            outcome = await self.cards.redraw(info, card_id)
            if outcome is not RedrawResult.DONE and info.id in self._old_cards:
                self._old_cards[info.id].last_edit = now()
        except Refusal:
            raise
        except NotSaved as error:
            log.warning("The state of a card of campaign %s was not saved: %s", info.id, error)
        except Exception:
            log.exception("Card %s of campaign %s could not be drawn", card_id, info.id)
            if card := await self._store.cards.get(info.id, card_id):
                self._store.cards.put(info.id, replace(card, state=State.SETTLED, digest=None))

    async def _schedule_retry(self, info: CampaignInfo) -> None:
        stale = [card for card in await self._store.cards.unfinished(info.id) if card.state is State.STALE]
        if waits := [self.cards.backoff.remaining(card.channel) for card in stale]:
            self._wake_in(max(min(waits), SOONEST_RETRY_SECONDS), info)

    async def _retire(self, info: CampaignInfo, cards: list[PostedCard]) -> None:
        """Take the controls off a deleted campaign's cards, and stop its board."""
        notice, channels = text_card(_("This campaign has been deleted.")), self.cards.channels
        posted = [card for card in cards if card.message]
        for card in sorted(posted, key=lambda card: (card.kind is not Kind.BOARD, -card.id)):
            try:
                async with self.cards.lock(info.id, card.id):
                    if not await channels.edit_by_token(card.message, notice, info.guild):
                        await channels.edit(card.channel, card.message, notice, info.guild)
            except UNDELIVERED as error:
                if getattr(error, "status", None) == 403:
                    return
            if card.kind is Kind.BOARD:
                await channels.unpin(card.channel, card.message)
