"""Why a system's file, or something done in such a system, is refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import auto

from rules.refusal import Problem, Refusal


class SystemProblem(Problem):
    AT = auto()
    TOO_LARGE = auto()
    LINE_TOO_LONG = auto()
    NOT_TOML = auto()
    WORD_PROCESSOR = auto()
    BROKEN_BRACES = auto()
    CAPITAL_FLAG = auto()
    NESTED_TOO_DEEPLY = auto()
    UNKNOWN_KEY = auto()
    MISSING_KEY = auto()
    NOT_A_SECTION = auto()
    NOT_A_LIST = auto()
    NOT_TEXT = auto()
    NOT_PLAIN = auto()
    NOT_A_NUMBER = auto()
    NOT_A_FLAG = auto()
    NOT_ONE_OF = auto()
    WRONG_COUNT = auto()
    BAD_COMMAND = auto()
    BAD_KEY = auto()
    BAD_EXAMPLE = auto()
    KEY_TAKEN = auto()
    NAME_TAKEN = auto()
    NOT_DEFINED = auto()
    NOT_LISTED = auto()
    NEEDS_ONE_OF = auto()
    NEEDS_KEY = auto()
    NO_DICE_HERE = auto()
    NEEDS_ONE_TERM = auto()
    DICE_TOO_BIG = auto()
    BAD_AMOUNT = auto()
    BAD_PAIR = auto()
    BAD_DURATION = auto()
    ROWS_OUT_OF_ORDER = auto()
    ROWS_MISS_ROLL = auto()
    NO_CALLABLE_CHECK = auto()
    CYCLE = auto()
    TOO_MANY_FOLLOW_UPS = auto()
    TOO_COSTLY = auto()
    TOO_BIG_TO_REGISTER = auto()
    TOO_BIG_TO_SHARE = auto()
    COMMAND_TAKEN = auto()
    TOO_MANY_COMMANDS = auto()
    IMPOSSIBLE_TOTAL = auto()
    NEEDS_OPTION = auto()
    UNUSED_OPTION = auto()
    OUT_OF_RANGE = auto()
    NOTHING_TO_CHOOSE = auto()


@contextmanager
def at(place: str) -> Iterator[None]:
    """Add a key of the file, such as `checks.save.roll`, to any refusal that has none yet."""
    try:
        yield
    except Refusal as refusal:
        if refusal.problem is SystemProblem.AT or not place:
            raise
        raise Refusal(SystemProblem.AT, place=place[:100], cause=refusal) from None
