"""Events are typed facts, not sentences. These are the ones that every game shares.

The journal stores each under its tag, so changing a tag or a stored field takes a migration.
"""

from enum import StrEnum
from functools import reduce
from operator import or_
from typing import Any, ClassVar, Generic, Literal

from msgspec import Struct, field
from typing_extensions import TypeVar

from rules.dice.base import Die

T = TypeVar("T", default=Any)
D = TypeVar("D", default=Any)


class Audience(StrEnum):
    """Who may learn of an event, besides the GMs."""

    EVERYONE = "everyone"
    OWNER = "owner"
    ROLLER = "roller"
    GMS = "gms"


_NARROWEST_FIRST = (Audience.GMS, Audience.ROLLER, Audience.OWNER)


def narrowest(*audiences: Audience) -> Audience:
    for audience in _NARROWEST_FIRST:
        if audience in audiences:
            return audience
    return Audience.EVERYONE


class Event(Struct, frozen=True, gc=False):
    audience: ClassVar[Audience] = Audience.EVERYONE
    always_public: ClassVar[bool] = False
    """Whether everyone learns of it even when the roll behind it was secret."""


class CommonEvent(Event, frozen=True):
    """Base of the events that can happen in any game."""


class CheckRequested(CommonEvent, Generic[T], frozen=True, tag="Asked"):
    """A character was asked for a check."""

    check: T = field(name="test")
    blind: bool = False


class CheckDropped(CommonEvent, frozen=True, tag="Dropped"):
    """An owed check will not be rolled: a GM excused it, or its cause has gone."""

    always_public = True
    excused: bool = False


class CheckMoved(CommonEvent, frozen=True, tag="Superseded"):
    """An owed check moved to a newer call."""

    always_public = True


class CheckRolled(CommonEvent, Generic[T], frozen=True, tag="CheckRolled"):
    """An owed check was rolled. The game's own events follow with its result."""

    check: T
    dice: tuple[Die, ...]
    closing: bool = False
    spare: tuple[Die, ...] = ()
    """Dice that were given and not needed. A correction may need them."""


ReplacementCause = Literal["corrected", "taken back", "rolled again", "earlier call", "repeated"]


class RollReplaced(CommonEvent, frozen=True, tag="RollReplaced"):
    """What a card said so far of a character's checks no longer counts.

    The call was corrected, or their roll was taken back or made again. With "earlier call", that happened on the call
    that this card followed from. With "repeated", only a result that this card repeats from another has changed.
    """

    cause: ReplacementCause
    whole: bool = False
    """Whether all else that the card said of them is replaced too."""
    changed: bool = False
    """Whether the new result is another than the old."""


class RollTakenBack(CommonEvent, frozen=True, tag="RollTakenBack"):
    """One character's roll on a call was taken back, so they owe it again."""

    call: int
    rolled_in: int = 0
    """The entry in which they first rolled."""


class StillOwed(CommonEvent, frozen=True, tag="StillOwed"):
    """A character rolled something else, and still owes a check on this call."""

    call: int


class RolledInSecret(CommonEvent, frozen=True, tag="RolledInSecret"):
    always_public = True


class RolledBlind(CommonEvent, frozen=True, tag="RolledBlind"):
    """A character rolled, and the players learn how it went only when a GM reveals it."""


class ResultsRevealed(CommonEvent, frozen=True, tag="ResultsRevealed"):
    """The players now know a character's blind roll, and all that has happened to them since."""

    always_public = True


class Outcome(CommonEvent, frozen=True):
    """Stands in for an event whose numbers the reader may not know. It is never stored."""

    key: str = ""
    """One of the game's `outcomes`, or nothing if the event was only a change of numbers."""
    major: bool = False


class ManualDiceUsed(CommonEvent, frozen=True, tag="RolledAtTable"):
    """The roll just before this was made with real dice."""

    dice: tuple[Die, ...] = ()
    """All of its dice. Those that are not `typed` were rolled by the bot."""
    unused: tuple[int, ...] = ()
    """The typed faces that no roll needed."""


class RolledFirst(CommonEvent, frozen=True, tag="RolledFirst"):
    """Checks that were still owed on earlier cards were rolled before this action."""

    count: int


class DeadlineChanged(CommonEvent, frozen=True, tag="DeadlineChanged"):
    """A GM gave a call this many seconds from now. With 0, it has no deadline."""

    call: int
    seconds: int


class DeadlinePassed(CommonEvent, frozen=True, tag="DeadlinePassed"):
    call: int


class LeftOwed(CommonEvent, frozen=True, tag="LeftOwed"):
    """The bot did not roll a check, because it could lose a character whose player is not there."""

    blind: bool = False
    """Whether it only may do so: saying which would give away a blind roll."""


class AwayChanged(CommonEvent, frozen=True, tag="AwayChanged"):
    away: bool
    owing: bool = False


class SkippedAsAway(CommonEvent, frozen=True, tag="SkippedAsAway"):
    """A check was not asked of a character, because their player is away."""


class Edited(CommonEvent, frozen=True, tag="Edited"):
    field: str
    before: str
    after: str


class NoteAdded(CommonEvent, frozen=True, tag="NoteAdded"):
    """A GM put a note on a sheet, or changed the one of that name."""

    name: str
    text: str = ""
    until_scene_ends: bool = False


class GmNoteAdded(NoteAdded, frozen=True, tag="GmNoteAdded"):
    audience = Audience.GMS


class NoteRemoved(CommonEvent, frozen=True, tag="NoteRemoved"):
    """A note left a sheet: a GM removed it, or its scene ended."""

    name: str


class GmNoteRemoved(NoteRemoved, frozen=True, tag="GmNoteRemoved"):
    audience = Audience.GMS


