"""Why a Zamani action can be refused."""

from enum import auto

from rules.refusal import Problem


class ZamaniProblem(Problem):
    SOURCE_NOT_NAMED = auto()
    SOURCE_CHANGED_BY_PLAYER = auto()
    SOURCE_REACHES_NOBODY = auto()
    NO_SOURCE_HERE = auto()
    TOO_MANY_ENCOUNTERS = auto()
    NOT_A_FEAR_RESULT = auto()
    NOT_A_RECOVERY_RESULT = auto()
    NOT_PANICKING = auto()
    ALREADY_CORNERED = auto()
    NOT_CORNERED = auto()
    TRAIT_MODIFIER = auto()
    TRAIT_NEEDS_LIKENESS = auto()
    TRAIT_HELD = auto()
    OPPOSITE_TRAIT_HELD = auto()
    NO_SUCH_TRAIT = auto()
    TOO_MANY_TRAITS = auto()
    NOTHING_HIDDEN = auto()
    DUPLICATE_ENCOUNTER = auto()
    DUPLICATE_TRAIT = auto()
    BAD_MARGINS = auto()
