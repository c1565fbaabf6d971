"""Zamani's fixed terms and numbers."""

from typing import Literal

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
