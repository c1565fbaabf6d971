"""/character and /whisper: managing and importing characters, notes on their sheets, and private words to them."""

from collections import Counter, defaultdict

import discord
from discord import app_commands

from cogs.common.characters import importing
from cogs.core.request import autocomplete
from cogs.core.request.context import ActionContext, CampaignContext, Context
from cogs.core.request.decorators import Cog, command
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import Name, Note, Reason, User, option
from cogs.core.ui.card import Card, text_card
from cogs.core.ui.i18n import N_, _, and_list
from cogs.core.ui.markdown import bold
from rules.actions import notes, roster
from rules.model.campaign import Campaign, Character
from rules.parsing.names import normalize


@autocomplete.from_campaign
def note_names(campaign_ctx: CampaignContext) -> list[autocomplete.Suggestion]:
    """Suggest to a GM the notes that are on any sheet, each with who has it. Those changed last come first."""
    campaign_ctx.require_gm()
    holders: dict[str, list[str]] = defaultdict(list)
    for character in sorted(campaign_ctx.campaign.characters.values(), key=lambda c: -c.version):
        for note in character.notes:
            holders[note.name].append(character.name)
    return [autocomplete.with_hint(name, and_list(names)) for name, names in holders.items()]


class Characters(Cog):
    character = app_commands.Group(name="character", description="List, choose, rename, give and delete characters.")

    @command("List the campaign's characters, and whose they are.", group=character, name="list")
    async def list_(self, ctx: Context) -> None:
        await ctx.send_private(_list_card((await ctx.campaign()).campaign))

    @command("Choose your active character: the one that commands use when you do not name one.", group=character)
    async def use(self, action: ActionContext, character: str = option("One of yours.")) -> None:
        action.publish.private = True
        action.works_while_blind = True
        roster.choose(action.tx, action.character(character), action.ctx.person)

    @command("Rename a character.", group=character)
    async def rename(
        self, action: ActionContext, name: Name = option("The new name."), character: str | None = None
    ) -> None:
        action.works_while_blind = True
        roster.rename(action.tx, action.character(character), name)

    @command("Give a character to another player.", group=character)
    async def give(
        self, action: ActionContext, player: User = option("Who gets the character."), character: str | None = None
    ) -> None:
        roster.give(action.tx, action.character(character), action.as_owner(player))

    @command("Delete a character. Asks first, and a GM can undo it.", group=character)
    async def delete(self, action: ActionContext, character: str | None = None) -> None:
        doomed = action.character(character)
        action.ctx.confirm(
            _("Delete {name}? A GM can bring them back with /undo.", name=bold(doomed.name)), _("Delete")
        )
        roster.delete(action.tx, doomed)

    @command(
        "GM: put a condition or note of your own on a sheet. It does not change any roll.",
        group=character,
        gm=True,
        menus=[MenuEntry(Place.CHARACTERS, "Add a condition or note", "who name text gms_only until_scene_ends")],
    )
    async def note(
        self,
        action: ActionContext,
        who: str = option("Whose sheet, or several names with commas between."),
        name: Name = option(
            "What it is called, such as Cursed. Use the name of an existing note to change it.",
            autocomplete=note_names,
        ),
        text: Reason | None = option("What it means. This is shown on the sheet."),
        gms_only: bool | None = option(
            "Hide it from the players. Leave empty for a note that everyone sees.", label=N_("For GMs only")
        ),
        until_scene_ends: bool | None = option(
            "Remove it when the scene ends. Leave empty for a note that stays.", label=N_("Until the scene ends")
        ),
    ) -> None:
        for character in action.who(who):
            notes.add(action.tx, character, name, text, gms_only=gms_only, until_scene_ends=until_scene_ends)
        action.publish.hide_command = True  # its options can name someone who has the same note in secret

    @command(
        "GM: take a condition or note of your own off a sheet.",
        group=character,
        name="remove-note",
        gm=True,
        menus=[
            MenuEntry(
                Place.CHARACTERS,
                "Remove a condition or note",
                "name who",
                offered=lambda campaign, character: bool(character.notes),
            )
        ],
    )
    async def remove_note(
        self,
        action: ActionContext,
        name: str = option("Which note.", autocomplete=note_names),
        who: str | None = option("Names, with commas between. Leave empty for everyone who has it."),
    ) -> None:
        notes.remove(action.tx, action.who(who) if who else action.visible_characters, name)
        action.publish.hide_command = True  # as for `note`

    @command(
        "GM: tell some players something, on a sealed card that only they can open.",
        gm=True,
        menus=[MenuEntry(Place.FRIGHTEN, "Whisper to someone", "who text")],
    )
    async def whisper(
        self,
        action: ActionContext,
        who: str = option(
            "The characters you whisper to, with commas between. Only their players and GMs can read it."
        ),
        text: Note = option("What you tell them."),
    ) -> None:
        notes.whisper(action.tx, action.who(who), text)

    @command(
        "Make or update characters from a spreadsheet, or from your game's Foundry VTT export.",
        group=character,
        name="import",
    )
    async def import_characters(
        self,
        ctx: Context,
        file: discord.Attachment = option(
            "A spreadsheet (.xlsx, .xls, .ods, .csv) with a column for name and each stat, or a Foundry file."
        ),
        name: Name | None = option("A new name for the character, if the file has only one."),
        player: User | None = option("GM only: the player who gets these characters. Leave empty for yourself."),
    ) -> None:
        await importing.import_characters(ctx, file, name, player)


def _list_card(campaign: Campaign) -> Card:
    held = Counter(map(campaign.owner_of, campaign.characters))
    defaults = [campaign.active_for(person) for person, count in held.items() if person and count > 1]
    characters = sorted(campaign.characters.values(), key=lambda character: normalize(character.name))
    lines = [_listing(campaign, character, defaults) for character in characters]
    empty = _("None yet. Make one with /{game} create.", game=campaign.ruleset.key)
    return text_card(*lines or [empty], title=_("Characters"))


def _listing(campaign: Campaign, character: Character, defaults: list[Character | None]) -> str:
    ownership = campaign.owners.get(character.id)
    notes = {
        _("active character"): character in defaults,
        _("on the bench"): character.scene is None,
        _("hidden from the players"): character.unseen,
        _("lost"): campaign.ruleset.lost(character.sheet),
    }
    owner = f"<@{ownership.person}>" if ownership else _("no player")
    return " · ".join([bold(character.name), owner, *(words for words, holds in notes.items() if holds)])
