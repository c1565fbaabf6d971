"""Zamani's events. The journal stores each under its tag."""

from typing import ClassVar, Literal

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
    floor: int = 0
    """The least margin at which the fear takes effect."""

    @property
    def total(self) -> int:
        return self.spirit + sum(change for _, change in self.changes)

    @property
    def target(self) -> int:
        return self.base + self.step * (self.strength - self.total)

    @property
    def least_to_resist(self) -> int:
        """The lowest face that resists. It is over 100 if none does."""
        return max(1, self.target - self.floor + 1)


class Recovery(Struct, frozen=True):
    """The numbers that set the target of a recovery check."""

    fitness: int
    modifier: int
    margin: int
    sure: int
    """This face or less always passes."""

    @property
    def earned(self) -> int:
        return (self.fitness + self.modifier) * 5 - self.margin

    @property
    def needed(self) -> int:
        return max(self.earned, self.sure)


class SourceEvent(Event, frozen=True):
    """Base of the events that name a source."""

    source_field: ClassVar = "source"
    secret_fields: ClassVar = ("source",)
    source: str


class FearRolled(Event, frozen=True, tag="Faced"):
    """A fear roll was made. A result from the table's book has no face."""

    result: Result
    defence: Defence
    face: int | None


class ImmunityGained(SourceEvent, frozen=True, tag="Immunised"):
    """They resisted a source, and are immune to it for an hour."""


class EffectStarted(Event, frozen=True, tag="Struck"):
    """A level of fear took hold. `spell` is the rounds that its spell has left."""

    level: Level
    spell: int = 0
    serial: int = 0


class RollSkipped(SourceEvent, frozen=True, tag="Shielded"):
    """A source asked for no roll: its hour is still running, or the character is in shock."""

    why: Literal["immune", "affected", "shock"]
    rounds: int = 0


class TraitGained(Event, frozen=True, tag="TraitGained"):
    trait: Trait
    change: int
    by_hand: bool = False


class TraitBlocked(Event, frozen=True, tag="TraitBarred"):
    """A trait was not gained: its opposite was held first or, without `held`, the sheet is full."""

    trait: Trait
    held: Trait | None


class TraitRemoved(Event, frozen=True, tag="TraitRemoved"):
    trait: Trait


class ShockTookFitness(Event, frozen=True, tag="Scarred"):
    """C! took a point of Fitness, if there was one to take, and left Nightmares."""

    before: int
    after: int


class RecoveryRolled(Event, frozen=True, tag="RecoveryTried"):
    """A recovery check was made, or one for each minute of a jump. A result from a book has no faces."""

    recovery: Recovery
    faces: tuple[int, ...]
    passed: bool
    next_in: int


class EffectExpired(Event, frozen=True, tag="Faded"):
    """H or C has run its 10 rounds."""

    state: State
    near: bool


class EffectEnded(Event, frozen=True, tag="Escaped"):
    """L, M or X ended, because its source no longer reaches them."""

    state: State
    hour: int


class EffectResumed(SourceEvent, frozen=True, tag="Returned"):
    """L or M came back, because they met its source again within the hour."""

    state: State
    serial: int = 0


class HourEnded(SourceEvent, frozen=True, tag="HourEnded"):
    """A source that is present can make them roll again."""

    immune: bool


class EarlierHoursEnded(Event, frozen=True, tag="EarlierHoursEnded"):
    """The hour ended for sources that are gone. They are not named, as they may have been met in private."""

    count: int


class TimerTicked(Event, frozen=True, tag="Counting"):
    """Time has passed, and H, C or shock goes on."""

    level: Level
    rounds: int


class CorneredChanged(Event, frozen=True, tag="Cornered"):
    cornered: bool
    serial: int = 0


class Calmed(Event, frozen=True, tag="Calmed"):
    """A GM ended every effect of fear on them."""


class RolledOnBench(Event, frozen=True, tag="Benched"):
    """A roll was made outside any scene, where no source can stay."""


class SceneRecap(Event, frozen=True, tag="Lingers"):
    """The sheet as it stands at a scene's end."""

    sheet: Sheet


class ShockEdited(Event, frozen=True, tag="ShockEdited"):
    shock: bool


class NightmaresEdited(Event, frozen=True, tag="NightmaresEdited"):
    nightmares: bool


class EncounterForgotten(SourceEvent, frozen=True, tag="EncounterForgotten"):
    """A GM wiped a source's effect and hour from the sheet."""


EditEvent = ShockEdited | NightmaresEdited | EncounterForgotten
FearEvent = ImmunityGained | Calmed | RollSkipped | ShockTookFitness | CorneredChanged | RolledOnBench
TraitEvent = TraitGained | TraitBlocked | TraitRemoved
TimeEvent = EffectExpired | EffectEnded | EffectResumed | HourEnded | EarlierHoursEnded | TimerTicked
ZamaniEvent = FearRolled | RecoveryRolled | FearEvent | TraitEvent | TimeEvent | EditEvent | EffectStarted | SceneRecap


def panic_serial(event: Event) -> int | None:
    """Return the sheet's `panic_serial` as an event left it, or None if the event is not about a panic."""
    match event:
        case EffectStarted(level="M") | EffectResumed(state="M") | CorneredChanged():
            return event.serial
    return None


def is_effect(event: Event) -> bool:
    """Whether the table must know of an event in order to play on, even if the roll behind it was secret."""
    if isinstance(event, TraitGained):
        return event.trait.kind == "phobia"
    return isinstance(event, EffectStarted | EffectResumed | ShockTookFitness)
