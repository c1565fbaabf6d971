"""/character and /sheet."""

from collections import Counter

import discord
from discord import app_commands

from cogs.common.characters import importing
from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command, control
from cogs.core.request.options import Name, User
from cogs.core.ui.card import Button, control_id, text_card
from cogs.core.ui.markdown import bold
from cogs.core.ui.party_card import sheet_card
from rules.actions import roster
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience
from rules.parsing.names import normalize


class Characters(Cog):
    character = app_commands.Group(name="character", description="List, choose, rename, give and delete characters.")

    @command("List the campaign's characters, and whose they are.", group=character, name="list")
    async def list_(self, ctx: Context) -> None:
        campaign = (await ctx.campaign()).campaign
        held = Counter(map(campaign.owner_of, campaign.characters))
        defaults = [campaign.active_for(person) for person, count in held.items() if person and count > 1]
        lines = [
            _listing(campaign, c, defaults)
            for c in sorted(campaign.characters.values(), key=lambda c: normalize(c.name))
        ]
        await ctx.send_private(
            text_card(*lines or [f"None yet. Make one with /{campaign.ruleset.key} create."], title="Characters")
        )

    @command(
        "Choose which of your characters is meant when you name none.",
        group=character,
        describe={"character": "One of yours."},
    )
    async def use(self, ctx: Context, character: str) -> None:
        async with ctx.transaction() as action:
            action.publish.private = True
            roster.choose(action.tx, action.character(character), ctx.person)

    @command("Rename a character.", group=character, describe={"name": "The new name."})
    async def rename(self, ctx: Context, name: Name, character: str | None = None) -> None:
        async with ctx.transaction() as action:
            roster.rename(action.tx, action.character(character), name)

    @command("Give a character to another player.", group=character, describe={"player": "Who gets the character."})
    async def give(self, ctx: Context, player: User, character: str | None = None) -> None:
        async with ctx.transaction() as action:
            roster.give(action.tx, action.character(character), action.as_owner(player))

    @command("Delete a character. Asks first, and a GM can undo it.", group=character)
    async def delete(self, ctx: Context, character: str | None = None) -> None:
        async with ctx.transaction() as action:
            doomed = action.character(character)
            ctx.confirm(f"Delete {bold(doomed.name)}? A GM can bring them back with /undo.", "Delete")
            roster.delete(action.tx, doomed)

    @command(
        "Make or update characters from a spreadsheet, or from your game's Foundry VTT export.",
        group=character,
        name="import",
        describe={
            "file": "An .xlsx, .xls, .ods or .csv with columns named like the options of create, or an actor's JSON.",
            "name": "For a file of one character: another name for them.",
            "player": "For a GM: whose characters they are. Yours, if left out.",
        },
    )
    async def import_characters(
        self,
        ctx: Context,
        file: discord.Attachment,
        name: Name | None = None,
        player: User | None = None,
    ) -> None:
        await importing.import_characters(ctx, file, name, player)

    @command("Show everything in force on a character, and what it means.")
    async def sheet(self, ctx: Context, character: str | None = None) -> None:
        campaign_ctx = await ctx.campaign()
        shown = campaign_ctx.character(character)
        card = sheet_card(
            campaign_ctx.campaign,
            campaign_ctx.renderer,
            shown,
            Audience.GMS if campaign_ctx.gm else Audience.OWNER,
            lambda _: True,
        )
        card.controls.append(Button("Show the table", control_id("sheet", campaign_ctx.campaign.id, shown.id)))
        decisions = campaign_ctx.renderer.decisions(campaign_ctx.campaign, shown)
        card.controls += [button for decision in decisions[:1] for button in decision.buttons]
        await ctx.send_private(card)

    @control("sheet", "Show the table")
    async def share_sheet(self, ctx: Context, character: int) -> None:
        campaign_ctx = await ctx.campaign()
        card = sheet_card(
            campaign_ctx.campaign,
            campaign_ctx.renderer,
            campaign_ctx.clicked(character),
            Audience.EVERYONE,
            campaign_ctx.is_visible_here,
        )
        await self.services.cards.send_snapshot(ctx.responder, campaign_ctx.campaign, card)


def _listing(campaign: Campaign, character: Character, defaults: list[Character | None]) -> str:
    ownership = campaign.owners.get(character.id)
    notes = {
        "their default": character in defaults,
        "on the bench": character.scene is None,
        "lost": campaign.ruleset.lost(character.sheet),
    }
    owner = f"<@{ownership.person}>" if ownership else "nobody's"
    return " · ".join([bold(character.name), owner, *(words for words, holds in notes.items() if holds)])
