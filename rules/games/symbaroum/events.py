"""What can happen in Symbaroum."""

from msgspec import Struct

from rules.games.symbaroum.tables import Attribute, Condition, DreadDie, Kind, Level, Reaction
from rules.model.events import Event


class Target(Struct, frozen=True):
    """The number to roll at or under, with its arithmetic."""

    attribute: Attribute
    score: int
    difficulty: int = 0
    modifier: int = 0
    condition: Condition | None = None
    needed: int = 0


class Resisted(Event, frozen=True, tag="Resisted"):
    """A Despair test, or with a level a Dismay test. A second face is Steadfast's second try."""

    target: Target
    faces: tuple[int, ...]
    passed: bool
    level: Level | None = None


class Tested(Event, frozen=True, tag="Tested"):
    """An ordinary test. A second face comes of Disfavor."""

    target: Target
    kind: Kind
    faces: tuple[int, ...]
    passed: bool
    disfavor: Reaction | None = None
    dread: DreadDie = 0
    dread_face: int = 0
    screaming: bool = False


class Despaired(Event, frozen=True, tag="Despaired"):
    amount: int
    total: int
    maximum: int
    threshold: int
    permanent: bool = False
    rolled: bool = False


class Traumatised(Event, frozen=True, tag="Traumatised"):
    reaction: Reaction
    condition: Condition
    total: int
    maximum: int
    threshold: int


class Lost(Event, frozen=True, tag="Lost"):
    always_public = True
    maximum: int


class Dreaded(Event, frozen=True, tag="Dreaded"):
    die: DreadDie
    held: bool = False


class DreadEased(Event, frozen=True, tag="DreadEased"):
    die: DreadDie


class ReactionsEnded(Event, frozen=True, tag="ReactionsEnded"):
    reactions: tuple[Reaction, ...]


class AlreadyFaced(Event, frozen=True, tag="AlreadyFaced"):
    """An aura reached someone who has had this turn's test."""


class Recovered(Event, frozen=True, tag="Recovered"):
    """The recap at a scene's end."""

    cleared: int
    permanent: int
    maximum: int
    lost: bool


SymbaroumEvent = (
    Resisted
    | Tested
    | Despaired
    | Traumatised
    | Lost
    | Dreaded
    | DreadEased
    | ReactionsEnded
    | AlreadyFaced
    | Recovered
)
