"""What a campaign of a file's system stores. The types are the same for every file, and name its parts by their keys.

A sheet or check may name a key that the file no longer has, as after an undo. The rules pass over such keys.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.games.system.definition import FILE_BYTES, ROWS_IN_ALL, Key, Value
from rules.limits import Name, Number, Tally
from rules.model import ruleset
from rules.model.events import Event

Numbers = Annotated[tuple[tuple[Key, Number], ...], Meta(max_length=100)]
Arguments = Annotated[tuple[tuple[Key, Value], ...], Meta(max_length=20)]
Outcome = Literal["critical", "pass", "fail", "fumble", "done"]
MOST_CHOICES_OWED = 20


class Settings(ruleset.Settings, frozen=True, kw_only=True):
    definition: Annotated[str, Meta(max_length=FILE_BYTES)] = ""
    """The campaign's own copy of its file."""
    values: Numbers = ()


class SystemCheck(ruleset.Check, frozen=True, tag="SystemCheck"):
    key: Key
    arguments: Arguments = ()
    adjusted: Arguments = ()
    """The arguments that whoever rolls may set."""
    cause: Key = ""
    """The condition that brought it at the start of a turn. It is owed only while that lasts."""

    @property
    def adjustments(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(key for key, _ in self.adjusted)

    def matches(self, typed: ruleset.Check) -> bool:
        return isinstance(typed, SystemCheck) and (typed.key, typed.arguments) == (self.key, self.arguments)


class Threat(Struct, frozen=True):
    arguments: Arguments = ()
    """The options of `prepare` that were given."""


class Held(Struct, frozen=True, omit_defaults=True):
    """A condition, or a row of a table, that a character has."""

    key: Key
    row: Name = ""
    rounds: Tally | None = None
    arguments: Arguments = ()
    """Those of the check that gave it, for a check that it brings each turn."""


class Sheet(Struct, frozen=True):
    values: Numbers
    """Stats and tracks."""
    held: Annotated[tuple[Held, ...], Meta(max_length=ROWS_IN_ALL + 20)] = ()
    choices: Annotated[tuple[Key, ...], Meta(max_length=MOST_CHOICES_OWED)] = ()
    """The tables from which a row has yet to be chosen."""
    lost: bool = False
    offers: Annotated[tuple[tuple[Key, Tally], ...], Meta(max_length=ROWS_IN_ALL)] = ()
    """How many times each table has come to be owed, so that an old card does not offer a newer choice."""


class Sum(Struct, frozen=True, omit_defaults=True):
    """A formula as it was worked out."""

    formula: str
    total: int
    faces: tuple[int, ...] = ()
    values: tuple[tuple[str, int], ...] = ()


class Rolled(Event, frozen=True, tag="SystemRolled"):
    check: str
    outcome: Outcome
    roll: Sum
    target: Sum | None = None
    at_most: bool = False
    certain: bool = False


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


class Gained(Event, frozen=True, tag="ConditionGained"):
    held: Held
    major: bool = False
    rolls: tuple[Sum, ...] = ()

    @property
    def is_turning_point(self) -> bool:
        return self.major


class Ended(Event, frozen=True, tag="ConditionEnded"):
    held: Held


class ChoiceOwed(Event, frozen=True, tag="ChoiceOwed"):
    table: str
    major: bool = False
    offer: int = 0
    """The table's count in `Sheet.offers`."""

    @property
    def is_turning_point(self) -> bool:
        return self.major


class ChoiceDropped(Event, frozen=True, tag="ChoiceDropped"):
    table: str


class CharacterLost(Event, frozen=True, tag="CharacterLost"):
    @property
    def is_turning_point(self) -> bool:
        return True


class FileReplaced(Event, frozen=True, tag="FileReplaced"):
    name: str
    command: str


AnyEvent = Rolled | AmountRolled | Changed | Gained | Ended | ChoiceOwed | ChoiceDropped | CharacterLost | FileReplaced
Step = ruleset.Step[Sheet]
RuleContext = ruleset.RuleContext[Settings, None]
