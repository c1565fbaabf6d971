"""Posting public cards, and making one match its drawing again."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

import discord
from msgspec.structs import replace

from cogs.core.delivery import failures
from cogs.core.delivery.channels import Channels
from cogs.core.delivery.drawing import Drawer, Drawing
from cogs.core.delivery.responder import UNDELIVERED, Responder
from cogs.core.ui.card import Card, Panel
from cogs.core.ui.i18n import _, in_language_of
from data.records.cards import Kind, PostedCard, State
from data.store import Store
from rules.model.campaign import Board, Campaign, CampaignInfo

log = logging.getLogger(__name__)


class Outcome(Enum):
    """What came of a redraw."""

    UNCHANGED = auto()
    SENT = auto()
    FAILED = auto()


class Cards:
    """The one writer of public messages. It draws committed state under a lock, so edits cannot land out of order."""

    def __init__(self, channels: Channels, store: Store, drawer: Drawer) -> None:
        self.channels = channels
        self.store = store
        self.drawer = drawer
        self.backoff = failures.Backoff()
        self.on_moved: Callable[[CampaignInfo], None] = lambda info: None
        """Called when a call or the board has a new message, which outdates the old one and any link to it."""

    def lock(self, campaign: int, card_id: int) -> asyncio.Lock:
        """Return the lock that is held by whoever posts or edits a card."""
        return self.store.lock(("card", campaign, card_id))

    async def redraw(self, info: CampaignInfo, card_id: int, entry: int, *, news: bool = False) -> Outcome:
        """Make a card show all that happened up to `entry`, editing it only if its drawing differs.

        With `news`, someone is waiting to read it: it is tried even in a failing channel, and posted anew if it is
        gone. So is a call on which someone still has to roll.
        """
        async with self.lock(info.id, card_id):
            campaign, posted = await self.store.campaign(info), await self.store.cards.get(info.id, card_id)
            return await self._redraw(campaign, card_id, posted, entry, news=news)

    async def answer_click(self, info: CampaignInfo, card_id: int, entry: int, responder: Responder) -> Outcome:
        """Redraw the card that was clicked, by the answer to the click itself where that is possible."""
        lock, message = self.lock(info.id, card_id), responder.interaction.message
        if lock.locked():
            await responder.acknowledge()
        async with lock:
            campaign, posted = await self.store.campaign(info), await self.store.cards.get(info.id, card_id)
            if message and not message.flags.ephemeral:
                posted = await self._adopt(info, card_id, posted, message)
            if posted and message and posted.message == message.id and not _shows(posted, entry):
                drawing = await self.drawer.draw(campaign, card_id, posted)
                if drawing and drawing.digest != posted.digest:
                    with suppress(*UNDELIVERED):
                        await responder.update(drawing.card)
                        self.store.cards.put(info.id, drawing.posted_as(card_id, posted.channel, posted.message))
                        return Outcome.SENT
                    posted = replace(posted, digest=None)
            await responder.acknowledge()
            return await self._redraw(campaign, card_id, posted, entry, news=True)

    async def repost(self, info: CampaignInfo, call: int, responder: Responder, channel: int) -> None:
        """Move a call to the bottom of a channel, and ping those who still have to roll."""
        async with self.lock(info.id, call):
            campaign, old = await self.store.campaign(info), await self.store.cards.get(info.id, call)
            drawing = await self.drawer.draw(campaign, call, None)
            if drawing is None:
                return
            card = replace(drawing.card, pings=owers(campaign, call))
            if message := await responder.send(card, private=False):
                await self._replace(info, old, drawing.posted_as(call, channel, message))

    async def send_snapshot(self, responder: Responder, campaign: Campaign, card: Card) -> None:
        """Answer publicly with a card that will not follow play, and that says so."""
        time = discord.utils.format_dt(responder.interaction.created_at, "f")
        with in_language_of(campaign):
            note = Panel([_("As it stood on {time}. This message does not follow play.", time=time)])
        await self.send_note(responder, campaign, replace(card, panels=[*card.panels, note]))

    async def send_note(self, responder: Responder, campaign: Campaign, card: Card) -> None:
        """Answer publicly with a message that is withdrawn if what led up to it is undone or erased."""
        for message in await responder.send_all(card, private=False):
            self.record_note(campaign, responder.interaction.channel_id or 0, message)

    def record_note(self, campaign: Campaign, channel: int, message: int) -> None:
        note = PostedCard(-message, channel, message, Kind.SNAPSHOT, State.SETTLED, None, campaign.entries)
        self.store.cards.put(campaign.id, note)

    async def post_board(self, campaign: Campaign, channel: int) -> int:
        """Post a board in place of any earlier one. Returns its message's id."""
        drawing = await self.drawer.draw_board(campaign, channel)
        message = await self.channels.post(channel, drawing.card)
        card = drawing.posted_as(-message, channel, message)
        await self.store.set_board(campaign.info, Board(channel, message), card=card)
        self.on_moved(campaign.info)
        return message

    async def remove_board(self, info: CampaignInfo, board: Board) -> bool:
        """Stop keeping a board. Returns False if it has been replaced or removed meanwhile."""
        if removed := await self.store.set_board(info, None, replacing=board):
            self.on_moved(info)
        return removed

    async def _adopt(
        self, info: CampaignInfo, card_id: int, posted: PostedCard | None, clicked: discord.Message
    ) -> PostedCard | None:
        """Take up a clicked message whose id a kill kept from being saved. Returns the row for `card_id`."""
        if (posted and posted.message == clicked.id) or await self.store.cards.find_message(info.id, clicked.id):
            return posted
        if posted:  # the call has been posted again since
            self._mark_moved(info, clicked.channel.id, clicked.id)
        return posted or PostedCard(card_id, clicked.channel.id, clicked.id, Kind.SCENE, State.STALE, None, 0)

    async def _redraw(
        self, campaign: Campaign, card_id: int, posted: PostedCard | None, entry: int, *, news: bool
    ) -> Outcome:
        wanted = news or bool(campaign.owing(card_id))
        if posted and posted.state is State.GONE:
            posted = None
        if _shows(posted, entry) if posted else not wanted:
            return Outcome.UNCHANGED
        drawing = await self.drawer.draw(campaign, card_id, posted)
        if drawing is None:
            return Outcome.UNCHANGED
        if posted and posted.digest == drawing.digest:
            self.store.cards.put(campaign.id, drawing.posted_as(card_id, posted.channel, posted.message))
            return Outcome.UNCHANGED
        channel = posted.channel if posted else drawing.channel
        if not news and self.backoff.remaining(channel):
            if posted:
                self.store.cards.put(campaign.id, replace(posted, state=self.backoff.waiting_state(channel)))
            return Outcome.UNCHANGED
        try:
            await self._send(campaign, card_id, posted, drawing, wanted=wanted)
        except UNDELIVERED as error:
            await self._failed(campaign, channel, posted, drawing, error)
            return Outcome.FAILED
        self.backoff.succeeded(channel)
        return Outcome.SENT

    async def _send(
        self, campaign: Campaign, card_id: int, posted: PostedCard | None, drawing: Drawing, *, wanted: bool
    ) -> None:
        channel = posted.channel if posted else drawing.channel
        if posted:
            try:
                await self.channels.edit(channel, posted.message, drawing.card)
            except discord.HTTPException as error:
                # A new message reopens an archived thread.
                if not wanted or error.code not in (failures.UNKNOWN_MESSAGE, failures.THREAD_ARCHIVED):
                    raise
                posted = posted if error.code == failures.THREAD_ARCHIVED else None
            else:
                self.store.cards.put(campaign.id, drawing.posted_as(card_id, channel, posted.message))
                if drawing.kind is Kind.BOARD and not drawing.live:
                    await self.channels.unpin(channel, posted.message)
                return
        message = await self.channels.post(channel, replace(drawing.card, pings=()), campaign.info.guild)
        await self._replace(campaign.info, posted, drawing.posted_as(card_id, channel, message))

    async def _failed(
        self, campaign: Campaign, channel: int, posted: PostedCard | None, drawing: Drawing, error: Exception
    ) -> None:
        code, temporary = failures.error_code(error), failures.is_temporary(error)
        log.warning("A card could not be updated in channel %s: %s", channel, code or type(error).__name__)
        if code in (failures.UNKNOWN_CHANNEL, failures.UNKNOWN_MESSAGE):
            state = State.GONE
        elif temporary or code in failures.TROUBLES:
            self.backoff.failed(channel, temporary=temporary)
            state = self.backoff.waiting_state(channel)
        else:  # Discord rejects this drawing, and would again
            state = State.LIVE if drawing.live else State.SETTLED
        if posted:
            self.store.cards.put(campaign.id, replace(posted, state=state, digest=None))
        if drawing.kind is Kind.BOARD and drawing.live and campaign.board and code in failures.TROUBLES:
            stopped = replace(campaign.board, trouble=failures.TROUBLES[code])
            await self.store.set_board(campaign.info, stopped, replacing=campaign.board)

    async def _replace(self, info: CampaignInfo, old: PostedCard | None, new: PostedCard) -> None:
        self.store.cards.put(info.id, new)
        if old and old.state is not State.GONE:
            self._mark_moved(info, old.channel, old.message)
        self.on_moved(info)
        await self.store.cards.save()

    def _mark_moved(self, info: CampaignInfo, channel: int, message: int) -> None:
        self.store.cards.put(info.id, PostedCard(-message, channel, message, Kind.MOVED, State.STALE, None, 0))


def owers(campaign: Campaign, call: int) -> list[int]:
    """Return the people who still have to roll on a call."""
    return list(dict.fromkeys(filter(None, (campaign.owner_of(c.id) for c in campaign.owing(call)))))


def _shows(posted: PostedCard, entry: int) -> bool:
    """Whether a card has been drawn since an entry was saved."""
    return posted.drawn_at >= entry and posted.digest is not None and posted.state <= State.LIVE
