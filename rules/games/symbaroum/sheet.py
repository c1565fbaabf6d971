"""What Symbaroum stores: a character's sheet, the tests they can owe, an aura, and the settings."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from rules.games.symbaroum.tables import Condition, Degree, DreadDie, Level, Reaction
from rules.limits import Count, Name, Number
from rules.model import ruleset
from rules.refusal import InvalidValue

LOWEST_SCORE, HIGHEST_SCORE = 1, 25
Score = Annotated[int, Meta(ge=LOWEST_SCORE, le=HIGHEST_SCORE)]
LEAST_MAXIMUM = 5


class Stats(Struct, frozen=True):
    resolute: Annotated[Score, Meta(description="Resolute, from 1 to 25.")]
    cunning: Annotated[Score, Meta(description="Cunning, from 1 to 25.")]
    accurate: Annotated[Score, Meta(description="Accurate, from 1 to 25.")] = 10
    discreet: Annotated[Score, Meta(description="Discreet, from 1 to 25.")] = 10
    persuasive: Annotated[Score, Meta(description="Persuasive, from 1 to 25.")] = 10
    quick: Annotated[Score, Meta(description="Quick, from 1 to 25.")] = 10
    strong: Annotated[Score, Meta(description="Strong, from 1 to 25.")] = 10
    vigilant: Annotated[Score, Meta(description="Vigilant, from 1 to 25.")] = 10
    leader: Annotated[
        bool, Meta(description="Whether they have Leader, which lets them use Persuasive against Dismay.")
    ] = False
    steadfast: Annotated[
        bool, Meta(description="Whether they have Steadfast, which gives a second try against Despair and Dismay.")
    ] = False

    @property
    def base_maximum(self) -> int:
        """Maximum Despair before it is raised to its floor. The Threshold is worked out from this."""
        return self.resolute + 10 - self.cunning

    @property
    def maximum(self) -> int:
        return max(LEAST_MAXIMUM, self.base_maximum)

    @property
    def threshold(self) -> int:
        return max(1, (self.base_maximum + 1) // 2)


class Veteran(Struct):
    """What a character brings along from earlier play, in `create` and in a party's spreadsheet."""

    permanent: Annotated[Count, Meta(description="Permanent Despair that they already have.")] = 0
    temporary: Annotated[Count, Meta(description="Temporary Despair that they already have.")] = 0


class ActiveReaction(Struct, frozen=True):
    """A Reaction that is on a sheet."""

    reaction: Reaction
    turns: Annotated[int, Meta(ge=1, le=2)] | None
    """How many new turns end it. Shake and Rabbit wait for their test instead."""

    def __str__(self) -> str:
        return self.reaction


class Sheet(Struct, frozen=True):
    stats: Stats
    temporary: Count = 0
    permanent: Count = 0
    lost: bool = False
    traumatised: bool = False
    """Whether Trauma has struck in this scene."""
    reactions: Annotated[tuple[ActiveReaction, ...], Meta(max_length=6)] = ()
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=6)] = ()
    dread: DreadDie = 0
    dread_held: DreadDie = 0
    """A die gained as the turn closed, which the next turn still has at full size."""
    faced_dismay: bool = False
    """Whether this turn's Dismay test has been rolled."""
    final_action: bool = False
    """Whether they are lost, and may still roll the one test that Complete Despair allows."""

    @property
    def despair(self) -> int:
        return self.temporary + self.permanent

    @property
    def at_maximum(self) -> bool:
        """Whether they are in play at or past the Maximum, which only an edit brings about."""
        return not self.lost and self.despair >= self.stats.maximum

    def can_suffer_trauma(self, settings: "Settings") -> bool:
        return settings.trauma == "every" or not self.traumatised

    def has_reaction(self, reaction: Reaction) -> bool:
        return any(active.reaction is reaction for active in self.reactions)


class Aura(Struct, frozen=True):
    level: Level


class DespairTest(ruleset.Check, frozen=True, tag="DespairTest"):
    """A test against one horror."""

    difficulty = ("degree", "modifier")
    source_field: ClassVar = "threat"
    secret_fields: ClassVar = ("threat",)
    degree: Degree
    modifier: Number = 0
    threat: Name = ""

    def matches(self, typed: ruleset.Check) -> bool:
        return isinstance(typed, DespairTest) and typed.degree == self.degree


class DismayTest(ruleset.Check, frozen=True, tag="DismayTest"):
    """A test against an aura. It names the one that asked for it, and is rolled against the strongest in range."""

    single = True
    source_field: ClassVar = "creature"
    secret_fields: ClassVar = ("creature",)
    level: Level
    creature: Name = ""
    modifier: Number = 0


class ThreatOptions(Struct, frozen=True):
    """What a prepared threat becomes: an aura of some level, or a Despair test of some degree."""

    level: Annotated[Level | None, Meta(description="For an aura of Dismay: how strong it is.")] = None
    degree: Annotated[Degree | None, Meta(description="For a Despair test: how horrible it is.")] = None
    modifier: Annotated[Number, Meta(description="For a Despair test: a bonus or, if negative, a penalty.")] = 0

    def __post_init__(self) -> None:
        if (self.level is None) == (self.degree is None):
            raise InvalidValue(
                "A threat has either a `level`, for an aura of Dismay, or a `degree`, for one Despair test. Give one "
                "of them."
            )
        if self.level and self.modifier:
            raise InvalidValue(
                "Only a threat with a `degree` can have a `modifier`. An aura's `level` already sets its penalty."
            )


class Settings(ruleset.Settings, frozen=True, kw_only=True):
    naturals: Annotated[bool, Meta(description="A 1 on the d20 always passes, and a 20 always fails.")] = True
    trauma: Annotated[
        Literal["once", "every"],
        Meta(description="Trauma happens once a scene, or every time Despair rises to or past the Threshold."),
    ] = "once"
    leader: Annotated[
        Literal["dismay", "despair"],
        Meta(description="A Leader may use Persuasive against Dismay only, or in Despair tests too."),
    ] = "dismay"


RuleContext = ruleset.RuleContext[Settings, Aura]
Step = ruleset.Step[Sheet]
FearTest = DespairTest | DismayTest
