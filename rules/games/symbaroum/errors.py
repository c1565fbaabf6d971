"""Why a Symbaroum action can be refused."""

from enum import auto

from rules.refusal import Problem


class SymbaroumProblem(Problem):
    PAST_MAXIMUM = auto()
    REACTION_IS_OVER = auto()
    CONDITION_IS_OVER = auto()
    NOTHING_CHOSEN = auto()
    NO_AURA = auto()
    WHICH_AURA = auto()
    NOTHING_HIDDEN = auto()
    NO_DESPAIR = auto()
    NO_PERMANENT_DESPAIR = auto()
    LEVEL_OR_DEGREE = auto()
    AURA_WITH_MODIFIER = auto()
    FORECAST_TOO_MANY = auto()
    FORECAST_TOO_MUCH_OWED = auto()
    FORECAST_ALL_LOST = auto()
    NOT_AN_ACTOR = auto()
    ATTRIBUTE_EMPTY = auto()
    ATTRIBUTE_NOT_A_NUMBER = auto()
    BONUS_NOT_A_NUMBER = auto()
    ATTRIBUTE_OUT_OF_RANGE = auto()
