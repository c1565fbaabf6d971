"""The events of Unbound. The journal stores each under its tag."""

from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.base import Dice
from rules.dice.result import RollResult
from rules.games.unbound.sheet import Trauma
from rules.games.unbound.tables import Emotion, InsanityTrack, Way
from rules.model.events import Audience, Event

Purpose = Literal[
    "composure", "urge", "suppress", "trigger", "mind-save", "mania", "calm", "flip", "switch", "return", "psychosis"
]


class Roll(Struct, frozen=True):
    """A d20 and its bonuses, against a DC. The face is 0 until it is rolled."""

    dc: int
    bonuses: tuple[tuple[str, int], ...]
    """Each by its key: `composure`, `mind-save`, `remedy`, `modifier` or an emotion. Release 1.0.0 stored names."""
    basis: tuple[int, str] | None = None
    """The DC is this number, plus the level of this emotion or Insanity, or of all `tracks`."""
    house: Literal["dc", "bonus"] | None = None
    """Which number comes from a house rule."""
    face: int = 0

    @property
    def needed(self) -> int:
        return self.dc - sum(bonus for _, bonus in self.bonuses)

    @property
    def total(self) -> int:
        return self.face + self.dc - self.needed

    @property
    def passed(self) -> bool:
        return self.face >= self.needed

    def rolled(self, dice: Dice) -> "Roll":
        return replace(self, face=dice.roll(20, (self.needed - 1,)))


class Terms(Struct, frozen=True):
    """The numbers of a treatment, with the house rules filled in."""

    dc: int
    passes: int
    failures: int
    house: bool


class D20Rolled(Event, frozen=True, tag="Checked"):
    source_field: ClassVar = "about"
    secret_fields: ClassVar = ("about",)
    purpose: Purpose
    roll: Roll
    about: str = ""
    """An emotion, or the name of a source or Trigger."""


class CheckNotNeeded(Event, frozen=True, tag="Lapsed"):
    """The cause of a check had gone by the time it was rolled."""


class EmotionMoved(Event, frozen=True, tag="Shifted"):
    track: int
    before: int
    after: int


class EmotionHeld(Event, frozen=True, tag="Held"):
    """A Trauma kept a track from moving as far as it would have."""

    name: str
    emotion: Emotion
    level: int


class HealthChanged(Event, frozen=True, tag="HealthChanged"):
    """Emotional Health was lost or regained. A change of 0 is harm to someone who had none left."""

    change: int
    health: int
    full: int


class MindSaveFailed(Event, frozen=True, tag="Broke"):
    """A Mind Save failed. What comes of it is the GM's choice."""

    traumas: int
    breaking_point: int
    offer: int = 0
    """The sheet's count of offers, with this one."""


class OfferDismissed(Event, frozen=True, tag="OfferDismissed"):
    """The GM chose neither Trauma nor Insanity."""


class HealthRolled(Event, frozen=True, tag="HealthRolled"):
    """The dice for an amount of harm or healing."""

    roll: RollResult


class UrgeFailed(Event, frozen=True, tag="Urged"):
    emotion: Emotion
    level: int


class RoundsFled(Event, frozen=True, tag="Fled"):
    rounds_left: int


class FearSuppressed(Event, frozen=True, tag="Braved"):
    """Courage suppressed a Fear source, or had `already` done so and no check was needed."""

    source_field: ClassVar = "source"
    secret_fields: ClassVar = ("source",)
    source: str
    already: bool = False


class TraumaProposed(Event, frozen=True, tag="Proposed"):
    id: int
    trauma: Trauma
    terms: Terms


class TraumaAccepted(Event, frozen=True, tag="Accepted"):
    name: str
    traumas: int
    breaking_point: int


class TraumaDeclined(Event, frozen=True, tag="Declined"):
    name: str
    withdrawn: bool


class TriggerFired(Event, frozen=True, tag="Fired"):
    name: str
    notes: str
    extreme: bool
    offer: int = 0
    """The sheet's count of offers, with the one that an extreme Trigger makes."""


class TriggerAlreadyFelt(Event, frozen=True, tag="TriggerAlreadyFelt"):
    """A Trigger moved nothing, since its emotion was already at this level."""

    emotion: Emotion
    level: int


