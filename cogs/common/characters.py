"""/character and /sheet."""

from collections import Counter

from discord import app_commands

from cogs.kit.card import Button, control_id, note
from cogs.kit.commands import Cog, Name, Person, command, control
from cogs.kit.party_card import sheet_card
from cogs.kit.text import bold
from cogs.kit.visit import Visit
from rules import roster
from rules.campaign import Campaign, Character
from rules.events import Audience
from rules.names import fold


class Characters(Cog):
    character = app_commands.Group(name="character", description="List, choose, rename, give and delete characters.")

    @command("List the campaign's characters, and whose they are.", group=character, called="list")
    async def list_(self, visit: Visit) -> None:
        campaign = (await visit.look()).campaign
        held = Counter(map(campaign.owner_of, campaign.characters))
        defaults = [campaign.active_for(person) for person, count in held.items() if person and count > 1]
        lines = [
            _listing(campaign, c, defaults) for c in sorted(campaign.characters.values(), key=lambda c: fold(c.name))
        ]
        await visit.show(
            note(*lines or [f"None yet. Make one with /{campaign.ruleset.key} create."], title="Characters")
        )

    @command(
        "Choose which of your characters is meant when you name none.",
        group=character,
        options={"character": "One of yours."},
    )
    async def use(self, visit: Visit, character: str) -> None:
        async with visit.act() as act:
            act.private = True
            roster.choose(act.table, act.character(character), visit.person)

    @command("Rename a character.", group=character, options={"name": "The new name."})
    async def rename(self, visit: Visit, name: Name, character: str | None = None) -> None:
        async with visit.act() as act:
            roster.rename(act.table, act.character(character), name)

    @command("Give a character to another player.", group=character, options={"player": "Who gets the character."})
    async def give(self, visit: Visit, player: Person, character: str | None = None) -> None:
        async with visit.act() as act:
            roster.give(act.table, act.character(character), act.as_owner(player))

    @command("Delete a character. Asks first, and a GM can undo it.", group=character)
    async def delete(self, visit: Visit, character: str | None = None) -> None:
        async with visit.act() as act:
            doomed = act.character(character)
            visit.confirm(f"Delete {bold(doomed.name)}? A GM can bring them back with /undo.", "Delete")
            roster.delete(act.table, doomed)

    @command("Show everything in force on a character, and what it means.")
    async def sheet(self, visit: Visit, character: str | None = None) -> None:
        look = await visit.look()
        shown = look.character(character)
        card = sheet_card(look.campaign, look.voice, shown, Audience.GMS if look.gm else Audience.OWNER, lambda _: True)
        card.controls.append(Button("Show the table", control_id("sheet", look.campaign.id, shown.id)))
        card.controls += look.voice.sheet_controls(look.campaign, shown)
        await visit.show(card)

    @control("sheet", "Show the table")
    async def show_the_table(self, visit: Visit, character: int) -> None:
        look = await visit.look()
        card = sheet_card(look.campaign, look.voice, look.clicked(character), Audience.EVERYONE, look.open_to_table)
        await visit.reply.send(card, private=False)


def _listing(campaign: Campaign, character: Character, defaults: list[Character | None]) -> str:
    seat = campaign.seats.get(character.id)
    notes = {
        "their default": character in defaults,
        "on the bench": character.scene is None,
        "lost": campaign.ruleset.lost(character.sheet),
    }
    owner = f"<@{seat.person}>" if seat else "nobody's"
    return " · ".join([bold(character.name), owner, *(words for words, holds in notes.items() if holds)])
