"""The tables of Courage, Fears and Traumas."""

from enum import StrEnum
from typing import Literal, get_args

from rules.refusal import N_

Attribute = Literal["cor", "int", "wil", "cha", "per", "emp"]
Outcome = Literal["success", "critical success", "failure", "critical failure"]
Recovery = Literal["assess-conviction", "share-spirit", "comfort-fears", "calm-ally", "restore"]
"""The game's four recovery actions, and a GM's restoring of Courage for any other cause."""
ValiantAction = Literal["lower", "reroll"]
State = Literal["steady", "losing-control", "uncontrolled", "unconscious"]

PASSES: tuple[Outcome, ...] = ("success", "critical success")
STATES: tuple[State, ...] = get_args(State)
"""From the mildest to the worst."""
FROM_AN_ALLY: tuple[Recovery, ...] = ("share-spirit", "comfort-fears", "calm-ally")


class Trauma(StrEnum):
    """Each value is both what is stored and the English name."""

    SHAKEN = N_("Shaken")
    ABSENTMINDED = N_("Absentminded")
    APATHETIC = N_("Apathetic")
    JADED = N_("Jaded")
    OBLIVIOUS = N_("Oblivious")
    WITHDRAWN = N_("Withdrawn")


TRAUMAS = tuple(Trauma)
"""In the order of the d6."""
LOWERS: dict[Trauma, Attribute] = {
    Trauma.SHAKEN: "cor",
    Trauma.ABSENTMINDED: "int",
    Trauma.APATHETIC: "wil",
    Trauma.JADED: "cha",
    Trauma.OBLIVIOUS: "per",
    Trauma.WITHDRAWN: "emp",
}
HIGHEST_TARGET = 19
"""A 20 always fails."""
MOST_TRAUMAS = 3
"""One more ends the character."""

RESOLVE_RESTS_ON: tuple[Attribute, ...] = ("wil", "emp")
COURAGE_RESTS_ON: tuple[Attribute, ...] = ("cha", "per", "emp")
