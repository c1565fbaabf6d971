"""The tables of Despair and Dismay."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

Attribute = Literal["accurate", "cunning", "discreet", "persuasive", "quick", "resolute", "strong", "vigilant"]
Degree = Literal["normal", "grueling", "hard", "difficult", "absurd"]
Kind = Literal["active", "defense", "resist"]
Level = Literal[1, 2, 3]
DreadDie = Literal[0, 4, 6, 8]
Clearable = Literal["conditions", "reactions", "dread", "trauma"]

DEGREES: dict[Degree, int] = {"normal": 0, "grueling": -1, "hard": -3, "difficult": -5, "absurd": -8}


class Reaction(StrEnum):
    SHAKE = "Shake"
    RABBIT = "Rabbit"
    DIVE = "Dive"
    SCREAM = "Scream"
    BLACKOUT = "Blackout"
    BALK = "Balk"


class Condition(StrEnum):
    TUNNEL_VISION = "Tunnel Vision"
    WITHDRAWAL = "Withdrawal"
    UNRESPONSIVE = "Unresponsive"
    ENFEEBLED = "Enfeebled"
    SUSCEPTIBLE = "Susceptible"
    BEFUDDLED = "Befuddled"


# The Trauma table's two columns, in the order of the d6.
REACTIONS = tuple(Reaction)
CONDITIONS = tuple(Condition)

DISFAVORS: dict[Kind, Reaction] = {"active": Reaction.SHAKE, "defense": Reaction.RABBIT}
PENALISED_ATTRIBUTES: dict[Condition, Attribute] = {
    Condition.TUNNEL_VISION: "accurate",
    Condition.WITHDRAWAL: "vigilant",
    Condition.UNRESPONSIVE: "quick",
    Condition.ENFEEBLED: "strong",
    Condition.SUSCEPTIBLE: "resolute",
    Condition.BEFUDDLED: "cunning",
}
CONDITION_PENALTY = -3


class DismayRow(Struct, frozen=True):
    """One level of Dismay: its penalty, and what a failed test gives."""

    numeral: str
    modifier: int
    despair: int
    dread: DreadDie


DISMAY: dict[Level, DismayRow] = {
    1: DismayRow("I", modifier=-2, despair=0, dread=4),
    2: DismayRow("II", modifier=-4, despair=2, dread=6),
    3: DismayRow("III", modifier=-8, despair=4, dread=8),
}
STEP_DOWN: dict[DreadDie, DreadDie] = {8: 6, 6: 4, 4: 0, 0: 0}


def unnamed_aura(level: Level) -> str:
    """Return the stored name of an aura whose creature was not named, by which a GM picks it out."""
    return f"Dismay {DISMAY[level].numeral}"
