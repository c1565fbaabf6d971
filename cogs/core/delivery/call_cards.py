"""The one writer of each call's card. It draws committed state, so edits cannot land out of order."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress

import discord
from msgspec.structs import replace

from cogs.core.delivery.channels import Channels
from cogs.core.delivery.responder import UNDELIVERED, Responder
from cogs.core.ui.card import Card, text_card
from cogs.core.ui.entry_card import entry_card
from cogs.core.ui.renderer import Game
from data.store import Store
from rules.model.campaign import Campaign, CampaignInfo
from rules.model.journal import Viewer
from rules.model.transaction import Transaction

log = logging.getLogger(__name__)
POST_INSTEAD = (10008, 50083)
"""Discord's codes for a message that is gone, and for an archived thread, which a new message reopens."""


class CallCards:
    def __init__(self, channels: Channels, store: Store, games: Mapping[str, Game]) -> None:
        self.channels = channels
        self.store = store
        self._games = games
        self._queued: set[tuple[int, int]] = set()

    def writing(self, campaign: int, call: int) -> asyncio.Lock:
        """Held by whoever sends or edits this card."""
        return self.store.lock(("card", campaign, call))

    async def redraw(
        self,
        info: CampaignInfo,
        call: int,
        click: tuple[Responder, discord.Message] | None = None,
        *,
        news: bool = True,
    ) -> bool:
        """Bring a card up to date. False if Discord would not take it.

        A click that finds the writer free is answered with the edit itself. A card whose message is gone is posted
        anew, if it has `news` or someone still has to roll on it.
        """
        lock, key = self.writing(info.id, call), (info.id, call)
        if click and (lock.locked() or key in self._queued):
            await click[0].acknowledge()
        if key in self._queued:
            return True  # the redraw that is waiting will show this change too
        self._queued.add(key)
        async with lock:
            self._queued.discard(key)
            campaign, place = await self.store.campaign(info), await self.store.card(info.id, call)
            wanted = news or bool(campaign.owing(call))
            card, channel = await self._draw(campaign, call) if place or click or wanted else (None, None)
            if card and click and (place is None or place[1] == click[1].id):
                with suppress(*UNDELIVERED):
                    await click[0].update(card)
                    return True
                place = (click[1].channel.id, click[1].id)
            elif click:
                await click[0].acknowledge()
            try:
                if card and channel and not (place and await self._edit(place, card)) and wanted:
                    await self.store.set_card(campaign.id, call, channel, await self.channels.post(channel, card))
            except UNDELIVERED as error:
                log.warning("A card could not be updated in channel %s: %s", channel, type(error).__name__)
                return False
            return True

    async def repost(self, info: CampaignInfo, call: int, responder: Responder, channel: int) -> None:
        """Move a card to the bottom of its channel, with a reminder to those who owe."""
        async with self.writing(info.id, call):
            campaign = await self.store.campaign(info)
            card, _ = await self._draw(campaign, call)
            old = await self.store.card(info.id, call)
            if card and (message := await responder.send(replace(card, pings=owers(campaign, call)), private=False)):
                await self.store.set_card(info.id, call, channel, message)
                if old:
                    with suppress(*UNDELIVERED):
                        await self._edit(old, text_card(f"Call #{call} has moved to a newer card."))

    async def _draw(self, campaign: Campaign, call: int) -> tuple[Card | None, int | None]:
        entries = await self.store.journal.call(campaign, call)
        if not entries:
            return None, None
        channel, renderer = entries[0].channel, self._games[campaign.ruleset.key].renderer
        return entry_card(campaign, renderer, entries, Viewer(channel)), channel

    async def _edit(self, place: tuple[int, int], card: Card) -> bool:
        """False if it takes a new message."""
        try:
            await self.channels.edit(*place, card)
        except discord.HTTPException as error:
            if error.code not in POST_INSTEAD:
                raise
            return False
        return True


async def outdated(store: Store, tx: Transaction) -> set[int]:
    """The cards that an action has made wrong: in a target or a name, or in a button whose turn or pause is over."""
    before, after = tx.before, tx.campaign
    cards = set(before.pauses.values()) - set(after.pauses.values())
    scenes: set[int | None] = set()
    for entity in tx.changed.values():
        old, new = before.characters.get(entity.id), after.characters.get(entity.id)
        if new and new.owed:
            cards.update(owed.call for owed in new.owed)
        if entity.id in before.scenes:
            scenes.add(entity.id)
        elif (left := old.scene if old else None) != (joined := new.scene if new else None):
            scenes |= {left, joined}
    if before.setup is not after.setup:
        cards.update(owed.call for character in after.characters.values() for owed in character.owed)
    for scene in (before.scenes[i] for i in scenes if i in before.scenes):
        since = min(scene.turn_entry, after.scenes.get(scene.id, scene).turn_entry)
        cards.add(await store.journal.latest_card(after, scene.channel, since) or 0)
    return cards - {0}


def owers(campaign: Campaign, call: int) -> list[int]:
    """The people who owe a roll on a call."""
    return list(dict.fromkeys(filter(None, (campaign.owner_of(c.id) for c in campaign.owing(call)))))
