"""Making characters from an uploaded file."""

import discord
from msgspec.structs import replace

from cogs.core.request.action_context import ActionContext
from cogs.core.request.attachments import download
from cogs.core.request.context import Context
from cogs.core.request.options import Name, User
from cogs.core.ui.card import Card, Panel, text_card
from cogs.core.ui.entry_card import CROWDED
from cogs.core.ui.layout import truncate_lines
from cogs.core.ui.markdown import bold, counted, escape
from cogs.core.ui.party_card import sheet_card, status_line
from data.formats.importing import add_characters, read_characters
from data.formats.spreadsheet import Party
from rules.model.campaign import Character
from rules.model.events import Audience
from rules.parsing.names import listed, truncate
from rules.refusal import Refusal


async def import_characters(
    ctx: Context, file: discord.Attachment, name: Name | None, player: User | None, encoding: str | None
) -> None:
    campaign = (await ctx.campaign()).campaign
    party, guess = await ctx.services.worker.run(read_characters, campaign.ruleset, await download(file), encoding)
    party = _renamed(party, name) if name else party
    async with ctx.transaction(info=campaign.info) as action:
        made = add_characters(action.tx, party.newcomers, action.owner(player))
        if guess and (doubtful := [bold(c.name) for c in made if not c.name.isascii()]):
            ctx.confirm(
                f"That file does not say which alphabet it is in. Read as {guess}, it has {listed(doubtful)}."
                "\nIf that is wrong, cancel, and either set `encoding` or save the file as CSV UTF-8.",
                "The names are right",
            )
        action.publish.hide_command = True
        action.publish.draw = lambda viewer: _arrivals(action, made, party)


def _renamed(party: Party, name: str) -> Party:
    if len(party.newcomers) > 1:
        raise Refusal("The `name` option is for a file of one character, and that one has {}.", len(party.newcomers))
    return replace(party, newcomers=[replace(party.newcomers[0], name=name)])


def _arrivals(action: ActionContext, made: list[Character], party: Party) -> Card:
    campaign, renderer = action.campaign, action.renderer
    if len(made) == 1:
        card = sheet_card(campaign, renderer, made[0], Audience.EVERYONE, action.is_visible_here)
    else:
        lines = [status_line(campaign, renderer, character, action.is_visible_here) for character in made]
        card = text_card(*truncate_lines(lines, CROWDED, "in /character list"), colour=renderer.colour)
    card.panels[0].title = f"Imported {escape(made[0].name) if len(made) == 1 else counted(len(made), 'character')}"
    card.panels[0].footer = f"#{action.tx.number}"
    notes = [f"{bold(character.name)} joins the party." for character in made if character.scene]
    if benched := len(made) - len(notes):
        notes.append(
            f"{counted(benched, 'character')} on the bench. /character give hands one to a player, "
            "and a GM brings them in with /party unbench."
        )
    if party.unused:
        notes.append(f"Columns not read: {listed(escape(truncate(title, 30)) for title in party.unused)}.")
    if party.totals:
        notes.append(f"Rows taken for totals, and not read: {listed(escape(truncate(r, 30)) for r in party.totals)}.")
    card.panels.append(Panel(notes))
    return card
