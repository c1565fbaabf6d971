"""Making one public message match its drawing: by posting it, by editing it, or by leaving it alone."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from hashlib import blake2b

import discord
from msgspec.structs import replace

from cogs.core.delivery import failures
from cogs.core.delivery.channels import Channels
from cogs.core.delivery.drawing import Drawer, Drawing, owers
from cogs.core.delivery.failures import UNDELIVERED, now
from cogs.core.delivery.responder import ALREADY_ANSWERED, Responder
from cogs.core.ui.card import Card, Panel
from cogs.core.ui.i18n import _, in_language_of
from data.records.cards import Kind, PostedCard, State
from data.store import Store
from rules.model.campaign import Board, Campaign, CampaignInfo

log = logging.getLogger(__name__)

REPEATED_AFTER_SECONDS = 1.0
"""discord.py waits at least this long before it repeats a request that met a server error."""


class RedrawResult(Enum):
    """What came of a redraw."""

    DONE = auto()
    """The card was true already, or a token made it so."""
    SENT = auto()
    """It took a request through the channel."""
    DELAYED = auto()
    """Discord is failing, and it will be tried again."""
    REFUSED = auto()


class Cards:
    """The one writer of public messages. It draws committed state under a lock, so edits cannot land out of order."""

    def __init__(self, channels: Channels, store: Store, drawer: Drawer) -> None:
        self.channels = channels
        self.store = store
        self.drawer = drawer
        self.backoff = failures.Backoff()
        self.wake: Callable[[CampaignInfo], None] = lambda info: None
        """Called when a card has become stale, or has a new message that others link to."""

    def lock(self, campaign: int, card_id: int) -> asyncio.Lock:
        """Return the lock that is held by whoever posts or edits a card."""
        return self.store.lock(("card", campaign, card_id))

    async def post(
        self, campaign: Campaign, posted: PostedCard, drawing: Drawing | None, responder: Responder | None = None
    ) -> RedrawResult:
        """Post a card that was just saved, as an interaction's answer or else in its channel.

        If that fails, its row has it posted later.
        """
        async with self.lock(campaign.id, posted.id):
            if drawing is None:
                self.store.cards.put(campaign.id, replace(posted, state=State.GONE))
                return RedrawResult.DONE
            try:
                if responder:
                    message = await self._answer_with(campaign, posted, drawing.card, responder)
                else:
                    message = await self._post(campaign, posted, drawing.card)
            except UNDELIVERED as error:
                outcome = await self._failed(campaign, posted, drawing, error)
                self.wake(campaign.info)
                if outcome is RedrawResult.REFUSED and failures.error_code(error) not in failures.TROUBLES:
                    raise  # the fault is in the card
                return outcome
            self._record(campaign, replace(posted, message=message), drawing)
            return RedrawResult.SENT

    async def announce(self, campaign: Campaign, posted: PostedCard) -> None:
        """Post a card that the bot has just saved of its own accord."""
        await self.post(campaign, posted, await self.drawer.draw(campaign, posted.id, posted))

    def post_later(self, campaign: Campaign, posted: PostedCard) -> None:
        """Hand over a card that was just saved, and that its sender did not get to post."""
        self.store.cards.put(campaign.id, replace(posted, state=State.STALE))
        self.wake(campaign.info)

    async def redraw(self, info: CampaignInfo, card_id: int, *, news: bool = False) -> RedrawResult:
        """Make a card show all that has happened, editing it only if its drawing differs.

        With `news`, someone is waiting to read it: it is tried even in a failing channel, and posted anew if it is
        gone. So is a call on which someone still has to roll.
        """
        async with self.lock(info.id, card_id):
            campaign, posted = await self.store.campaign(info), await self.store.cards.get(info.id, card_id)
            return await self._redraw(campaign, card_id, posted, news=news)

    async def answer_click(self, info: CampaignInfo, card_id: int, responder: Responder) -> None:
        """Redraw the card that was clicked, by the answer to the click itself where that is possible."""
        lock, message = self.lock(info.id, card_id), responder.interaction.message
        if lock.locked():
            await responder.acknowledge()
        async with lock:
            campaign, posted = await self.store.campaign(info), await self.store.cards.get(info.id, card_id)
            if message and not message.flags.ephemeral:
                posted = await self._adopt(info, card_id, posted, message)
            if posted and message and posted.message == message.id and not _is_current(posted, campaign):
                drawing = await self.drawer.draw(campaign, card_id, posted)
                if drawing and drawing.digest != posted.digest:
                    try:
                        await responder.update(drawing.card)
                        posted = self._record(campaign, posted, drawing)
                    except UNDELIVERED:
                        posted = replace(posted, digest=None)
            await responder.acknowledge()
            await self._redraw(campaign, card_id, posted, news=True)

    async def repost(self, info: CampaignInfo, call: int, responder: Responder, channel: int) -> None:
        """Move a call to the bottom of a channel, and ping those who still have to roll."""
        async with self.lock(info.id, call):
            campaign, old = await self.store.campaign(info), await self.store.cards.get(info.id, call)
            new = PostedCard(call, channel)
            drawing = await self.drawer.draw(campaign, call, new)
            if drawing is None:
                return
            if message := await responder.send(replace(drawing.card, pings=owers(campaign, call)), private=False):
                for later in await self.store.cards.unfinished(info.id):
                    if later.id > call and later.state is State.LIVE:  # it may link to the call
                        self.store.cards.put(info.id, replace(later, state=State.STALE))
                self._move(campaign, old, replace(new, message=message), drawing)

    async def send_snapshot(self, responder: Responder, campaign: Campaign, card: Card) -> None:
        """Answer publicly with a card that will not follow play, and that says so."""
        time = discord.utils.format_dt(responder.interaction.created_at, "f")
        with in_language_of(campaign):
            note = Panel([_("As of {time}. This message will not be updated.", time=time)])
        await self.send_note(responder, campaign, replace(card, panels=[*card.panels, note]))

    async def send_note(self, responder: Responder, campaign: Campaign, card: Card) -> None:
        """Answer publicly with a message that is withdrawn if what led up to it is undone or erased."""
        for message in await responder.send_all(card, private=False):
            self._record_note(campaign, responder.interaction.channel_id or 0, message)
        await self.store.cards.save()  # at once, as no row was saved ahead of it

    async def post_note(self, channel: int, campaign: Campaign, card: Card) -> None:
        """Post such a message through its channel."""
        self._record_note(campaign, channel, await self.channels.post(channel, card, campaign.info.guild))

    async def post_board(self, campaign: Campaign, channel: int) -> int:
        """Post a board in place of any earlier one. Returns its message's id."""
        drawing = await self.drawer.draw_board(campaign, channel)
        message = await self.channels.post(channel, drawing.card, campaign.info.guild)
        card = PostedCard(-message, channel, message, Kind.BOARD, State.LIVE, drawing.digest, campaign.entries)
        await self.store.set_board(campaign.info, Board(channel, message), card=card)
        self.wake(campaign.info)
        return message

    async def remove_board(self, info: CampaignInfo, board: Board) -> bool:
        """Stop keeping a board. Returns False if it has been replaced or removed meanwhile."""
        if removed := await self.store.set_board(info, None, replacing=board):
            self.wake(info)
        return removed

    async def _answer_with(self, campaign: Campaign, posted: PostedCard, card: Card, responder: Responder) -> int:
        started, follows_up = now(), responder.answered
        try:
            message = await responder.send(card, private=False)
        except discord.HTTPException as error:
            if error.status == 400 and error.code != ALREADY_ANSWERED:
                raise
            # The interaction has lapsed, but what it did stands.
            return await self._find_or_post(campaign, posted, card)
        assert message
        if follows_up and now() - started >= REPEATED_AFTER_SECONDS:  # a follow-up takes no nonce
            with suppress(*UNDELIVERED):
                for copy in set(await self._find(campaign, posted, card)) - {message}:
                    await self.channels.message(posted.channel, copy).delete()
        return message

    async def _post(self, campaign: Campaign, posted: PostedCard, card: Card) -> int:
        nonce = blake2b(f"{campaign.id} {posted.id} {posted.message}".encode(), digest_size=12).hexdigest()
        return await self.channels.post(posted.channel, card, campaign.info.guild, nonce)

    async def _find(self, campaign: Campaign, posted: PostedCard, card: Card) -> list[int]:
        """Return the messages in which Discord took a card without saying so."""
        alike = await self.channels.find(posted.channel, card, campaign.info.guild, after=campaign.id)
        return [message for message in alike if not await self.store.cards.find_message(campaign.id, message)]

    async def _find_or_post(self, campaign: Campaign, posted: PostedCard, card: Card) -> int:
        found = await self._find(campaign, posted, card)
        return found[0] if found else await self._post(campaign, posted, card)

    async def _adopt(
        self, info: CampaignInfo, card_id: int, posted: PostedCard | None, clicked: discord.Message
    ) -> PostedCard | None:
        """Take up a clicked message whose id is not known. Returns the row for `card_id`."""
        if (posted and posted.message == clicked.id) or await self.store.cards.find_message(info.id, clicked.id):
            return posted
        if posted is None or not posted.message:
            return PostedCard(card_id, clicked.channel.id, clicked.id, state=State.STALE)
        self._mark_moved(info, clicked.channel.id, clicked.id)  # the call has been posted again since
        return posted

    async def _redraw(self, campaign: Campaign, card_id: int, posted: PostedCard | None, *, news: bool) -> RedrawResult:
        if posted and (posted.state is State.POSTING or _is_current(posted, campaign)):
            return RedrawResult.DONE
        wanted = news or bool(campaign.owing(card_id))
        if not wanted and (posted is None or posted.state is State.GONE):
            return RedrawResult.DONE
        drawing = await self.drawer.draw(campaign, card_id, posted)
        if drawing is None:
            if posted and posted.state > State.LIVE:
                self.store.cards.put(campaign.id, replace(posted, state=State.GONE))
            return RedrawResult.DONE
        posted = posted or PostedCard(card_id, drawing.channel)
        if posted.digest == drawing.digest:
            if not (drawing.live and posted.state is State.LIVE):
                self._record(campaign, posted, drawing)
            return RedrawResult.DONE
        if await self.channels.edit_by_token(posted.message, drawing.card, campaign.info.guild):
            self._record(campaign, posted, drawing)
            return RedrawResult.DONE
        if not news and self.backoff.remaining(posted.channel):
            self.store.cards.put(campaign.id, replace(posted, state=self.backoff.waiting_state(posted.channel)))
            return RedrawResult.DONE
        try:
            if not posted.message:  # an earlier try may have arrived, with an earlier drawing
                posted = replace(posted, message=await self._find_or_post(campaign, posted, drawing.card))
            await self._edit(campaign, posted, drawing, wanted=wanted)
        except UNDELIVERED as error:
            return await self._failed(campaign, posted, drawing, error)
        self.backoff.succeeded(posted.channel)
        return RedrawResult.SENT

    async def _edit(self, campaign: Campaign, posted: PostedCard, drawing: Drawing, *, wanted: bool) -> None:
        try:
            await self.channels.edit(posted.channel, posted.message, drawing.card, campaign.info.guild)
        except discord.HTTPException as error:
            # A new message reopens an archived thread.
            if not wanted or error.code not in (failures.UNKNOWN_MESSAGE, failures.THREAD_ARCHIVED):
                raise
            message = await self._post(campaign, posted, replace(drawing.card, pings=()))
            old = posted if error.code == failures.THREAD_ARCHIVED else None
            self._move(campaign, old, replace(posted, message=message), drawing)
            return
        self._record(campaign, posted, drawing)
        if posted.kind is Kind.BOARD and not drawing.live:
            await self.channels.unpin(posted.channel, posted.message)

    async def _failed(self, campaign: Campaign, posted: PostedCard, drawing: Drawing, error: Exception) -> RedrawResult:
        code, temporary = failures.error_code(error), failures.is_temporary(error)
        log.warning("A card was not delivered to channel %s: %s", posted.channel, code or type(error).__name__)
        if code in (failures.UNKNOWN_CHANNEL, failures.UNKNOWN_MESSAGE):
            state = State.GONE
        elif temporary or code in failures.TROUBLES:
            self.backoff.failed(posted.channel, temporary=temporary)
            state = self.backoff.waiting_state(posted.channel)
        else:  # Discord rejects this drawing, and would again
            state = State.LIVE if drawing.live else State.SETTLED
        self.store.cards.put(campaign.id, replace(posted, state=state, digest=None))
        if posted.kind is Kind.BOARD and drawing.live and campaign.board and code in failures.TROUBLES:
            stopped = replace(campaign.board, trouble=failures.TROUBLES[code])
            await self.store.set_board(campaign.info, stopped, replacing=campaign.board)
        return RedrawResult.DELAYED if temporary else RedrawResult.REFUSED

    def _record(self, campaign: Campaign, posted: PostedCard, drawing: Drawing) -> PostedCard:
        """Save what a message now shows. If play moved on while it was being sent, it is looked at again."""
        state = State.LIVE if drawing.live else State.SETTLED
        if self.drawer.has_changed_since(campaign):
            state = State.STALE
        newly_live = state is State.LIVE and posted.state is not State.LIVE  # boards and screens link to live cards
        posted = replace(posted, state=state, digest=drawing.digest, drawn_at=campaign.entries)
        self.store.cards.put(campaign.id, posted)
        if newly_live or state is State.STALE:
            self.wake(campaign.info)
        return posted

    def _record_note(self, campaign: Campaign, channel: int, message: int) -> None:
        note = PostedCard(-message, channel, message, Kind.SNAPSHOT, State.SETTLED, None, campaign.entries)
        self.store.cards.put(campaign.id, note)

    def _move(self, campaign: Campaign, old: PostedCard | None, new: PostedCard, drawing: Drawing) -> None:
        self._record(campaign, new, drawing)
        if old and old.message and old.state is not State.GONE:
            self._mark_moved(campaign.info, old.channel, old.message)
        self.wake(campaign.info)

    def _mark_moved(self, info: CampaignInfo, channel: int, message: int) -> None:
        self.store.cards.put(info.id, PostedCard(-message, channel, message, Kind.MOVED, State.STALE))


def _is_current(posted: PostedCard, campaign: Campaign) -> bool:
    """Whether an entry's card has been drawn since the campaign's last entry. Other cards also show links."""
    drawn = posted.digest is not None and posted.state in (State.SETTLED, State.LIVE)
    return drawn and posted.kind is Kind.ENTRY and posted.drawn_at >= campaign.entries
