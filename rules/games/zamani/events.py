"""What can happen in Zamani."""

from typing import Literal

from msgspec import Struct

from rules.events import Event
from rules.games.zamani.sheet import Level, Result, Sheet, State, Trait, TraitKind

Cause = Literal[TraitKind, "fear", "modifier"]
"""What changes Spirit: a trait, the penalty from another source, or a modifier that was typed."""


class Defence(Struct, frozen=True):
    """Spirit against one fear, and the target that the fear has to roll at or under."""

    spirit: int
    changes: tuple[tuple[Cause, int], ...]
    strength: int
    base: int
    step: int

    @property
    def total(self) -> int:
        return self.spirit + sum(change for _, change in self.changes)

    @property
    def target(self) -> int:
        return self.base + self.step * (self.strength - self.total)


class Recovery(Struct, frozen=True):
    """What a recovery check takes."""

    fitness: int
    modifier: int
    margin: int
    sure: int

    @property
    def earned(self) -> int:
        return (self.fitness + self.modifier) * 5 - self.margin

    @property
    def needed(self) -> int:
        return max(self.earned, self.sure)


class Faced(Event, frozen=True):
    """A fear roll. A result from the table's book has no face."""

    result: Result
    defence: Defence
    face: int | None


class Immunised(Event, frozen=True):
    source: str


class Struck(Event, frozen=True):
    level: Level
    spell: int = 0


class Shielded(Event, frozen=True):
    """A source asked for no roll: its hour is still running, or the character is in shock."""

    source: str
    why: Literal["immune", "affected", "shock"]
    rounds: int = 0


class TraitGained(Event, frozen=True):
    trait: Trait
    change: int
    by_hand: bool = False


class TraitBarred(Event, frozen=True):
    """The opposite trait was held first or, without `held`, the sheet is full."""

    trait: Trait
    held: Trait | None


class TraitRemoved(Event, frozen=True):
    trait: Trait


class Scarred(Event, frozen=True):
    """The lasting cost of C!."""

    before: int
    after: int


class RecoveryTried(Event, frozen=True):
    """One check, or one for each minute of a jump. A result from the table's book has no faces."""

    recovery: Recovery
    faces: tuple[int, ...]
    passed: bool
    next_in: int


class Faded(Event, frozen=True):
    """H or C has run its 10 rounds."""

    state: State
    near: bool


class Escaped(Event, frozen=True):
    """L, M or X has lost its source."""

    state: State
    hour: int


class Returned(Event, frozen=True):
    source: str
    state: State


class HourEnded(Event, frozen=True):
    source: str
    immune: bool


class EarlierHoursEnded(Event, frozen=True):
    """Sources that are gone are only counted, since they may have been met out of the table's sight."""

    count: int


class Counting(Event, frozen=True):
    """Time has passed, and H, C or shock goes on."""

    level: Level
    rounds: int


class Cornered(Event, frozen=True):
    cornered: bool


class Benched(Event, frozen=True):
    """A roll was made outside any scene, where no source can stay."""


class Lingers(Event, frozen=True):
    """The recap at a scene's end."""

    sheet: Sheet


FearEvent = Faced | Immunised | Struck | Shielded | Scarred | RecoveryTried | Cornered | Benched
TraitEvent = TraitGained | TraitBarred | TraitRemoved
TimeEvent = Faded | Escaped | Returned | HourEnded | EarlierHoursEnded | Counting | Lingers
ZamaniEvent = FearEvent | TraitEvent | TimeEvent
