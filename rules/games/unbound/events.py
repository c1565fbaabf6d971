"""What can happen in Unbound."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.unbound.sheet import Trauma
from rules.games.unbound.tables import Emotion, InsanityTrack, Way
from rules.model.events import Audience, Event

Purpose = Literal[
    "composure", "urge", "suppress", "trigger", "mind-save", "mania", "calm", "flip", "switch", "return", "psychosis"
]


class Roll(Struct, frozen=True):
    """A d20 and its named bonuses, against a DC. The face is 0 until it is thrown."""

    dc: int
    bonuses: tuple[tuple[str, int], ...]
    basis: tuple[int, str] | None = None
    """The DC is this number, plus the track of this name."""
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

    def thrown(self, dice: Dice) -> "Roll":
        return replace(self, face=dice.roll(20, (self.needed - 1,)))


class Terms(Struct, frozen=True):
    """The numbers of a treatment, with the house rules filled in."""

    dc: int
    passes: int
    failures: int
    house: bool


class Checked(Event, frozen=True, tag="Checked"):
    purpose: Purpose
    roll: Roll
    about: str = ""


class Lapsed(Event, frozen=True, tag="Lapsed"):
    """The cause of a check had gone by the time it was rolled."""


class Shifted(Event, frozen=True, tag="Shifted"):
    track: int
    before: int
    after: int


class Held(Event, frozen=True, tag="Held"):
    """A Trauma kept a track from moving as far as it would have."""

    name: str
    emotion: Emotion
    level: int


class HealthChanged(Event, frozen=True, tag="HealthChanged"):
    change: int
    health: int
    full: int


class Broke(Event, frozen=True, tag="Broke"):
    """A Mind Save failed. What comes of it is the GM's choice."""

    traumas: int
    breaking_point: int


class Urged(Event, frozen=True, tag="Urged"):
    emotion: Emotion
    level: int


class Fled(Event, frozen=True, tag="Fled"):
    rounds_left: int


class Braved(Event, frozen=True, tag="Braved"):
    """A Fear source is suppressed: from now on, or `already`, so that no check was needed."""

    source: str
    already: bool = False


class Proposed(Event, frozen=True, tag="Proposed"):
    id: int
    trauma: Trauma
    terms: Terms


class Accepted(Event, frozen=True, tag="Accepted"):
    name: str
    traumas: int
    breaking_point: int


class Declined(Event, frozen=True, tag="Declined"):
    name: str
    withdrawn: bool


class Fired(Event, frozen=True, tag="Fired"):
    name: str
    notes: str
    extreme: bool


class Treated(Event, frozen=True, tag="Treated"):
    """With no roll, the result came from the table's own book."""

    name: str
    way: Way
    passed: bool
    roll: Roll | None


class Progressed(Event, frozen=True, tag="Progressed"):
    passed: int
    failed: int
    terms: Terms


class Fading(Event, frozen=True, tag="Fading"):
    """Time will remove something, or with `reset` starts on that again."""

    name: str
    days: int
    reset: bool = False


class Dulled(Event, frozen=True, tag="Dulled"):
    """A remedy suppresses something for some days, or with none has worn off."""

    name: str
    days: int


class Regraded(Event, frozen=True, tag="Regraded"):
    name: str
    before: int
    after: int


class Retyped(Event, frozen=True, tag="Retyped"):
    """A Trauma went from Acute to Chronic, or back."""

    name: str
    chronic: bool


class Removed(Event, frozen=True, tag="Removed"):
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


class Manic(Event, frozen=True, tag="Manic"):
    """A mania began with a coin, flipped with none, or with no emotion ended."""

    emotion: Emotion | None
    points: int = 0
    coin: int = 0


class Switched(Event, frozen=True, tag="Switched"):
    other_self: str
    forward: bool
    notes: str = ""


class Deluded(Event, frozen=True, tag="Deluded"):
    deluded: bool
    delusion: str = ""


class Receded(Event, frozen=True, tag="Receded"):
    """Psychosis as it truly stands, and as the table sees it."""

    points: int
    known: int


class Noted(Event, frozen=True, tag="Noted"):
    notes: str


class Veiled(Event, frozen=True, tag="Veiled"):
    """All that the table learns of a Psychosis check or treatment."""

    treatment: bool


class Recapped(Event, frozen=True, tag="Recapped"):
    """What outlasts a scene."""

    felt: tuple[tuple[Emotion, int], ...]
    health: tuple[int, int] | None
    traumas: int
    mania: Emotion | None
    switched: bool


CareEvent = Treated | Progressed | Fading | Dulled | Regraded
Confidence = CareEvent | Checked | Lapsed | Deluded | Receded | Noted


class Confided(Event, frozen=True, tag="Confided"):
    """All that one action did to a Psychosis. As one event, not even its length shows."""

    audience = Audience.GMS
    events: tuple[Confidence, ...]


EmotionEvent = Lapsed | Shifted | Held | HealthChanged | Broke | Urged | Fled | Braved | Recapped
TraumaEvent = Proposed | Accepted | Declined | Fired | Retyped | Removed
InsanityEvent = InsanityChanged | Manic | Switched | Deluded | Receded | Noted | Veiled
UnboundEvent = Checked | EmotionEvent | TraumaEvent | CareEvent | InsanityEvent | Confided
