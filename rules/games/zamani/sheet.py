"""Zamani's fixed numbers and stored state: a sheet, the checks it can owe, a source of fear, and the settings."""

from itertools import pairwise
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules import limits
from rules.limits import Name, Number, Tally
from rules.model import ruleset
from rules.parsing.durations import HOUR, MINUTE, parse_duration
from rules.parsing.names import normalize, parse_name
from rules.refusal import InvalidValue, Refusal

Kind = Literal["creature", "object", "situation", "spell", "phobia"]
Level = Literal["L", "M", "H", "X", "C", "C!"]
Result = Literal["resisted", Level]
TraitKind = Literal["hardened", "phobia", "special"]

LEVELS: tuple[Level, ...] = ("L", "M", "H", "X", "C", "C!")
RESULTS: tuple[Result, ...] = ("resisted", *LEVELS)

SHAKEN_PENALTY = -2
CORNERED_PENALTY = -4
DEFAULT_STRENGTH = 5
USUAL_STRENGTHS = (1, 3, 5, 7, 10, 15)
"""The rows of the table of odds."""

MAX_SCORE = 99
MAX_ENCOUNTERS = 50


Score = Annotated[int, Meta(ge=1, le=MAX_SCORE)]
Size = Annotated[int, Meta(ge=0, le=MAX_SCORE)]
Minute = Annotated[int, Meta(ge=0, le=MINUTE)]

State = Literal["immune", "L", "M", "H", "X", "C", "woken", "spent"]
"""`woken` is awake after C with the new roll not yet asked for. `spent` has only its hour left."""


class Stats(Struct, frozen=True):
    spirit: Annotated[Score, Meta(description="Spirit, which defends against fear.")]
    fitness: Annotated[Score, Meta(description="Fitness, which brings them out of shock.")]


class Fear(Struct, frozen=True):
    """What a source is, besides its name."""

    secret_fields: ClassVar = ("like",)
    kind: Kind
    strength: Size
    like: Name
    """Its likeness: what counts as similar to it, for traits."""
    duration: Tally = 0
    """The rounds that it lasts each time it is brought in. 0 is until it is dismissed."""

    @property
    def hardens(self) -> bool:
        """Whether resisting it gives Hardened Reaction, and whether that trait helps against it."""
        return self.kind not in ("spell", "phobia")


class ThreatOptions(Struct, frozen=True):
    """A source as a GM prepares it."""

    kind: Annotated[
        Kind | None,
        Meta(description="What sort of thing it is. A new source is a creature, or a spell if it has a duration."),
    ] = None
    strength: Annotated[Size, Meta(description="How frightening it is, compared with Spirit. A new source has 5.")] = (
        DEFAULT_STRENGTH
    )
    like: Annotated[
        Name | None,
        Meta(description="What it is like, such as: undead. Traits go by this. A new source uses its name."),
    ] = None
    duration: Annotated[Name | None, Meta(description="How long a spell lasts, such as 5 rounds or 10m.")] = None

    def __post_init__(self) -> None:
        try:
            parse_rounds(self.duration)
            if self.like is not None:
                parse_name(self.like)
        except Refusal as refusal:
            raise InvalidValue(*refusal.sentences, **refusal.values) from None


def parse_rounds(duration: str | None) -> int | None:
    """Read a source's duration, in which 0 is until it is dismissed."""
    if duration is None:
        return None
    return 0 if duration.strip() == "0" else parse_duration(duration)


class Trait(Struct, frozen=True):
    """A lasting trait that changes Spirit against similar sources."""

    source_field: ClassVar = "source"
    secret_fields: ClassVar = ("source", "like")
    kind: TraitKind
    like: Name
    """A special trait without a likeness counts against every fear."""
    modifier: Number = 0
    """A special trait's change to Spirit. The settings give that of the others."""
    source: Name = ""
    """The source whose roll gave it, if one did. Its likeness is hidden for as long as that source is."""


class Encounter(Struct, frozen=True):
    """What is left of a character's last roll against one source."""

    source_field: ClassVar = "name"
    secret_fields: ClassVar = ("name",)
    name: Name
    fear: Fear
    state: State
    hour: Annotated[int, Meta(ge=0, le=HOUR)] = HOUR
    """Rounds until the source can ask for a roll again."""
    rounds: Minute = 0
    """What is left of H or C."""
    spell: Tally = 0
    """What is left of a spell, which follows its victim out of the scene."""
    near: bool = True
    """Whether the source reached them when the encounter was last updated."""

    @property
    def in_force(self) -> bool:
        return self.state in ("H", "C") or (self.near and self.state in ("L", "M", "X"))


