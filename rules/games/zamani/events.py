"""What can happen in Zamani."""

from typing import Literal

from msgspec import Struct

from rules.games.zamani.sheet import Level, Result, Sheet, State, Trait, TraitKind
from rules.model.events import Event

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


class Faced(Event, frozen=True, tag="Faced"):
    """A fear roll. A result from the table's book has no face."""

    result: Result
    defence: Defence
    face: int | None


class Immunised(Event, frozen=True, tag="Immunised"):
    source: str


class Struck(Event, frozen=True, tag="Struck"):
    level: Level
    spell: int = 0


class Shielded(Event, frozen=True, tag="Shielded"):
    """A source asked for no roll: its hour is still running, or the character is in shock."""

    source: str
    why: Literal["immune", "affected", "shock"]
    rounds: int = 0


class TraitGained(Event, frozen=True, tag="TraitGained"):
    trait: Trait
    change: int
    by_hand: bool = False


class TraitBarred(Event, frozen=True, tag="TraitBarred"):
    """The opposite trait was held first or, without `held`, the sheet is full."""

    trait: Trait
    held: Trait | None


class TraitRemoved(Event, frozen=True, tag="TraitRemoved"):
    trait: Trait


class Scarred(Event, frozen=True, tag="Scarred"):
    """The lasting cost of C!."""

    before: int
    after: int


class RecoveryTried(Event, frozen=True, tag="RecoveryTried"):
    """One check, or one for each minute of a jump. A result from the table's book has no faces."""

    recovery: Recovery
    faces: tuple[int, ...]
    passed: bool
    next_in: int


class Faded(Event, frozen=True, tag="Faded"):
    """H or C has run its 10 rounds."""

    state: State
    near: bool


class Escaped(Event, frozen=True, tag="Escaped"):
    """L, M or X has lost its source."""

    state: State
    hour: int


class Returned(Event, frozen=True, tag="Returned"):
    source: str
    state: State


class HourEnded(Event, frozen=True, tag="HourEnded"):
    source: str
    immune: bool


class EarlierHoursEnded(Event, frozen=True, tag="EarlierHoursEnded"):
    """Sources that are gone are only counted, since they may have been met out of the table's sight."""

    count: int


class Counting(Event, frozen=True, tag="Counting"):
    """Time has passed, and H, C or shock goes on."""

    level: Level
    rounds: int


class Cornered(Event, frozen=True, tag="Cornered"):
    cornered: bool


class Benched(Event, frozen=True, tag="Benched"):
    """A roll was made outside any scene, where no source can stay."""


class Lingers(Event, frozen=True, tag="Lingers"):
    """The recap at a scene's end."""

    sheet: Sheet


FearEvent = Faced | Immunised | Struck | Shielded | Scarred | RecoveryTried | Cornered | Benched
TraitEvent = TraitGained | TraitBarred | TraitRemoved
TimeEvent = Faded | Escaped | Returned | HourEnded | EarlierHoursEnded | Counting | Lingers
ZamaniEvent = FearEvent | TraitEvent | TimeEvent
