"""Why a formula or a list of faces is refused."""

from enum import auto

from rules.refusal import Problem


class DiceProblem(Problem):
    UNREADABLE = auto()
    UNFINISHED = auto()
    UNKNOWN_NAME = auto()
    TOO_LONG = auto()
    ARITHMETIC_IN_LABEL = auto()
    REPEATS_OUT_OF_RANGE = auto()
    REPEATS_NOT_ALLOWED = auto()
    ADVANTAGE_WITHOUT_D20 = auto()
    NO_DICE = auto()
    TOO_MANY_DICE = auto()
    SIDES_OUT_OF_RANGE = auto()
    DICE_IN_POOL_SIZE = auto()
    MODIFIER_NEEDS_DICE = auto()
    ALL_DROPPED = auto()
    ENDLESS = auto()
    TOO_MANY_REROLLS = auto()
    DIVISION_BY_ZERO = auto()
    TOO_LARGE = auto()
    AMOUNT_BELOW_ONE = auto()
    AMOUNT_TOO_LARGE = auto()
    ODDS_TOO_COSTLY = auto()
    NOT_FACES = auto()
    NO_SUCH_FACE = auto()
