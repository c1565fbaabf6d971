"""The one writer of each call's card. It draws committed state, so edits cannot land out of order."""

import asyncio
import logging
from collections.abc import Mapping

import discord
from msgspec.structs import replace

from cogs.kit.card import Card, note
from cogs.kit.channels import Channels
from cogs.kit.entry_card import entry_card
from cogs.kit.reply import UNDELIVERED, Reply
from cogs.kit.voice import Game
from data.store import Store
from rules.campaign import Campaign, Charter
from rules.journal import Viewer

log = logging.getLogger(__name__)
UNKNOWN_MESSAGE = 10008


class CallCards:
    def __init__(self, channels: Channels, store: Store, games: Mapping[str, Game]) -> None:
        self.channels = channels
        self._store = store
        self._games = games
        self._queued: set[tuple[int, int]] = set()

    def writing(self, campaign: int, call: int) -> asyncio.Lock:
        """Held by whoever sends or edits this card."""
        return self._store.lock(("card", campaign, call))

    async def redraw(
        self, charter: Charter, call: int, click: tuple[Reply, discord.Message] | None = None, *, news: bool = True
    ) -> None:
        """Bring a card up to date. A click that finds the writer free is answered with the edit itself.

        A card whose message is gone is posted anew, if it has `news` or someone still has to roll on it.
        """
        lock, key = self.writing(charter.id, call), (charter.id, call)
        if click and (lock.locked() or key in self._queued):
            await click[0].acknowledge()
        if key in self._queued:
            return  # the redraw that is waiting will show this change too
        self._queued.add(key)
        async with lock:
            self._queued.discard(key)
            campaign, place = await self._store.campaign(charter), await self._store.card(charter.id, call)
            if not (place or click or news or campaign.owing(call)):
                return
            card, channel = await self._draw(campaign, call)
            if card and click and (place is None or place[1] == click[1].id):
                try:
                    await click[0].update(card)
                    return
                except UNDELIVERED:
                    place = (click[1].channel.id, click[1].id)
            elif click:
                await click[0].acknowledge()
            if card and channel and not (place and await self._edit(place, card)) and (news or campaign.owing(call)):
                await self._post_anew(campaign.id, call, card, channel)

    async def repost(self, charter: Charter, call: int, reply: Reply, channel: int) -> None:
        """Move a card to the bottom of its channel, with a reminder to those who owe."""
        async with self.writing(charter.id, call):
            campaign = await self._store.campaign(charter)
            card, _ = await self._draw(campaign, call)
            old = await self._store.card(charter.id, call)
            if card and (
                message := await reply.send(replace(card, pings=owers(campaign, call)), private=False, keep=True)
            ):
                await self._store.set_card(charter.id, call, channel, message)
                if old:
                    await self._edit(old, note(f"Call #{call} has moved further down."))

    async def _draw(self, campaign: Campaign, call: int) -> tuple[Card | None, int | None]:
        entries = await self._store.journal.call(campaign, call)
        if not entries:
            return None, None
        channel, voice = entries[0].channel, self._games[campaign.ruleset.key].voice
        return entry_card(campaign, voice, entries, Viewer(channel)), channel

    async def _post_anew(self, campaign: int, call: int, card: Card, channel: int) -> None:
        try:
            await self._store.set_card(campaign, call, channel, await self.channels.post(channel, card))
        except UNDELIVERED as error:
            log.warning("A call's card could not be posted in channel %s: %s", channel, type(error).__name__)

    async def _edit(self, place: tuple[int, int], card: Card) -> bool:
        """False if the message is gone."""
        try:
            await self.channels.edit(*place, card)
        except UNDELIVERED as error:
            if getattr(error, "code", None) == UNKNOWN_MESSAGE:
                return False
            log.warning("A call's card could not be edited in channel %s: %s", place[0], type(error).__name__)
        return True


def owers(campaign: Campaign, call: int) -> list[int]:
    """The people who owe a roll on a call."""
    return list(dict.fromkeys(filter(None, (campaign.owner_of(c.id) for c in campaign.owing(call)))))
