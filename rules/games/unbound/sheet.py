"""An Unbound character's sheet, and the game's settings."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from rules import limits
from rules.games.unbound.tables import (
    EMOTIONS,
    INSANITIES,
    TRACKS,
    Emotion,
    InsanityTrack,
    TraumaType,
    modifier_of,
    side_of,
    track_of,
)
from rules.limits import Count, Name, Note, Number, Tally
from rules.model import ruleset
from rules.parsing.durations import DAY
from rules.parsing.names import normalize
from rules.refusal import N_, InvalidValue

_WRONG_PARTS = N_("Only a Complex Trauma has parts, and they must be older Traumas.")
NEEDS_TWO_EMOTIONS = N_(
    "Emotional Insanity swings between two different emotions. Name them as `first` and `second` in /unbound insanity"
    " set."
)
TRAUMA_EXISTS = N_("They already have a Trauma called {name}. Choose another name.")

MAX_DAYS = 365 * limits.YEARS
MAX_PROPOSALS = 10

Score = Annotated[int, Meta(ge=1, le=99)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Days = Annotated[int, Meta(ge=0, le=MAX_DAYS)]


def clamp(number: int, least: int = -limits.NUMBER) -> int:
    return max(least, min(limits.NUMBER, number))


class Stats(Struct, frozen=True):
    fellowship: Annotated[Score, Meta(description="Fellowship score")]
    spirit: Annotated[Score, Meta(description="Spirit score")]
    intellect: Annotated[Score, Meta(description="Intellect score. Default: 10")] = 10
    thaumaturgy: Annotated[Score, Meta(description="Thaumaturgy score. Default: 10")] = 10
    mind_save: Annotated[Number | None, Meta(description="Mind Save bonus")] = None
    composure_bonus: Annotated[Number, Meta(description="Added to Composure")] = 0
    health_bonus: Annotated[Number, Meta(description="Added to Health")] = 0

    @property
    def composure(self) -> int:
        return modifier_of(self.fellowship) + modifier_of(self.spirit) + self.composure_bonus

    @property
    def full_health(self) -> int:
        return clamp(self.fellowship + modifier_of(self.spirit) + self.health_bonus, 1)

    @property
    def recovery(self) -> int:
        return max(1, modifier_of(self.fellowship))

    @property
    def highest_mind(self) -> int:
        return modifier_of(max(self.intellect, self.fellowship, self.thaumaturgy))

    @property
    def breaking_point(self) -> int:
        """The number of Traumas from which Insanity can come naturally."""
        return max(1, self.highest_mind)


class Treatment(Struct, frozen=True):
    """What it takes to remove a Trauma or a point of Insanity, and how far that has come.

    Where a number is None, the campaign's house rule gives it.
    """

    dc: Annotated[Positive | None, Meta(description="the DC to resist or treat it")] = None
    passes: Annotated[Positive | None, Meta(description="how many passed checks remove it")] = None
    failures: Annotated[Positive | None, Meta(description="how many failed exposures worsen it")] = None
    fades: Annotated[Days, Meta(description="how many quiet days remove it, or 0 for never")] = 0
    worse: Number = 0
    """What worsening and easing have added to the DC."""
    passed: Annotated[Count, Meta(description="checks passed so far")] = 0
    failed: Annotated[Count, Meta(description="exposures failed so far")] = 0
    quiet: Annotated[Days, Meta(description="quiet days so far")] = 0
    suppressed: Annotated[Days, Meta(description="for how many more days a remedy suppresses it")] = 0
    addressed: bool = False
    """Whether it has been addressed since a day last passed."""


class Trauma(Struct, frozen=True, gc=False):
    name: Name
    type: TraumaType
    notes: Annotated[Note, Meta(description="what caused it, and how it shows")] = ""
    emotion: Annotated[Emotion | None, Meta(description="the emotion that it brings on or keeps raised")] = None
    level: Annotated[Positive, Meta(description="the level of that emotion")] = 1
    resistible: Annotated[bool, Meta(description="whether a Trigger allows a check")] = False
    extreme: Annotated[bool, Meta(description="whether a Trigger may bring further Trauma")] = False
    worsens: Annotated[Days, Meta(description="how many untreated days worsen a Chronic one, or 0 for never")] = 0
    untreated: Annotated[Days, Meta(description="untreated days so far")] = 0
    parts: Annotated[tuple[Name, ...], Meta(max_length=limits.TRAITS)] = ()
    """The older Traumas that still underlie a Complex one."""
    treatment: Treatment = field(default=Treatment(), name="care")

    @property
    def holds(self) -> bool:
        """Whether it keeps an emotion at a level or more, unless a remedy suppresses it."""
        return self.emotion is not None and self.type != "trigger"

    def __post_init__(self) -> None:
        if not normalize(self.name):
            raise InvalidValue("A Trauma needs a name.")
        if self.type == "trigger" and not self.emotion:
            raise InvalidValue("A Trigger needs an emotion.")
        if self.type == "quirk" and self.emotion:
            raise InvalidValue("A Quirk has no emotion.")
        if self.type != "trigger" and (self.resistible or self.extreme):
            raise InvalidValue("Only a Trigger is resistible or extreme.")
        if self.type != "chronic" and self.worsens:
            raise InvalidValue("Only a Chronic Trauma worsens with time.")
        if self.type != "complex" and self.parts:
            raise InvalidValue(_WRONG_PARTS)


class Proposal(Struct, frozen=True):
    id: Tally
    """The number of the journal entry that proposed it."""
    trauma: Trauma


class Insanity(Struct, frozen=True):
    points: Count = 0
    supernatural: bool = False
    notes: Note = ""
    treatment: Treatment = field(default=Treatment(), name="care")

    @property
    def active(self) -> bool:
        return self.points > 0 and not self.treatment.suppressed


def strongest_holds(traumas: Iterable[Trauma]) -> dict[int, Trauma]:
    """Return the Trauma that holds each track. The newest chooses the side, and the highest on that side the level."""
    highest: dict[Emotion, Trauma] = {}
    for trauma in traumas:
        if trauma.emotion:
            older = highest.pop(trauma.emotion, trauma)
            highest[trauma.emotion] = trauma if trauma.level > older.level else older
    return {track_of(emotion): trauma for emotion, trauma in highest.items()}


def held(tracks: Sequence[int], holds: dict[int, Trauma]) -> tuple[int, ...]:
    """Move each track to the nearest position that its hold allows."""
    positions = list(tracks)
    for track, trauma in holds.items():
        assert trauma.emotion
        side = side_of(trauma.emotion)
        positions[track] = side * max(trauma.level, side * positions[track])
    return tuple(positions)


class Sheet(Struct, frozen=True):
    source_field: ClassVar = "suppressing"
    secret_fields: ClassVar = ("suppressing",)
    stats: Stats
    tracks: Annotated[tuple[Number, ...], Meta(min_length=len(TRACKS), max_length=len(TRACKS))] = (0,) * len(TRACKS)
    strain: Count = 0
    """The Emotional Health that has been lost."""
    fleeing: Count = 0
    suppressing: Name = ""
    """The Fear source that Courage holds off in this scene."""
    clock: Annotated[int, Meta(ge=0, lt=DAY)] = 0
    """Rounds that do not yet make a whole day. It runs only while something on the sheet counts days."""
    traumas: Annotated[tuple[Trauma, ...], Meta(max_length=limits.TRAITS)] = ()
    """Oldest first."""
    proposals: Annotated[tuple[Proposal, ...], Meta(max_length=MAX_PROPOSALS)] = ()
    corruptive: Insanity = Insanity()
    emotional: Insanity = Insanity()
    personality: Insanity = Insanity()
    psychosis: Insanity = Insanity()
    extremes: Annotated[tuple[Emotion, ...], Meta(max_length=2)] = ()
    """The two emotions of Emotional Insanity."""
    mania: Emotion | None = None
    other_self: Name = ""
    switched: bool = False
    deluded: bool = False
    delusion: Annotated[str, Meta(max_length=limits.REASON)] = ""
    secretly_cured: Count = field(default=0, name="untold")
    """Points of Psychosis that treatment has removed, and that players still see."""
    offers: Tally = 0
    """How many times the GM has been offered Trauma or Insanity for them. The count tells one offer from the next."""
    offer_open: bool = False
    """Whether the latest offer still waits for the GM."""

    def __post_init__(self) -> None:
        if self.emotional.points and len(set(self.extremes)) != 2:
            raise InvalidValue(NEEDS_TWO_EMOTIONS)
        if self.mania and self.mania not in self.extremes:
            raise InvalidValue("A mania must be one of the two emotions of Emotional Insanity.")
        if self.psychosis.points + self.secretly_cured > limits.NUMBER:
            raise InvalidValue("An Insanity cannot pass {limit}.", limit=limits.NUMBER)
        older: set[str] = set()
        for trauma in self.traumas:
            name = normalize(trauma.name)
            if name in older:
                raise InvalidValue(TRAUMA_EXISTS, name=trauma.name)
            if trauma.parts and not older.issuperset(map(normalize, trauma.parts)):
                raise InvalidValue(_WRONG_PARTS)
            older.add(name)

    @property
    def health(self) -> int:
        return max(0, self.stats.full_health - self.strain)

    @property
    def corruption(self) -> int:
        """The Corruptive track as it counts: its own points, and the highest of the others."""
        return self.corruptive.points + max(self.insanity(track).points for track in INSANITIES[1:])

    @property
    def positions(self) -> tuple[int, ...]:
        """The tracks as they count, mania included."""
        tracks = list(self.tracks)
        if self.mania:
            tracks[track_of(self.mania)] += side_of(self.mania) * self.emotional.points
        return held(tracks, self.holds)

    @property
    def felt(self) -> dict[Emotion, int]:
        positions = self.positions
        return {
            emotion: level for emotion in EMOTIONS if (level := positions[track_of(emotion)] * side_of(emotion)) > 0
        }

    @property
    def public(self) -> "Sheet":
        """The sheet as players know it, with nothing that a Psychosis roll has changed."""
        if not (self.deluded or self.delusion or self.secretly_cured):
            return self
        psychosis = Insanity(self.psychosis.points + self.secretly_cured, self.psychosis.supernatural)
        return replace(self, psychosis=psychosis, deluded=False, delusion="", secretly_cured=0)

    def with_offer(self) -> "Sheet":
        return replace(self, offers=self.offers + 1, offer_open=True)

    def insanity(self, track: InsanityTrack) -> Insanity:
        insanity: Insanity = getattr(self, track)
        return insanity

    @property
    def holds(self) -> dict[int, Trauma]:
        """The Trauma that holds each track, if one does."""
        return strongest_holds(t for t in self.traumas if t.holds and not t.treatment.suppressed)


class Settings(ruleset.Settings, frozen=True, kw_only=True):
    emotional_health: Annotated[bool, Meta(description="Whether to use Emotional Health and Mind Saves.")] = True
    mind_save: Annotated[
        Literal["highest", "zero"],
        Meta(description="House rule: the Mind Save bonus if none is entered. The highest Mind modifier, or zero."),
    ] = "highest"
    trauma_dc: Annotated[Positive, Meta(description="House rule: the DC to resist or treat a Trauma or Insanity.")] = 15
    trauma_passes: Annotated[
        Positive, Meta(description="House rule: how many passed checks cure a Trauma or a point of Insanity.")
    ] = 3
    trauma_failures: Annotated[
        Positive, Meta(description="House rule: how many failed exposures make a Trauma or Insanity worse.")
    ] = 3
    worsening: Annotated[
        Positive, Meta(description="House rule: how much the DC rises when a Trauma or Insanity gets worse.")
    ] = 2


RuleContext = ruleset.RuleContext[Settings, None]
Step = ruleset.Step[Sheet]
