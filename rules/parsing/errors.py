"""Why a typed name, value or duration is refused."""

from enum import auto

from rules.refusal import Problem


class NameProblem(Problem):
    INVISIBLE = auto()
    TOO_LONG = auto()
    HAS_COMMA = auto()
    AMBIGUOUS = auto()
    MISSPELT = auto()
    UNKNOWN = auto()
    NONE_EXIST = auto()
    EMPTY_LIST = auto()


class FieldProblem(Problem):
    NOT_A_BOOLEAN = auto()
    NOT_IN_RANGE = auto()
    NOT_A_CHOICE = auto()
    TOO_LONG = auto()
    EMPTY_LIST = auto()
    NOT_SETTABLE = auto()


class DurationProblem(Problem):
    UNREADABLE = auto()
    TOO_LONG = auto()
    NOT_WHOLE_ROUNDS = auto()
    NOT_A_DEADLINE = auto()
