"""A card as plain data. It needs no discord.py, so worker processes can use it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, field

NEUTRAL = 0x5B6470
REFUSED = 0xB8862D

# Discord's sizes, less a margin. It counts an emoji as two characters in places, and so do we.
DESCRIPTION = 4000
MESSAGE = 5800


class Panel(Struct):
    """One embed."""

    lines: list[str]
    title: str = ""
    colour: int = NEUTRAL
    footer: str = ""
    image: str = ""
    """A link, or `attachment://` and the name of one of the card's files."""


class Button(Struct, frozen=True):
    label: str
    control: str
    primary: bool = False
    danger: bool = False
    character: int | None = None
    """The character whose player, or a GM, may press it. None if it is not for one player."""
    is_choice: bool = False
    """Whether it is one of a few answers to a choice, which stand together in a row of their own."""
    row: int | None = None
    for_gm: bool = False
    """Whether only a GM may press it, though it is about a player's character."""


class Option(Struct, frozen=True):
    label: str
    value: int
    chosen: bool = False


class Menu(Struct, frozen=True):
    """A select. With `many`, any number of its options can be chosen."""

    placeholder: str
    control: str
    options: Sequence[Option]
    many: bool = False


Control = Button | Menu


class Card(Struct):
    panels: list[Panel]
    controls: list[Control] = field(default_factory=list)
    pings: Sequence[int] = ()
    files: Mapping[str, bytes] = {}

    @property
    def size(self) -> int:
        return sum(width_of(p.title + p.footer + "\n".join(p.lines)) for p in self.panels)


def text_card(*lines: str, title: str = "", colour: int = NEUTRAL, controls: Sequence[Control] = ()) -> Card:
    """A card of one panel."""
    return Card([Panel(list(lines), title, colour)], list(controls))


def control_id(name: str, campaign: int, *numbers: int) -> str:
    """All that a control needs is in its id, so it works after any restart."""
    return ":".join(map(str, (name, campaign, *numbers)))


def width_of(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