class WhisperSent(CommonEvent, frozen=True, tag="WhisperSent"):
    """A GM told a character's player something. Everyone learns this much."""


class WhisperText(CommonEvent, frozen=True, tag="WhisperText"):
    audience = Audience.OWNER
    text: str


class CallCorrected(CommonEvent, frozen=True, tag="CallCorrected"):
    """A GM changed a call's difficulty, and its dice were judged again."""

    call: int
    changes: tuple[Edited, ...]


class Created(CommonEvent, frozen=True, tag="Created"):
    benched: bool


class Renamed(CommonEvent, frozen=True, tag="Renamed"):
    before: str
    after: str


class Deleted(CommonEvent, frozen=True, tag="Deleted"):
    pass


class OwnerChanged(CommonEvent, frozen=True, tag="Given"):
    """A character now belongs to the entry's subject."""

    benched: bool


class CharacterSelected(CommonEvent, frozen=True, tag="Chosen"):
    """A character became their player's active one."""

    benched: bool


class Moved(CommonEvent, frozen=True, tag="Moved"):
    """A character went to the scene in a channel, or to the bench."""

    benched: bool
    party: bool = False


class SceneMoved(CommonEvent, frozen=True, tag="SceneMoved"):
    always_public = True


class TurnBegan(CommonEvent, frozen=True, tag="TurnBegan"):
    turn: int


class TimePassed(CommonEvent, frozen=True, tag="TimePassed"):
    rounds: int


class Rested(CommonEvent, frozen=True, tag="Rested"):
    nights: int = 1


class SceneEnded(CommonEvent, frozen=True, tag="SceneEnded"):
    pass


class SourceAdded(CommonEvent, Generic[D], frozen=True, tag="SourceRaised"):
    source_field: ClassVar = "name"
    secret_fields: ClassVar = ("name",)
    name: str
    detail: D


class SourceRemoved(CommonEvent, Generic[D], frozen=True, tag="SourceGone"):
    source_field: ClassVar = "name"
    secret_fields: ClassVar = ("name",)
    name: str
    detail: D


class RangeChanged(CommonEvent, Generic[D], frozen=True, tag="Reached"):
    """A character came within a source's reach, or left it."""

    source_field: ClassVar = "name"
    secret_fields: ClassVar = ("name",)
    name: str
    detail: D
    within: bool


class HiddenName(CommonEvent, frozen=True, tag="Unveiled"):
    """The name of a hidden threat, in an entry from before there was `ThreatAppeared`."""

    audience = Audience.GMS
    name: str


class SourceRevealed(CommonEvent, frozen=True, tag="SourceRevealed"):
    """A hidden source's name is now known to the players."""

    always_public = True
    source_field: ClassVar = "name"
    secret_fields: ClassVar = ("name", "image")
    name: str
    image: str = ""


class ThreatAppeared(CommonEvent, frozen=True, tag="ThreatAppeared"):
    """A prepared threat entered play."""

    source_field: ClassVar = "name"
    secret_fields: ClassVar = ("name", "image")
    name: str
    image: str = ""


class ReadAloud(CommonEvent, frozen=True, tag="ReadAloud"):
    """The text that a GM prepared for the moment when a threat appears."""

    text: str


ThreatValues = tuple[tuple[str, int | str | bool], ...]


class ThreatPrepared(CommonEvent, frozen=True, tag="ThreatPrepared"):
    audience = Audience.GMS
    name: str
    options: ThreatValues = ()
    """The name and value of each of its options that is in use."""


class ThreatRemoved(CommonEvent, frozen=True, tag="ThreatRemoved"):
    audience = Audience.GMS
    name: str


class CampaignCreated(CommonEvent, frozen=True, tag="Founded"):
    name: str
    imported: bool = False


class Erased(CommonEvent, frozen=True, tag="Erased"):
    """A person had their data deleted, and this many characters went with it."""

    audience = Audience.GMS
    characters: int


class ChannelChanged(CommonEvent, frozen=True, tag="ChannelChanged"):
    added: bool
    forum: bool = False


class GmChanged(CommonEvent, frozen=True, tag="GmChanged"):
    """A role, or else the entry's subject, became a GM or stopped being one."""

    added: bool
    role: int | None = None


class Paused(CommonEvent, frozen=True, tag="Paused"):
    pass


class Resumed(CommonEvent, frozen=True, tag="Resumed"):
    pass


class RecapPosted(CommonEvent, frozen=True, tag="RecapPosted"):
    audience = Audience.GMS


class Undone(CommonEvent, frozen=True, tag="Undone"):
    """An entry was taken back. If that entry was itself an undo, `redone` is what stands again."""

    entry: int
    redone: int | None = None
    rolls: tuple[int, ...] = ()
    """The later entries that went with a call: its rolls, excuses and corrections."""


def tells_of_sheet(event: Event) -> bool:
    """Return whether an event gives away how a roll went, or what is on a character's sheet."""
    return not isinstance(event, CommonEvent) or isinstance(event, CheckRolled | ManualDiceUsed | Edited)


def common_events(check: Any, detail: Any) -> Any:
    """Return the union of this module's events that have a tag, for a game with these checks and sources."""
    game_types = {CheckRequested: check, CheckRolled: check}
    game_types |= dict.fromkeys((SourceAdded, SourceRemoved, RangeChanged), detail)
    classes = [value for value in globals().values() if isinstance(value, type)]
    stored: list[Any] = [kind for kind in classes if issubclass(kind, CommonEvent) and kind.__struct_config__.tag]
    return reduce(or_, (kind[game_types[kind]] if kind in game_types else kind for kind in stored))
