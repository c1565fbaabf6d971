"""/party and /away: who is where, and the board that keeps showing it."""

import discord
from discord import app_commands

from cogs.core.request.context import ActionContext, Context
from cogs.core.request.decorators import Cog, command
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import option
from cogs.core.ui.card import text_card
from cogs.core.ui.i18n import _, in_language_of
from rules.actions import party as parties
from rules.refusal import Refusal

NAMES = option("Names, with commas between.")


class Party(Cog):
    party = app_commands.Group(
        name="party", description="See the party, split it, and move people on and off the bench."
    )

    @command("Show how everyone is doing, what threatens them, and who still has to roll.", group=party)
    async def show(self, ctx: Context) -> None:
        campaign, cards = (await ctx.campaign()).campaign, self.services.cards
        with in_language_of(campaign):
            card = await cards.drawer.party_card(campaign, ctx.channel)
        await cards.send_snapshot(ctx.responder, campaign, card)

    @command(
        "GM: post an overview of the party that updates itself. It replaces any earlier one.",
        group=party,
        menus=[MenuEntry(Place.SESSION, "Post the live board")],
    )
    async def pin(self, ctx: Context) -> None:
        campaign = (await ctx.campaign(gm=True)).campaign
        try:
            posted = await self.services.cards.post_board(campaign, ctx.channel)
        except discord.Forbidden:
            raise Refusal("To keep a board I need View Channel, Send Messages and Embed Links here.") from None
        ctx.saved = True
        try:
            await self.services.channels.message(ctx.channel, posted).pin()
            text = _("The board is posted and pinned. To stop it, delete its message.")
        except discord.Forbidden:
            text = _("The board is posted and updates itself. To pin it too, I need Pin Messages.")
        except discord.HTTPException:
            text = _(
                "The board is posted and updates itself, but Discord did not pin it. The channel may have too many "
                "pins."
            )
        await ctx.send_private(text_card(text))

    @command("GM: give some characters a scene of their own, in this thread or channel.", group=party, gm=True)
    async def split(self, action: ActionContext, who: str = NAMES) -> None:
        parties.split(action.tx, action.who(who), action.ctx.parent)

    @command(
        "GM: bring this channel's group back to the party. In any other channel, bring back every group.",
        group=party,
        gm=True,
    )
    async def rejoin(self, action: ActionContext) -> None:
        groups = action.campaign.groups
        if not groups:
            raise Refusal("The party is not split. /party split gives a group a scene of its own.")
        parties.rejoin(action.tx, [group for group in groups if group.channel == action.ctx.channel] or groups)

    @command(
        "GM: put characters on the bench, out of play for now. The scene ends for them.",
        group=party,
        gm=True,
        menus=[MenuEntry(Place.CHARACTERS, "Send someone to the bench", "who")],
    )
    async def bench(self, action: ActionContext, who: str = NAMES) -> None:
        leaving = action.who(who)
        await action.settle_owed(character for character in leaving if character.scene is not None)
        parties.bench(action.tx, leaving)

    @command(
        "GM: bring characters into this channel's scene.",
        group=party,
        gm=True,
        menus=[
            MenuEntry(
                Place.CHARACTERS,
                "Bring someone into the scene",
                "who",
                offered=lambda campaign, character: character.scene is None,
            )
        ],
    )
    async def unbench(self, action: ActionContext, who: str = NAMES) -> None:
        arriving = action.who(who)
        parties.join(action.tx, action.scene(), arriving)

    @command(
        "Mark yourself as away, so that nobody asks your characters to roll. Use it again when you are back.",
        menus=[
            MenuEntry(Place.CHARACTERS, "Mark a player as away, or back", "character"),
            MenuEntry(
                Place.SHEET, "I am away", values={"back": False}, offered=lambda campaign, character: not character.away
            ),
            MenuEntry(
                Place.SHEET, "I am back", values={"back": True}, offered=lambda campaign, character: character.away
            ),
        ],
    )
    async def away(
        self,
        action: ActionContext,
        character: str | None = option("GM only: name a character to mark their player as away, or back."),
        back: bool | None = option("True means back, and False means away. Leave empty to switch between the two."),
    ) -> None:
        action.works_while_blind = True
        campaign, named = action.campaign, action.character(character)
        owner = campaign.owner_of(named.id)
        # A GM may hold many characters, each for someone else.
        held = owner is None or (action.gm and character and owner in {action.ctx.person, *campaign.info.gms})
        theirs = [named] if held else campaign.owned_by(owner or 0)
        parties.set_away(action.tx, theirs, away=not (named.away if back is None else back))
