"""What the screens offer: the entries that commands declare, and the screens' own buttons."""

from collections.abc import Iterator, Mapping, Sequence
from zlib import crc32

from msgspec import Struct

from cogs.core.request.decorators import Command, declaration_of
from cogs.core.request.menus import MenuEntry, Place, in_play, owes
from cogs.core.ui.i18n import _, translate
from rules.model.campaign import Campaign, Character

NEXT_TURN = MenuEntry(Place.BUTTON, "Next turn")
RESUME = MenuEntry(Place.BUTTON, "Resume")
UNDO = MenuEntry(Place.BUTTON, "Undo")
END_SCENE = MenuEntry(Place.BUTTON, "End the scene")
ROLL_FOR_THE_REST = MenuEntry(Place.BUTTON, "Roll for the rest", offered=owes)
ODDS = MenuEntry(Place.BUTTON, "Odds", offered=in_play)
ROLL = MenuEntry(Place.BUTTON, "Roll", rolls_owed=True)


class Offer(Struct, frozen=True):
    """An entry with its command and, if it is listed once for each of several things, the name of one."""

    command: Command
    entry: MenuEntry
    name: str | None = None

    @property
    def label(self) -> str:
        return translate(self.entry.label) if self.name is None else _(self.entry.label, name=self.name)

    @property
    def values(self) -> dict[str, object]:
        named = {self.entry.each[0]: self.name} if self.entry.each else {}
        return {**self.entry.values, **named}

    @property
    def key(self) -> int:
        """The number that stands for it in a control. The label alone will not do: a file may have its own "Rest"."""
        return crc32(f"{self.command.qualified_name} {self.entry.label} {self.name}".encode())


class Offers(Struct, frozen=True):
    """All that one screen can offer in a campaign as it stands. Without a character, it is the GM's screen."""

    commands: Mapping[str, Command]
    campaign: Campaign
    channel: int | None
    character: Character | None

    @property
    def character_id(self) -> int:
        """In a control's id, 0 stands for the GM's screen."""
        return self.character.id if self.character else 0

    def find(self, key: int) -> Offer | None:
        return next((offer for offer in (*self.buttons(), *self.entries()) if offer.key == key), None)

    def buttons(self) -> list[Offer]:
        """List the screen's own buttons, whether or not each is of use now."""
        if self.character is None:
            buttons = [
                ("scene resume", RESUME),
                ("call roll", ROLL_FOR_THE_REST),
                ("turn", NEXT_TURN),
                ("undo", UNDO),
                ("scene end", END_SCENE),
            ]
        else:
            check = f"{self.campaign.ruleset.key} check"
            adjustments = self.character.owed[0].check.adjustments if self.character.owed else ()
            fields = " ".join([*adjustments[:4], "secret"])
            with_modifier = MenuEntry(Place.BUTTON, "Roll with a modifier", fields, rolls_owed=True)
            buttons = [(check, ROLL), (check, with_modifier), ("odds", ODDS)]
        return [Offer(self.commands[name], entry) for name, entry in buttons]

    def entries(self) -> Iterator[Offer]:
        """Yield the entries of the screen's menus, whether or not each is of use now."""
        scene = self.campaign.nearest_scene(self.channel)
        for command in self.commands.values():
            for entry in declaration_of(command).menus:
                if (entry.place is Place.SHEET) != (self.character is not None):
                    continue
                if entry.each:
                    yield from (Offer(command, entry, name) for name in entry.each[1](self.campaign, scene))
                else:
                    yield Offer(command, entry)

    def of_use(self, offers: Sequence[Offer]) -> list[Offer]:
        """Keep those that are of use to the sheet's character or, for a GM, to anyone at hand."""
        characters = [self.character] if self.character else at_hand(self.campaign, self.channel)
        return [
            offer
            for offer in offers
            if (offered := offer.entry.offered) is None or any(offered(self.campaign, each) for each in characters)
        ]


def at_hand(campaign: Campaign, channel: int | None) -> list[Character]:
    """Return those whom the GM's screen is about: who is in play, in the channel's scene or on the bench."""
    return campaign.living([*campaign.members(campaign.nearest_scene(channel).id), *campaign.members(None)])


def stamp_of(entry: MenuEntry, campaign: Campaign, channel: int | None, character: int) -> int:
    """Return a checksum of what an entry is about, or 0 if its form says it all.

    A control carries it, and does nothing once it differs.
    """
    scene = campaign.nearest_scene(channel)
    about: object
    if entry is UNDO or (entry.each and entry.place is Place.FRIGHTEN):  # an unleashed threat may leave no other trace
        about = campaign.entries
    elif entry.rolls_owed and character in campaign.characters:
        about = [owed.call for owed in campaign.characters[character].owed]
    elif not character and (entry.rolls_owed or not entry.fields):
        about = scene.id, scene.version, campaign.pauses.get(scene.id), sorted(campaign.open_calls())
    else:
        return 0
    return crc32(repr(about).encode())
