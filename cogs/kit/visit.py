"""One interaction, as a handler sees it. `Visit.act` is the road that every action takes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

import discord
from msgspec.structs import replace

from cogs.kit.act import Act
from cogs.kit.announce import Announcement
from cogs.kit.caller import Caller
from cogs.kit.card import Card
from cogs.kit.look import Look
from cogs.kit.reply import Reply
from rules import calls, party
from rules import charter as charters
from rules.campaign import Campaign, Charter
from rules.journal import Entry
from rules.names import tidy
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.table import Table

if TYPE_CHECKING:
    from cogs.kit.road import Road


class Visit(Caller):
    def __init__(self, road: "Road", interaction: discord.Interaction, action: str) -> None:
        super().__init__(road.store, interaction)
        self.road = road
        self.action = action
        self.reply = Reply(interaction, road.commands)
        self.seen: Look | None = None
        self.saved = False

    async def look(self, *, gm: bool = False, charter: Charter | None = None) -> Look:
        """This channel's campaign, to read."""
        campaign = await self.store.campaign(charter or await self.charter())
        self.seen = Look(self, campaign, self.road.games[campaign.ruleset.key])
        if gm:
            self.seen.require_gm()
        return self.seen

    async def show(self, card: Card) -> None:
        """Answer the caller alone."""
        await self.reply.send(card, private=True)

    @asynccontextmanager
    async def act(
        self,
        *,
        gm: bool = False,
        reason: str | None = None,
        secret: bool = False,
        card: int | None = None,
        charter: Charter | None = None,
    ) -> AsyncIterator[Act]:
        """Find the campaign, check the right to act, load, let the handler run its rule, save, and answer.

        `card` is the entry whose card was clicked. An exception in the handler leaves everything as it was.
        """
        charter = charter or await self.charter()
        async with self.store.lock(charter.id):
            act = self._sit_down(await self.store.load(charter))
            if gm:
                act.require_gm()
            act.table.secret = secret
            yield act
            entry = await self._save(act, reason)
        self.road.boards.touch(act.campaign)
        await Announcement(act, entry, self.reply, self.road.cards, card).make()

    @asynccontextmanager
    async def found(self, ruleset: Ruleset, name: str, *, entries: int = 0) -> AsyncIterator[Act]:
        """The same road, for the action that makes a campaign in this channel. An import goes on from `entries`."""
        async with self.store.lock(("founding", self.guild)):
            await self.require_free_channel()
            others = (await self.server()).charters.values()
            campaign = charters.draft(
                others, ruleset, name, campaign_id=self.interaction.id, guild=self.guild, founder=self.person
            )
            act = self._sit_down(replace(campaign, entries=entries))
            charters.found(act.table, self.parent)
            act.gm = True
            yield act
            entry = await self._save(act, None)
        await Announcement(act, entry, self.reply, self.road.cards, None).make()

    def _sit_down(self, campaign: Campaign) -> Act:
        table = Table(campaign, self.road.dice, self.channel)
        self.seen = act = Act(self, table, self.road.games[campaign.ruleset.key])
        return act

    async def _save(self, act: Act, reason: str | None) -> Entry:
        table = act.table
        if not table.facts and not table.changed:
            raise Refusal("That would change nothing, so nothing was done.")
        calls.roll_automatic(table)
        party.close_empty_groups(table)
        act.confirm_unseen_call()
        entry = table.entry(
            self.action,
            at=int(self.interaction.created_at.timestamp()),
            interaction=self.interaction.id,
            actor=None if act.anonymous else self.person,
            reason=tidy(reason) or None if reason else None,
        )
        await self.store.save(table, entry)
        self.saved = True
        return entry
