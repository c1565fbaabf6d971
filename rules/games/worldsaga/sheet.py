"""What World Saga keeps: a character's sheet, the tests they can owe, a prepared threat, and the settings."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from rules.dice.formula import parse_amount
from rules.games.worldsaga.tables import (
    COURAGE_RESTS_ON,
    LOWERS,
    MOST_TRAUMAS,
    RESOLVE_RESTS_ON,
    Attribute,
    Outcome,
    State,
    Trauma,
)
from rules.limits import Count, Name, Number, Tally
from rules.model import ruleset
from rules.refusal import InvalidValue, Refusal

Resolve = Annotated[int, Meta(ge=1, le=99)]
Score = Annotated[int, Meta(ge=-99, le=99)]
Face = Annotated[int, Meta(ge=1, le=20)]


class Settings(ruleset.Settings, frozen=True, kw_only=True):
    bane: Annotated[
        int,
        Meta(
            ge=-10,
            le=10,
            description="House rule: how much each Bane lowers the number to roll under. 2 and −2 mean the same.",
        ),
    ] = -2
    boon: Annotated[
        int,
        Meta(
            ge=0,
            le=10,
            description="House rule: how much a Boon raises the number to roll under, if it cancels no Bane.",
        ),
    ] = 2
    trauma_effects: Annotated[
        Literal["apply", "note"],
        Meta(description="House rule: whether Traumas lower Resolve and Courage (apply), or only an attribute (note)."),
    ] = "apply"
    reroll_cost: Annotated[
        int, Meta(ge=1, le=99, description="House rule: the Courage that a Valiant Action's reroll costs.")
    ] = 3
    lower_cost: Annotated[
        int, Meta(ge=1, le=20, description="House rule: the Courage that it costs to lower a die by 1.")
    ] = 1
    recovery_die: Annotated[
        int,
        Meta(
            ge=1, le=100, description="House rule: the sides of the die that Assess Conviction and Share Spirit roll."
        ),
    ] = 6
    comfort: Annotated[
        int, Meta(ge=1, le=99, description="House rule: the Fear that Comfort Fears removes if no amount is given.")
    ] = 1


class ResolveCheck(ruleset.Check, frozen=True, kw_only=True):
    """What all the tests share. `result` is an outcome from the group's own book, in place of the d20."""

    difficulty = ("banes", "boons")
    adjustments = ("banes", "boons", "result")
    banes: Count = 0
    boons: Count = 0
    result: Outcome | None = None


class OrdinaryCheck(ResolveCheck, frozen=True, kw_only=True, tag="OrdinaryTest"):
    target: Number | None = None
    """The number to roll at or under, if not Resolve."""


class ConfrontFear(ResolveCheck, frozen=True, kw_only=True, tag="ConfrontFear"):
    earlier: Count = 0
    """The Fear that was held before the one to be confronted."""


class LosingControl(ResolveCheck, frozen=True, kw_only=True, tag="LosingControl"):
    single = True


class SuppressTrauma(ResolveCheck, frozen=True, kw_only=True, tag="SuppressTrauma"):
    trauma: Trauma
    frightened: bool = False
    """Whether they had Fear as the danger passed. A rest before the roll does not lift that Bane."""


AnyCheck = OrdinaryCheck | ConfrontFear | LosingControl | SuppressTrauma


class Stats(Struct, frozen=True):
    """The values before any Trauma. Attributes are only shown, so they can be left out."""

    resolve: Annotated[Resolve, Meta(description="Resolve before any Trauma: the number to roll at or under on a d20.")]
    courage: Annotated[Count, Meta(description="Maximum Courage before any Trauma.")]
    cor: Annotated[Score | None, Meta(description="COR before any Trauma, to show on the sheet.")] = None
    int: Annotated[Score | None, Meta(description="INT before any Trauma, to show on the sheet.")] = None
    wil: Annotated[Score | None, Meta(description="WIL before any Trauma, to show on the sheet.")] = None
    cha: Annotated[Score | None, Meta(description="CHA before any Trauma, to show on the sheet.")] = None
    per: Annotated[Score | None, Meta(description="PER before any Trauma, to show on the sheet.")] = None
    emp: Annotated[Score | None, Meta(description="EMP before any Trauma, to show on the sheet.")] = None


class ThreatOptions(Struct, frozen=True):
    """What a prepared threat does: it deals Spiritual damage, or else calls for a Resolve test."""

    damage: Annotated[
        Name | None,
        Meta(description="Its Spiritual damage, such as 3 or 2d6+1. Leave empty for a Resolve test instead."),
    ] = None
    banes: Annotated[int, Meta(ge=0, le=20, description="Banes on its Resolve test.")] = 0
    boons: Annotated[int, Meta(ge=0, le=20, description="Boons on its Resolve test.")] = 0

    def __post_init__(self) -> None:
        if self.damage is None:
            return
        if self.banes or self.boons:
            raise InvalidValue(
                "A threat either deals `damage`, or calls a Resolve test with `banes` and `boons`. Give one or the "
                "other."
            )
        try:
            parse_amount(self.damage)
        except Refusal as refusal:
            raise InvalidValue("That damage cannot be rolled. {cause}", cause=refusal) from None


class HeldTrauma(Struct, frozen=True):
    """A Trauma that a character has."""

    trauma: Trauma
    suppressed: bool = False


Traumas = Annotated[tuple[HeldTrauma, ...], Meta(max_length=MOST_TRAUMAS)]


class BeforeRoll(Struct, frozen=True):
    """All that a test's consequences can change, short of the fourth Trauma."""

    courage: Count
    traumas: Traumas
    state: State
    faltered: bool


class LatestRoll(Struct, frozen=True, kw_only=True):
    """The test that a Valiant Action can still change."""

    check: AnyCheck = field(name="test")
    face: Face | None
    needed: Face
    outcome: Outcome
    before: BeforeRoll


class Sheet(Struct, frozen=True):
    stats: Stats
    courage: Count
    """Read it through `courage_left`, since a change of settings can bring the maximum below it."""
    fear: Count = 0
    traumas: Traumas = ()
    state: State = "steady"
    faltered: bool = False
    """Whether Confront Fear has been failed in this scene."""
    lost: bool = False
    tests: Tally = 0
    """How many tests have been rolled, which tells a card whether its test is still the latest."""
    latest: LatestRoll | None = None

    @property
    def can_act(self) -> bool:
        """Whether they can take ordinary tests. Someone Uncontrolled can, as the GM decides."""
        return self.state in ("steady", "uncontrolled")

    def lowered(self, *attributes: Attribute) -> int:
        """What active Traumas take off these attributes."""
        return sum(not held.suppressed and LOWERS[held.trauma] in attributes for held in self.traumas)

    def resolve_lost(self, settings: Settings) -> int:
        return self.lowered(*RESOLVE_RESTS_ON) if settings.trauma_effects == "apply" else 0

    def maximum(self, settings: Settings) -> int:
        taken = self.lowered(*COURAGE_RESTS_ON) if settings.trauma_effects == "apply" else 0
        return max(0, self.stats.courage - taken)

    def courage_left(self, settings: Settings) -> int:
        return min(self.courage, self.maximum(settings))

    def replace_trauma(self, old: HeldTrauma, *new: HeldTrauma) -> tuple[HeldTrauma, ...]:
        """Return the Traumas with the first that equals `old` replaced, or removed."""
        index = self.traumas.index(old)
        return (*self.traumas[:index], *new, *self.traumas[index + 1 :])


RuleContext = ruleset.RuleContext[Settings, None]
Step = ruleset.Step[Sheet]