class Sheet(Struct, frozen=True):
    stats: Stats
    traits: Annotated[tuple[Trait, ...], Meta(max_length=limits.TRAITS)] = ()
    nightmares: bool = False
    encounters: Annotated[tuple[Encounter, ...], Meta(max_length=MAX_ENCOUNTERS)] = ()
    cornered: bool = False
    shock: Minute = 0
    """In C!, the rounds until the next recovery check."""
    panic_serial: Tally = 0
    """Counts the times that a panic began, resumed or was marked, so that only the latest card has its button."""

    def __post_init__(self) -> None:
        if len({normalize(encounter.name) for encounter in self.encounters}) < len(self.encounters):
            raise InvalidValue("A sheet lists one source twice.")
        if len({(t.kind == "special", normalize(t.like), t.source) for t in self.traits}) < len(self.traits):
            raise InvalidValue("A sheet has two traits for the same thing, and can only have one of them.")

    @property
    def effects(self) -> list[Encounter]:
        """The encounters whose level is in force, the worst first."""
        return [met for level in reversed(LEVELS) for met in self.encounters if met.state == level and met.in_force]

    @property
    def fear_rank(self) -> int:
        """The worst active level of fear, from 1 for L to 6 for C!. 0 is unafraid."""
        if self.shock:
            return len(LEVELS)
        return max((LEVELS.index(met.state) + 1 for met in self.effects if met.state in LEVELS), default=0)

    @property
    def panicking(self) -> bool:
        return any(encounter.state == "M" and encounter.near for encounter in self.encounters)

    @property
    def penalty(self) -> int:
        """The penalty to their rolls and defences. Of several, only the worst applies."""
        if self.cornered and self.panicking:
            return CORNERED_PENALTY
        return SHAKEN_PENALTY if any(encounter.state == "L" and encounter.near for encounter in self.encounters) else 0

    def without(self, source: str) -> "Sheet":
        return replace(self, encounters=tuple(e for e in self.encounters if normalize(e.name) != normalize(source)))


class FearRoll(ruleset.Check, frozen=True, tag="FearRoll"):
    """The d100 that a source rolls against a character's Spirit."""

    source_field: ClassVar = "source"
    secret_fields: ClassVar = ("source",)
    adjustments = ("modifier", "result")
    source: Name
    fear: Fear
    modifier: Number = 0
    result: Result | None = None
    """From the table's own book, in place of the die."""
    again: bool = False
    """The new roll that X and C call for, which the hour does not stop."""
    spell: Tally = 0
    """The rounds that the source had left when the roll was asked for. 0 is no limit."""
    paralysed: bool = False
    """Whether X asks for it, so that it lapses when X does."""

    def matches(self, typed: ruleset.Check) -> bool:
        """Any roll against the same source settles this one."""
        return isinstance(typed, FearRoll) and normalize(typed.source) == normalize(self.source)

    def adjusted_like(self, typed: Self) -> Self:
        """Take the source as it is now too, since a GM can change it with the same command."""
        return replace(super().adjusted_like(typed), fear=typed.fear)


class RecoveryCheck(ruleset.Check, frozen=True, tag="RecoveryCheck"):
    """The d100 that a character in shock rolls against Fitness."""

    single = True
    adjustments = ("modifier", "result")
    modifier: Number = 0
    result: bool | None = None


class Settings(ruleset.Settings, frozen=True, kw_only=True):
    margins: Annotated[
        tuple[limits.Count, ...],
        Meta(
            max_length=6,
            description="House rule: the margin at which each of the six levels of fear begins, mildest first.",
        ),
    ] = (0, 20, 35, 50, 60, 70)
    base: Annotated[
        int, Meta(ge=0, le=100, description="House rule: the fear's target when its strength equals Spirit.")
    ] = 50
    step: Annotated[
        int, Meta(ge=1, le=100, description="House rule: what each point of strength over Spirit adds to the target.")
    ] = 5
    hardened: Annotated[
        int,
        Meta(ge=0, le=MAX_SCORE, description="What Hardened Reaction adds to Spirit. The game's trait page says 4."),
    ] = 2
    phobia: Annotated[
        int,
        Meta(
            ge=-MAX_SCORE,
            le=MAX_SCORE,
            description="House rule: how much a Phobia lowers Spirit. 2 and -2 mean the same.",
        ),
    ] = -2
    recovery: Annotated[
        int, Meta(ge=1, le=100, description="House rule: a recovery check always passes on this or less.")
    ] = 5

    def __post_init__(self) -> None:
        if len(self.floors) != len(LEVELS) or any(low >= high for low, high in pairwise(self.floors)):
            raise InvalidValue(
                "`margins` takes six rising numbers, one for each level of fear, such as `0 20 35 50 60 70`."
            )

    @property
    def floors(self) -> tuple[int, ...]:
        """The least margin of each level. L's 0 can be left out."""
        return self.margins if len(self.margins) == len(LEVELS) else (0, *self.margins)


RuleContext = ruleset.RuleContext[Settings, Fear]
Step = ruleset.Step[Sheet]
ZamaniCheck = FearRoll | RecoveryCheck
