"""/party: who is where, and the board that keeps showing it."""

import discord
from discord import app_commands

from cogs.kit.card import note
from cogs.kit.commands import Cog, command
from cogs.kit.party_card import party_lines
from cogs.kit.text import plain
from cogs.kit.visit import Visit
from rules import party as parties
from rules.campaign import PARTY, Board
from rules.refusal import Refusal

NAMES = {"who": "Names, with commas between."}


class Party(Cog):
    party = app_commands.Group(
        name="party", description="See the party, split it, and move people on and off the bench."
    )

    @command("Show everyone's state, the auras, and who still owes a roll.", group=party)
    async def show(self, visit: Visit) -> None:
        look = await visit.look()
        lines = party_lines(look.campaign, look.voice, look.open_to_table)
        await visit.reply.send(
            note(*lines, title=plain(look.campaign.charter.name), colour=look.voice.colour), private=False
        )

    @command("GM: post a board here that keeps itself current. It replaces any earlier one.", group=party)
    async def pin(self, visit: Visit) -> None:
        campaign = (await visit.look(gm=True)).campaign
        try:
            posted = await self.road.channels.post(visit.channel, self.road.boards.card(campaign, visit.channel))
        except discord.Forbidden:
            raise Refusal("To keep a board I need View Channel, Send Messages and Embed Links here.") from None
        await visit.store.set_board(campaign.charter, Board(visit.channel, posted))
        visit.saved = True
        self.road.boards.touch(await visit.store.campaign(campaign.charter))
        try:
            await self.road.channels.message(visit.channel, posted).pin()
            await visit.show(note("The board is posted and pinned. To stop it, delete its message."))
        except discord.HTTPException:
            await visit.show(note("The board is posted and stays current. To pin it too, I need Pin Messages."))
        await self.road.boards.retire(campaign.board)

    @command(
        "GM: give some characters a scene of their own, in this thread or channel.",
        group=party,
        options=NAMES,
    )
    async def split(self, visit: Visit, who: str) -> None:
        async with visit.act(gm=True) as act:
            parties.split(act.table, act.who(who), visit.parent)

    @command("GM: return this channel's group to the party. Anywhere else, return every group.", group=party)
    async def rejoin(self, visit: Visit) -> None:
        async with visit.act(gm=True) as act:
            groups = [scene for scene in act.campaign.scenes.values() if scene.id != PARTY]
            if not groups:
                raise Refusal("The party is not split. /party split gives a group a scene of its own.")
            parties.rejoin(act.table, [group for group in groups if group.channel == visit.channel] or groups)

    @command("GM: take characters out of play for now. The scene ends for them.", group=party, options=NAMES)
    async def bench(self, visit: Visit, who: str) -> None:
        async with visit.act(gm=True) as act:
            parties.bench(act.table, act.who(who))

    @command("GM: bring characters into this channel's scene.", group=party, options=NAMES)
    async def unbench(self, visit: Visit, who: str) -> None:
        async with visit.act(gm=True) as act:
            arriving = act.who(who)
            parties.join(act.table, act.scene(), arriving)
