"""The events of Symbaroum."""

from typing import Literal

from msgspec import Struct

from rules.dice.result import RollResult
from rules.games.symbaroum.sheet import ActiveReaction
from rules.games.symbaroum.tables import Attribute, Condition, DreadDie, Kind, Level, Reaction
from rules.model.events import Event


class Target(Struct, frozen=True):
    """The number to roll at or under, with the terms that add up to it."""

    attribute: Attribute
    score: int
    difficulty: int = 0
    modifier: int = 0
    condition: Condition | None = None
    needed: int = 0


class FearTestRolled(Event, frozen=True, tag="Resisted"):
    """A Despair test was rolled or, with a level, a Dismay test. A second face is Steadfast's second try."""

    target: Target
    faces: tuple[int, ...]
    passed: bool
    level: Level | None = None
    naturals: bool = False
    """Whether a 1 would have passed, whatever the target."""


class AttributeTested(Event, frozen=True, tag="Tested"):
    """An ordinary test was rolled. A second face comes from Disfavor."""

    target: Target
    kind: Kind
    faces: tuple[int, ...]
    passed: bool
    disfavor: Reaction | None = None
    dread: DreadDie = 0
    dread_face: int = 0
    screaming: bool = False
    final: bool = False
    """Whether it was a lost character's final action."""


class DespairGained(Event, frozen=True, tag="Despaired"):
    """A character gained Despair."""

    amount: int
    total: int
    maximum: int
    threshold: int
    permanent: bool = False
    rolled: bool = False
    """Whether the amount is the d6 of a failed Despair test."""
    roll: RollResult | None = None
    """The dice, if a GM inflicted the amount as a formula."""


class DespairRemoved(Event, frozen=True, tag="DespairRemoved"):
    """A GM healed this much Despair."""

    amount: int
    total: int
    maximum: int
    permanent: bool = False
    roll: RollResult | None = None


class TraumaGained(Event, frozen=True, tag="Traumatised"):
    """A character reached the Threshold, and gained a permanent point, a Reaction and a Condition."""

    reaction: Reaction
    condition: Condition
    total: int
    maximum: int
    threshold: int
    had_reaction: ActiveReaction | None = None
    """The same Reaction, if an earlier Trauma had left it on the sheet."""
    had_condition: bool = False
    chosen: tuple[Literal["reaction", "condition"], ...] = ()
    """What a GM chose. With any, this takes the place of the character's last Trauma."""
    closing: bool = False
    """Whether it struck just as time moved on. The card of that move says how long the Reaction lasts."""


class RowReworded(Event, frozen=True, tag="RowReworded"):
    """A GM gave a Reaction or Condition this name and text. What is empty is as the game has it."""

    key: str
    name: str
    text: str


class CharacterLost(Event, frozen=True, tag="Lost"):
    """A character reached the Maximum: Complete Despair."""

    always_public = True
    maximum: int


class LeftAtMaximum(Event, frozen=True, tag="LeftAtMaximum"):
    """An edit left a character in play at or past the Maximum, so that the next point of Despair loses them."""

    total: int
    maximum: int


class DreadGained(Event, frozen=True, tag="Dreaded"):
    """A failed Dismay test gave a dread die. A `held` one was gained as the turn closed, and is for the new turn."""

    die: DreadDie
    held: bool = False


class DreadReduced(Event, frozen=True, tag="DreadEased"):
    """The dread die stepped down to this size. 0 is no die."""

    die: DreadDie


class ReactionsApply(Event, frozen=True, tag="ReactionsApply"):
    """These Reactions are in force in the turn that has just begun, and end with it."""

    reactions: tuple[Reaction, ...]


class ReactionsEnded(Event, frozen=True, tag="ReactionsEnded"):
    """These Reactions ran out."""

    reactions: tuple[Reaction, ...]


class AlreadyTested(Event, frozen=True, tag="AlreadyFaced"):
    """An aura reached someone who has rolled this turn's Dismay test."""


class AlreadyOwed(Event, frozen=True, tag="AlreadyOwed"):
    """An aura reached someone who owes this turn's Dismay test to one that is at least as strong."""


class DespairCleared(Event, frozen=True, tag="Recovered"):
    """A scene's end cleared a character's temporary Despair."""

    cleared: int
    permanent: int
    maximum: int
    lost: bool


SymbaroumEvent = (
    FearTestRolled
    | AttributeTested
    | DespairGained
    | DespairRemoved
    | TraumaGained
    | RowReworded
    | CharacterLost
    | LeftAtMaximum
    | DreadGained
    | DreadReduced
    | ReactionsApply
    | ReactionsEnded
    | AlreadyTested
    | AlreadyOwed
    | DespairCleared
)
