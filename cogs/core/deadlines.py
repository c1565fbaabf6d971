"""The timer that sends each deadline's reminder, and acts when the deadline comes."""

import asyncio
import logging

import discord
from msgspec.structs import replace

from cogs.core.delivery.cards import Cards
from cogs.core.ui.i18n import N_
from data.db.database import NotSaved
from data.finishing import at_risk, finish_action
from data.records.cards import Kind, PostedCard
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

    The rolls are committed together with the end of their deadline and the row of their card, so they are made and
    posted exactly once. So is a reminder.
    """

    def __init__(self, cards: Cards, dice: Dice) -> None:
        self._cards = cards
        self._store = cards.store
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
        except (Refusal, NotSaved) as error:
            log.warning("A deadline of campaign %s is postponed (%s).", waiting.campaign, type(error).__name__)
        except Exception:
            log.exception("A deadline of campaign %s failed", waiting.campaign)
        await postpone(self._store.database, waiting, _now() + RETRY_SECONDS)

    async def _handle(self, info: CampaignInfo, call: int) -> None:
        async with self._store.lock(info.id):
            campaign, card = await self._advance(await self._store.load(info), call)
        if card:
            await self._cards.announce(campaign, card)

    async def _advance(self, before: Campaign, call: int) -> tuple[Campaign, PostedCard | None]:
        """Save what the time means for a call. Returns the campaign, and any card that is to be posted."""
        now = _now()
        tx = Transaction(before, self._dice, before.open_calls().get(call))
        deadlines.update(tx, now)  # an erasure or a deleted channel may have closed or paused the call
        after = replace(before, deadlines=tx.campaign.deadlines)
        deadline = after.deadlines.get(call)
        if deadline is None or deadline.wake is None or deadline.wake > now:
            await self._store.set_deadlines(before, after)
            return after, None
        if deadline.due > now:
            after = deadlines.with_deadline(after, call, replace(deadline, remind_at=None))
            reminder = await self._reminder(after, call)
            await self._store.set_deadlines(before, after, reminder)
            return after, reminder
        spared = await at_risk(self._store, before, before.owing(call), call=call, public=True)
        deadlines.expire(tx, call, {character.id for character in spared})
        _entry, card = await finish_action(self._store, tx, ACTION, at=now, post=True)
        return tx.campaign, card

    async def _reminder(self, campaign: Campaign, call: int) -> PostedCard | None:
        """Return the row of a new reminder, which goes where the call's card is."""
        posted = await self._store.cards.get(campaign.id, call)
        channel = posted.channel if posted else campaign.open_calls()[call]
        if channel is None:
            return None
        snowflake = discord.utils.time_snowflake(discord.utils.utcnow()) + call
        return PostedCard(-snowflake, channel, kind=Kind.REMINDER, drawn_at=campaign.entries, call=call)
