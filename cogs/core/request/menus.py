"""How a command is offered on /gm and /sheet. It declares its own entries, and a form asks for their options."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto

from msgspec import Struct

from rules.model.campaign import Campaign, Character, Scene


class Place(Enum):
    """Where an entry stands: in one of the four menus of /gm, in the menu of /sheet, or on a screen's own button."""

    FRIGHTEN = auto()
    """Bringing in something frightening, calling for a roll, or inflicting harm."""
    IN_PLAY = auto()
    """Dealing with a threat or a call that is already there."""
    CHARACTERS = auto()
    """Healing, correcting or moving a character."""
    SESSION = auto()
    """Time, preparation and records."""
    SHEET = auto()
    BUTTON = auto()


class MenuEntry(Struct, frozen=True):
    """One way to run a command from a screen. Its label is translated."""

    place: Place
    label: str
    fields: str = ""
    """The options that the form asks for, with spaces between, five at most. With none, the command runs at once."""
    values: Mapping[str, object] = {}
    """Options that are fixed. A sheet also sets `character`, or `who` if the form does not ask for it."""
    offered: Callable[[Campaign, Character], bool] | None = None
    """Whether it is of any use to this character now. A GM is offered it if it is to anyone in the scene."""
    each: tuple[str, Callable[[Campaign, Scene], Iterable[str]]] | None = None
    """An option, and the names that it can take in a scene. The entry is listed once for each, as `{name}`."""
    choices: Mapping[str, Callable[[Character], Iterable[str]]] = {}
    """For an option with fixed choices, those that fit a character. Their own sheet's form offers no others."""
    required: str = ""
    """Those of the fields that this form must have, though the command can do without."""
    rolls_owed: bool = False
    """Whether it makes a waiting roll, which must then still be the one that the screen showed."""


def owes(campaign: Campaign, character: Character) -> bool:
    return bool(character.owed)


def in_play(campaign: Campaign, character: Character) -> bool:
    return not campaign.ruleset.lost(character.sheet)
