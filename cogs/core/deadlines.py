"""The timer that sends each deadline's reminder, and acts when the deadline comes."""

import asyncio
import logging

import discord
from msgspec.structs import replace

from cogs.core.delivery import failures
from cogs.core.delivery.cards import owers
from cogs.core.delivery.gm_pings import first_call, gms_to_ping
from cogs.core.delivery.redraws import Redraws
from cogs.core.delivery.responder import UNDELIVERED
from cogs.core.ui.card import text_card
from cogs.core.ui.entry_card import deadline_text
from cogs.core.ui.i18n import N_, _, in_language_of
from cogs.core.ui.party_card import card_link
from data.db.database import NotSaved
from data.finishing import at_risk, finish_action
from data.records.deadlines import Waiting, earliest, postpone
from rules.actions import deadlines
from rules.dice.base import Dice
from rules.model.campaign import Campaign, CampaignInfo
from rules.model.transaction import Transaction
from rules.refusal import Refusal

log = logging.getLogger(__name__)

ACTION = N_("a deadline")
"""What the journal calls the bot's own action."""
PACE_SECONDS = 0.25
"""The wait between calls. Each takes about three requests, of the 50 a second that Discord allows the whole bot."""
RETRY_SECONDS = 60
LONGEST_SLEEP_SECONDS = 3600
"""The event loop's clock stands still while the machine sleeps, so the real one is read at least this often."""


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Deadlines:
    """Keeps one timer, for the earliest deadline of all campaigns. It has a task only while one is due.

    The rolls are committed together with the mark that their deadline has passed, so they are made exactly once.
    That mark is deleted only after their card is posted, so a restart posts a card that a kill held back.
    """

    def __init__(self, redraws: Redraws, dice: Dice) -> None:
        self._redraws = redraws
        self._cards = redraws.cards
        self._store = redraws.cards.store
        self._dice = dice
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._woken = self._closed = False

    async def resume(self) -> None:
        self.wake()

    def wake(self) -> None:
        """Look for the earliest deadline again, as after one has changed."""
        self._woken = True
        if self._task is None and not self._closed:
            self._task = asyncio.create_task(self._run())

    def close(self) -> None:
        """Stop. The next start takes up what is left."""
        self._closed = True
        if self._timer:
            self._timer.cancel()
        if self._task:
            self._task.cancel()

    async def _run(self) -> None:
        delay: int | None = RETRY_SECONDS
        try:
            while self._woken:
                self._woken = False
                while (waiting := await earliest(self._store.database)) and waiting.wake <= _now():
                    await self._attempt(waiting)
                    await asyncio.sleep(PACE_SECONDS)
            delay = min(waiting.wake - _now(), LONGEST_SLEEP_SECONDS) if waiting else None
        except NotSaved as error:
            log.warning("Deadlines wait, because the database refused a write: %s", error)
        except Exception:
            log.exception("The deadlines could not be read")
        finally:
            self._task = None
        if self._timer:
            self._timer.cancel()
        self._timer = None if delay is None else asyncio.get_running_loop().call_later(delay, self.wake)

    async def _attempt(self, waiting: Waiting) -> None:
        """Handle one call. If that fails, it is tried again later, and holds up no other."""
        try:
            if info := (await self._store.server(waiting.guild)).campaigns.get(waiting.campaign):
                await self._handle(info, waiting.call)
                return
        except (Refusal, NotSaved, *UNDELIVERED) as error:
            log.warning("A deadline of campaign %s is postponed (%s).", waiting.campaign, type(error).__name__)
        except Exception:
            log.exception("A deadline of campaign %s failed", waiting.campaign)
        await postpone(self._store.database, waiting, _now() + RETRY_SECONDS)

    async def _handle(self, info: CampaignInfo, call: int) -> None:
        campaign, remind = await self._advance(info, call)
        deadline = campaign.deadlines.get(call)
        try:
            if remind:
                await self._remind(campaign, call)
            elif deadline and deadline.passed_in:
                with self._redraws.publishing(info, deadline.passed_in):
                    self._redraws.wake(info)
                    await self._announce(info, call, deadline.passed_in)
        except UNDELIVERED as error:
            if failures.is_temporary(error):
                raise
            log.warning("A deadline of campaign %s could not be posted: %s", info.id, failures.error_code(error))
        if deadline and deadline.passed_in:
            async with self._store.lock(info.id):
                campaign = await self._store.load(info)
                if campaign.deadlines.get(call) == deadline:
                    await self._store.set_deadlines(campaign, deadlines.with_deadline(campaign, call, None))

    async def _advance(self, info: CampaignInfo, call: int) -> tuple[Campaign, bool]:
        """Save what the time means for a call. Returns the campaign, and whether to send the reminder."""
        async with self._store.lock(info.id):
            before, now = await self._store.load(info), _now()
            tx = Transaction(before, self._dice, before.open_calls().get(call))
            deadlines.update(tx, now)  # an erasure or a deleted channel may have closed or paused the call
            after = replace(before, deadlines=tx.campaign.deadlines)
            deadline = after.deadlines.get(call)
            remind = False
            if deadline and not deadline.passed_in and deadline.wake and deadline.wake <= now:
                if deadline.due <= now:
                    spared = await at_risk(self._store, before, before.owing(call), call=call)
                    deadlines.expire(tx, call, {character.id for character in spared})
                    await finish_action(self._store, tx, ACTION, at=now)
                    return tx.campaign, False
                after, remind = deadlines.with_deadline(after, call, replace(deadline, remind_at=None)), True
            await self._store.set_deadlines(before, after)
            return after, remind

    async def _remind(self, campaign: Campaign, call: int) -> None:
        posted = await self._store.cards.get(campaign.id, call)
        if channel := posted.channel if posted else campaign.open_calls()[call]:
            link = card_link(await self._store.cards.with_urls(campaign), call)
            with in_language_of(campaign):
                card = text_card(_("You still owe a roll on {card}.", card=link), deadline_text(campaign, call))
            card.pings = owers(campaign, call)
            message = await self._cards.channels.post(channel, card, campaign.info.guild)
            self._cards.record_note(campaign, channel, message)

    async def _announce(self, info: CampaignInfo, call: int, entry: int) -> None:
        """Post the card of the entry in which a deadline passed, and ping the GM with it."""
        async with self._cards.lock(info.id, entry):
            campaign = await self._store.campaign(info)
            drawing = await self._cards.drawer.draw(campaign, entry, None)
            if drawing and not await self._store.cards.get(info.id, entry):
                gms = gms_to_ping(campaign, await first_call(self._store.journal, campaign, call))
                card = replace(drawing.card, pings=list(dict.fromkeys([*gms, *drawing.card.pings])))
                message = await self._cards.channels.post(drawing.channel, card, info.guild)
                self._store.cards.put(info.id, drawing.posted_as(entry, drawing.channel, message))
                await self._store.cards.save()