class TraumaEdited(Event, frozen=True, tag="TraumaEdited"):
    name: str
    field: str
    before: str
    after: str


class TreatmentEvent(Event, frozen=True, kw_only=True):
    """Base of the events that can be about either a Trauma, by `name`, or an Insanity `track`."""

    name: str
    track: InsanityTrack | None = None


class TreatmentAttempted(TreatmentEvent, frozen=True, tag="Treated"):
    """With no roll, the result came from the group's own book."""

    way: Way
    passed: bool
    roll: Roll | None


class TreatmentProgressed(Event, frozen=True, tag="Progressed"):
    passed: int
    failed: int
    terms: Terms


class QuietDaysSet(TreatmentEvent, frozen=True, tag="Fading"):
    """So many quiet days will remove it, or none if 0. With `reset`, a failure started the count again."""

    days: int
    reset: bool = False


class SuppressionChanged(TreatmentEvent, frozen=True, tag="Dulled"):
    """A remedy suppresses it for so many days, or has worn off if 0."""

    days: int


class DcChanged(TreatmentEvent, frozen=True, tag="Regraded"):
    before: int
    after: int


class TraumaTypeChanged(Event, frozen=True, tag="Retyped"):
    """A Trauma went from Acute to Chronic, or back."""

    name: str
    chronic: bool


class TraumaRemoved(Event, frozen=True, tag="Removed"):
    name: str
    way: Way | None


class InsanityChanged(Event, frozen=True, tag="InsanityChanged"):
    track: InsanityTrack
    before: int
    after: int
    supernatural: bool
    corruption: int
    extremes: tuple[Emotion, ...]
    other_self: str


class ManiaChanged(Event, frozen=True, tag="Manic"):
    """A mania began (with a coin), flipped (with none) or ended (with no emotion)."""

    emotion: Emotion | None
    points: int = 0
    coin: int = 0


class PersonalitySwitched(Event, frozen=True, tag="Switched"):
    other_self: str
    forward: bool
    notes: str = ""


class DelusionChanged(Event, frozen=True, tag="Deluded"):
    deluded: bool
    delusion: str = ""


class TruePsychosis(Event, frozen=True, tag="Receded"):
    """The points of Psychosis that are left, and those that players see."""

    points: int
    known: int


class NotesSet(Event, frozen=True, tag="Noted"):
    notes: str


class PsychosisRolled(Event, frozen=True, tag="Veiled"):
    """All that players learn of a Psychosis check or treatment."""

    treatment: bool


class SceneRecap(Event, frozen=True, tag="Recapped"):
    """What a character carries out of a scene."""

    felt: tuple[tuple[Emotion, int], ...]
    health: tuple[int, int] | None
    traumas: int
    mania: Emotion | None
    switched: bool


AnyTreatmentEvent = TreatmentAttempted | TreatmentProgressed | QuietDaysSet | SuppressionChanged | DcChanged
PsychosisEvent = AnyTreatmentEvent | D20Rolled | CheckNotNeeded | DelusionChanged | TruePsychosis | NotesSet


class PsychosisDetails(Event, frozen=True, tag="Confided"):
    """All that one action did to a Psychosis, for GMs. It is one event, so that no count of events gives it away."""

    audience = Audience.GMS
    events: tuple[PsychosisEvent, ...]


EmotionEvent = (
    CheckNotNeeded
    | EmotionMoved
    | EmotionHeld
    | HealthChanged
    | MindSaveFailed
    | UrgeFailed
    | RoundsFled
    | FearSuppressed
    | HealthRolled
    | OfferDismissed
)
TraumaEvent = (
    TraumaProposed
    | TraumaAccepted
    | TraumaDeclined
    | TriggerFired
    | TriggerAlreadyFelt
    | TraumaEdited
    | TraumaTypeChanged
    | TraumaRemoved
)
InsanityEvent = (
    InsanityChanged | ManiaChanged | PersonalitySwitched | DelusionChanged | TruePsychosis | NotesSet | PsychosisRolled
)
UnboundEvent = (
    D20Rolled | SceneRecap | EmotionEvent | TraumaEvent | AnyTreatmentEvent | InsanityEvent | PsychosisDetails
)
