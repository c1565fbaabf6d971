"""/character: listing, choosing, renaming, giving, deleting and importing characters, and notes on their sheets."""

from collections import Counter, defaultdict

import discord
from discord import app_commands

from cogs.common.characters import importing
from cogs.core.request import autocomplete
from cogs.core.request.context import ActionContext, CampaignContext, Context
from cogs.core.request.decorators import Cog, command
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import Name, Reason, User, option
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
        campaign_ctx = await ctx.campaign()
        await ctx.send_private(_list_card(campaign_ctx))

    @command("Choose which of your characters is meant when you name none.", group=character)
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
        "GM: put a condition or note of your own on a sheet. It changes no roll.",
        group=character,
        gm=True,
        menus=[MenuEntry(Place.CHARACTERS, "Add a condition or note", "who name text gms_only until_scene_ends")],
    )
    async def note(
        self,
        action: ActionContext,
        who: str = option("Whose sheet, or several names with commas between."),
        name: Name = option(
            "What it is called, such as Cursed. A name that is on the sheet already changes that note.",
            autocomplete=note_names,
        ),
        text: Reason | None = option("What it means, for the sheet."),
        gms_only: bool | None = option(
            "Keep it from every player. Everyone sees it, if left out.", label=N_("For GMs only")
        ),
        until_scene_ends: bool | None = option(
            "Remove it when their scene ends. It stays, if left out.", label=N_("Until the scene ends")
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
        who: str | None = option("Names, with commas between. Everyone who has it, if left out."),
    ) -> None:
        notes.remove(action.tx, action.who(who) if who else action.visible_characters, name)
        action.publish.hide_command = True  # as for `note`

    @command(
        "Make or update characters from a spreadsheet, or from your game's Foundry VTT export.",
        group=character,
        name="import",
    )
    async def import_characters(
        self,
        ctx: Context,
        file: discord.Attachment = option(
            "An .xlsx, .xls, .ods or .csv with columns named like the options of create, or an actor's JSON."
        ),
        name: Name | None = option("For a file of one character: another name for them."),
        player: User | None = option("For a GM: whose characters they are. Yours, if left out."),
    ) -> None:
        await importing.import_characters(ctx, file, name, player)


def _list_card(campaign_ctx: CampaignContext) -> Card:
    campaign = campaign_ctx.campaign
    held = Counter(map(campaign.owner_of, campaign.characters))
    defaults = [campaign.active_for(person) for person, count in held.items() if person and count > 1]
    lines = [
        _listing(campaign, c, defaults) for c in sorted(campaign.characters.values(), key=lambda c: normalize(c.name))
    ]
    empty = _("None yet. Make one with /{game} create.", game=campaign.ruleset.key)
    return text_card(*lines or [empty], title=_("Characters"))


def _listing(campaign: Campaign, character: Character, defaults: list[Character | None]) -> str:
    ownership = campaign.owners.get(character.id)
    notes = {
        _("their default"): character in defaults,
        _("on the bench"): character.scene is None,
        _("unseen by the players"): character.unseen,
        _("lost"): campaign.ruleset.lost(character.sheet),
    }
    owner = f"<@{ownership.person}>" if ownership else _("nobody's")
    return " · ".join([bold(character.name), owner, *(words for words, holds in notes.items() if holds)])
