"""Events are typed facts, not sentences. These are the ones that every game shares.

The journal stores each under its class name, so renaming a class or a field takes a migration.
"""

from enum import StrEnum
from typing import Any, ClassVar, Generic

from msgspec import Struct
from typing_extensions import TypeVar

T = TypeVar("T", default=Any)
D = TypeVar("D", default=Any)


class Audience(StrEnum):
    """Who may learn of an event, besides the GMs."""

    EVERYONE = "everyone"
    OWNER = "owner"
    ROLLER = "roller"
    GMS = "gms"


class Event(Struct, frozen=True):
    audience: ClassVar[Audience] = Audience.EVERYONE
    overt: ClassVar[bool] = False
    """Whether the table learns of it even when the roll behind it was secret."""


class Asked(Event, Generic[T], frozen=True, tag="Asked"):
    """A test was set for a character."""

    test: T


class Dropped(Event, frozen=True, tag="Dropped"):
    """An owed test will not be rolled."""

    overt = True
    excused: bool = False


class Superseded(Event, frozen=True, tag="Superseded"):
    """An owed test moved to a newer call."""

    overt = True


class RolledInSecret(Event, frozen=True, tag="RolledInSecret"):
    overt = True


class RolledAtTable(Event, frozen=True, tag="RolledAtTable"):
    used: int
    missing: int
    unused: tuple[int, ...]


class RolledFirst(Event, frozen=True, tag="RolledFirst"):
    """Tests that were still owed on earlier cards were rolled before this action."""

    count: int


class Edited(Event, frozen=True, tag="Edited"):
    field: str
    before: str
    after: str


class Created(Event, frozen=True, tag="Created"):
    benched: bool


class Renamed(Event, frozen=True, tag="Renamed"):
    before: str
    after: str


class Deleted(Event, frozen=True, tag="Deleted"):
    pass


class Given(Event, frozen=True, tag="Given"):
    """A character now belongs to the entry's subject."""

    benched: bool


class Chosen(Event, frozen=True, tag="Chosen"):
    """A character became their player's active one."""

    benched: bool


class Moved(Event, frozen=True, tag="Moved"):
    """A character went to the scene in a channel, or to the bench."""

    benched: bool
    party: bool = False


class SceneMoved(Event, frozen=True, tag="SceneMoved"):
    overt = True


class TurnBegan(Event, frozen=True, tag="TurnBegan"):
    turn: int


class TimePassed(Event, frozen=True, tag="TimePassed"):
    rounds: int


class Rested(Event, frozen=True, tag="Rested"):
    pass


class SceneEnded(Event, frozen=True, tag="SceneEnded"):
    pass


class SourceRaised(Event, Generic[D], frozen=True, tag="SourceRaised"):
    name: str
    detail: D


class SourceGone(Event, Generic[D], frozen=True, tag="SourceGone"):
    name: str
    detail: D


class Reached(Event, Generic[D], frozen=True, tag="Reached"):
    """A character came within a source's reach, or left it."""

    name: str
    detail: D
    within: bool


class Unveiled(Event, frozen=True, tag="Unveiled"):
    """The name of the hidden source that this entry is about."""

    audience = Audience.GMS
    name: str


class Founded(Event, frozen=True, tag="Founded"):
    name: str
    imported: bool = False


class Erased(Event, frozen=True, tag="Erased"):
    """A person had their data deleted, and this many characters went with it."""

    audience = Audience.GMS
    characters: int


class ChannelChanged(Event, frozen=True, tag="ChannelChanged"):
    added: bool


class GmChanged(Event, frozen=True, tag="GmChanged"):
    """A role, or else the entry's subject, became a GM or stopped being one."""

    added: bool
    role: int | None = None


class Paused(Event, frozen=True, tag="Paused"):
    pass


class Resumed(Event, frozen=True, tag="Resumed"):
    pass


class Undone(Event, frozen=True, tag="Undone"):
    """An entry was taken back. If that entry was itself an undo, `redone` is what stands again."""

    entry: int
    redone: int | None = None


def common_events(test: Any, detail: Any) -> Any:
    """The union of this module's events, for a game with these tests and sources."""
    with_a_game_type = Asked[test] | SourceRaised[detail] | SourceGone[detail] | Reached[detail]
    about_rolls = Dropped | Superseded | RolledInSecret | RolledAtTable | RolledFirst
    about_characters = Edited | Created | Renamed | Deleted | Given | Chosen | Moved
    about_scenes = SceneMoved | TurnBegan | TimePassed | Rested | SceneEnded | Unveiled | Paused | Resumed
    about_campaigns = Founded | Erased | ChannelChanged | GmChanged | Undone
    return with_a_game_type | about_rolls | about_characters | about_scenes | about_campaigns
