"""Campaigns and characters, in and out as files."""

from typing import cast

import discord
from discord import app_commands
from msgspec.structs import replace

from cogs.common.attachments import download, hand_over, unformatted, upload_size
from cogs.common.chronicle import write_chronicle
from cogs.kit.act import Act
from cogs.kit.card import Card, Panel, note
from cogs.kit.commands import Cog, Name, Person, command
from cogs.kit.entry_card import CROWDED, within
from cogs.kit.party_card import sheet_card, status_line
from cogs.kit.text import bold, counted, plain
from cogs.kit.visit import Visit
from cogs.kit.voice import Voice
from data.export import write_campaign
from data.importing import add_characters, losses, read_campaign, read_characters, restore_campaign
from data.spreadsheet import Party, write_party
from data.uploads import CODE_PAGES
from rules.campaign import Campaign, Character
from rules.events import Audience
from rules.names import fold, listed, shorten
from rules.refusal import Refusal

FORMATS = {
    "json": "JSON: the whole campaign, to keep or to import",
    "markdown": "Markdown: the log as a chronicle",
    "csv": "CSV: the party, for a spreadsheet",
}
ABOUT = {
    "json": "The settings, the scenes and every character, without the log. /campaign import makes a new campaign "
    "from it on any server.\n**It holds what only GMs may see.**",
    "markdown": "The whole log.\n**It holds secret rolls and hidden names**, so read it before you share it.",
    "csv": "A row for each character. /character import makes fresh characters from it. "
    "To keep all that has happened to them, export JSON.",
}


class Transfer(Cog):
    """Its commands join /campaign and /character, so it loads after their cogs."""

    async def cog_load(self) -> None:
        groups = {"campaign": (self.export, self.import_campaign), "character": (self.import_characters,)}
        for name, subcommands in groups.items():
            for subcommand in subcommands:
                self.__cog_app_commands__.remove(subcommand)  # or it would be a command by itself too
                cast(app_commands.Group, self.road.client.tree.get_command(name)).add_command(subcommand)

    @command(
        "GM: get the campaign as a file, for your eyes only.",
        choices={"format_": FORMATS},
        options={"format_": "What to export. JSON, if left out."},
    )
    async def export(self, visit: Visit, format_: str = "json") -> None:
        look = await visit.look(gm=True)
        campaign, size, run = look.campaign, upload_size(visit), self.road.worker.run
        name = campaign.charter.name
        if format_ == "markdown":
            parts = await run(write_chronicle, visit.store.path, campaign, look.voice, size)
        elif format_ == "csv":
            parts = [await run(_party_file, campaign, look.voice)]
        else:
            parts = [await run(write_campaign, campaign, size)]
        panel = Panel([ABOUT[format_]], plain(name), look.voice.colour)
        await hand_over(visit, parts, name, "md" if format_ == "markdown" else format_, panel)

    @command(
        "Start a campaign in this channel from an exported file, with you as its GM.",
        called="import",
        options={"file": "The JSON file from /campaign export.", "name": "What to call it. As before, if left out."},
    )
    async def import_campaign(self, visit: Visit, file: discord.Attachment, name: Name | None = None) -> None:
        await visit.require_free_channel()
        export = await self.road.worker.run(read_campaign, visit.store.rulesets, await download(file))
        if lost := losses(export):
            visit.confirm("\n".join(lost), "Import it")
        async with visit.found(
            visit.store.rulesets[export.ruleset], name or export.name, entries=export.entries
        ) as act:
            act.discreet = True
            restore_campaign(act.table, export, visit.person)

    @command(
        "Make characters from a spreadsheet's CSV file, or from your game's Foundry VTT export.",
        called="import",
        choices={"encoding": CODE_PAGES},
        options={
            "file": "A CSV with a row for each character and columns like the options of create, or an actor's JSON.",
            "name": "For a file of one character: another name for them.",
            "player": "For a GM: whose characters they are. Yours, if left out.",
            "encoding": "Only if the names came out wrong: the alphabet that the file was saved in.",
        },
    )
    async def import_characters(
        self,
        visit: Visit,
        file: discord.Attachment,
        name: Name | None = None,
        player: Person | None = None,
        encoding: str | None = None,
    ) -> None:
        campaign = (await visit.look()).campaign
        party, guess = await self.road.worker.run(read_characters, campaign.ruleset, await download(file), encoding)
        party = _renamed(party, name) if name else party
        async with visit.act(charter=campaign.charter) as act:
            made = add_characters(act.table, party.newcomers, act.owner(player))
            if guess and (doubtful := [bold(c.name) for c in made if not c.name.isascii()]):
                visit.confirm(
                    f"That file does not say which alphabet it is in. Read as {guess}, it has {listed(doubtful)}."
                    "\nIf that is wrong, cancel, and either set `encoding` or save the file as CSV UTF-8.",
                    "The names are right",
                )
            act.discreet = True
            act.draw = lambda viewer: _arrivals(act, made, party)


def _party_file(campaign: Campaign, voice: Voice) -> bytes:
    party = sorted(campaign.characters.values(), key=lambda character: fold(character.name))
    return write_party(campaign.ruleset, ((c, unformatted(voice.status(c.sheet, campaign.around(c)))) for c in party))


def _renamed(party: Party, name: str) -> Party:
    if len(party.newcomers) > 1:
        raise Refusal("The `name` option is for a file of one character, and that one has {}.", len(party.newcomers))
    return replace(party, newcomers=[replace(party.newcomers[0], name=name)])


def _arrivals(act: Act, made: list[Character], party: Party) -> Card:
    campaign, voice = act.campaign, act.voice
    if len(made) == 1:
        card = sheet_card(campaign, voice, made[0], Audience.EVERYONE, act.open_to_table)
    else:
        lines = [status_line(campaign, voice, character, act.open_to_table) for character in made]
        card = note(*within(lines, CROWDED, "in /character list"), colour=voice.colour)
    card.panels[0].title = f"Imported {plain(made[0].name) if len(made) == 1 else counted(len(made), 'character')}"
    card.panels[0].footer = f"#{act.table.number}"
    notes = [f"{bold(character.name)} joins the party." for character in made if character.scene]
    if benched := len(made) - len(notes):
        notes.append(
            f"{counted(benched, 'character')} on the bench. /character give hands one to a player, "
            "and a GM brings them in with /party unbench."
        )
    if party.unused:
        notes.append(f"Columns not read: {listed(plain(shorten(title, 30)) for title in party.unused)}.")
    if party.totals:
        notes.append(f"Rows taken for totals, and not read: {listed(plain(shorten(r, 30)) for r in party.totals)}.")
    card.panels.append(Panel(notes))
    return card
