"""What a campaign of a file's system stores. The types are the same for every file, and name its parts by their keys.

A sheet or check may name a key that the file no longer has, as after an undo. The rules pass over such keys.
"""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from rules.games.system.definition import ENTRIES, ENTRIES_FOR_THREATS, FILE_BYTES, ROWS_IN_ALL, Key, Value
from rules.limits import Count, Name, Number, Tally
from rules.model import ruleset
from rules.model.events import Event

Numbers = Annotated[tuple[tuple[Key, Number], ...], Meta(max_length=100)]
StatValues = Annotated[tuple[tuple[Key, Number | Key], ...], Meta(max_length=100)]
"""A number for each key or, for a stat or setting with choices, the key of one."""
Arguments = Annotated[tuple[tuple[Key, Value], ...], Meta(max_length=20)]
Outcome = Literal["critical", "pass", "fail", "fumble", "done"]
MOST_CHOICES_OWED = 20


class Settings(ruleset.Settings, frozen=True, kw_only=True):
    definition: Annotated[str, Meta(max_length=FILE_BYTES)] = ""
    """The campaign's own copy of its file."""
    values: StatValues = ()


class Taken(Struct, frozen=True, omit_defaults=True):
    """A reaction that was taken after the dice fell, with the list's entry that was picked for it."""

    key: Key
    entry: Name = ""


class SystemCheck(ruleset.Check, frozen=True, tag="SystemCheck"):
    source_field: ClassVar = "threat"
    secret_fields: ClassVar = ("threat",)

    key: Key
    arguments: Arguments = ()
    adjusted: Arguments = ()
    """The arguments that whoever rolls may set."""
    cause: Key = ""
    """The condition that brought it at the start of a turn. It is owed only while that lasts."""
    threat: Name = ""
    """What it is rolled against, if that has a name."""
    depth: Count = 0
    """How many checks led to it."""
    taken: Annotated[tuple[Taken, ...], Meta(max_length=40)] = ()

    @property
    def adjustments(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(key for key, _ in self.adjusted)

    @property
    def from_effect(self) -> bool:
        return self.depth > 0

    def matches(self, typed: ruleset.Check) -> bool:
        return isinstance(typed, SystemCheck) and (typed.key, typed.arguments) == (self.key, self.arguments)


class ThreatOptions(Struct, frozen=True):
    arguments: Arguments = ()
    """The options of `prepare` that were given."""


class Held(Struct, frozen=True, omit_defaults=True):
    """A condition, or a row of a table, that a character has."""

    key: Key
    row: Name = ""
    rounds: Tally | None = None
    arguments: Arguments = ()
    """Those of the check that gave it, for a check that it brings each turn."""


class ListEntry(Struct, frozen=True):
    """An entry of a list, such as one Bond."""

    key: Key
    name: Name
    score: Number


class ThreatScore(Struct, frozen=True):
    """The number that a list remembers for one threat."""

    source_field: ClassVar = "name"
    secret_fields: ClassVar = ("name",)

    key: Key
    name: Name
    score: Number


class Sheet(Struct, frozen=True):
    values: StatValues
    """Stats and tracks."""
    held: Annotated[tuple[Held, ...], Meta(max_length=ROWS_IN_ALL + 20)] = ()
    choices: Annotated[tuple[Key, ...], Meta(max_length=MOST_CHOICES_OWED)] = ()
    """What has yet to be chosen: a table's row, a name for a list's entry, or whom some effects reach."""
    lost: bool = False
    offers: Annotated[tuple[tuple[Key, Tally], ...], Meta(max_length=ROWS_IN_ALL)] = ()
    """How often each choice has been offered, and under "roll" reactions, so that no old card offers a newer one."""
    entries: Annotated[tuple[ListEntry, ...], Meta(max_length=5 * ENTRIES)] = ()
    threats: Annotated[tuple[ThreatScore, ...], Meta(max_length=5 * ENTRIES_FOR_THREATS)] = ()
    carried: Annotated[tuple[tuple[Key, Numbers], ...], Meta(max_length=MOST_CHOICES_OWED)] = ()
    """The file's `values` as they stood when each open choice was offered."""
    reactions: Annotated[tuple[Key, ...], Meta(max_length=4)] = ()
    """Those that can still be taken on the latest roll."""
    clock: Tally = 0
    """The rounds since the day began, if the file does something each day."""


class Thrown(Struct, frozen=True):
    """One dice term of a formula, as it fell."""

    sides: int
    total: int
    faces: tuple[int, ...]


class Sum(Struct, frozen=True, omit_defaults=True):
    """A formula as it was worked out."""

    formula: str
    total: int
    faces: tuple[int, ...] = ()
    values: tuple[tuple[str, int], ...] = ()
    terms: tuple[Thrown, ...] = ()
    """Sums that release 2.0.0 stored have only `faces`."""


class Rolled(Event, frozen=True, tag="SystemRolled"):
    check: str
    outcome: Outcome
    roll: Sum
    target: Sum | None = None
    at_most: bool = False
    certain: bool = False
    impossible: bool = False
    totals: tuple[int, ...] = ()
    """The total of each roll, where the best or the worst of several was kept."""


class Reacted(Event, frozen=True, tag="Reacted"):
    reaction: str
    before: Rolled | None = None
    """The result that it rolled again."""


class ReactionsOffered(Event, frozen=True, tag="ReactionsOffered"):
    offer: int
    """Its count in `Sheet.offers`."""


class AmountRolled(Event, frozen=True, tag="AmountRolled"):
    parameter: str
    amount: Sum


class Changed(Event, frozen=True, tag="ValueChanged"):
    key: str
    before: int
    after: int
    amount: Sum
    assigned: bool = False
    """Whether it was set to the amount, and not changed by it."""
    maximum: int = 0


class MaximumMoved(Event, frozen=True, tag="MaximumMoved"):
    key: str
    maximum: Sum


class EntryChanged(Event, frozen=True, tag="EntryChanged"):
    """A list's entry was added, changed or removed. A score of None means that the list does not have it."""

    key: str
    name: str
    before: int | None
    after: int | None
    by_hand: bool = False


class Gained(Event, frozen=True, tag="ConditionGained"):
    held: Held
    major: bool = False
    rolls: tuple[Sum, ...] = ()


class Ended(Event, frozen=True, tag="ConditionEnded"):
    held: Held
    by_hand: bool = False


class ChoiceOwed(Event, frozen=True, tag="ChoiceOwed"):
    table: str
    major: bool = False
    offer: int = 0
    """The table's count in `Sheet.offers`."""


class ChoiceDropped(Event, frozen=True, tag="ChoiceDropped"):
    table: str
    by_hand: bool = False


class Spread(Event, frozen=True, tag="Spread"):
    """A GM said who was near this character, and shared effects reached that many."""

    key: str
    reached: int


class CharacterLost(Event, frozen=True, tag="CharacterLost"):
    pass


class DividedByZero(Event, frozen=True, tag="DividedByZero"):
    """A formula divided by zero, and so counted as 0."""


class FileReplaced(Event, frozen=True, tag="FileReplaced"):
    name: str
    command: str


AboutRolls = Rolled | AmountRolled | Reacted | ReactionsOffered
AboutSheets = Changed | MaximumMoved | EntryChanged | Gained | Ended | ChoiceOwed | ChoiceDropped | CharacterLost
AnyEvent = AboutRolls | AboutSheets | Spread | DividedByZero | FileReplaced
Step = ruleset.Step[Sheet]
RuleContext = ruleset.RuleContext[Settings, None]
