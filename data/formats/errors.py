"""Why a file is refused."""

from enum import auto

from rules.refusal import Problem


class FileProblem(Problem):
    EMPTY = auto()
    NOT_TEXT = auto()
    UNREADABLE_TEXT = auto()
    TOO_MANY_VALUES = auto()
    NESTED_TOO_DEEPLY = auto()
    NOT_JSON = auto()
    WRONG_AT = auto()
    WRONG = auto()
    INVALID = auto()


class WorkbookProblem(Problem):
    UNREADABLE = auto()
    HAS_PASSWORD = auto()
    TOO_LARGE = auto()


class TableProblem(Problem):
    TOO_MANY_LINES = auto()
    LINE_TOO_LONG = auto()
    TOO_MANY_CELLS = auto()
    STRAY_QUOTE = auto()
    NO_HEADER = auto()
    MISSING_COLUMNS = auto()
    COLUMN_TWICE = auto()
    NO_ROWS = auto()
    TOO_MANY_ROWS = auto()
    EMPTY_CELL = auto()
    ERROR_CELL = auto()
    NAME_TWICE = auto()
    IN_ROW = auto()
    IN_SHEET = auto()


class CharacterFileProblem(Problem):
    WHOLE_CAMPAIGN = auto()
    NO_JSON_FORMAT = auto()


class ExportProblem(Problem):
    TOO_LARGE = auto()
    NOT_UTF8 = auto()
    NOT_AN_EXPORT = auto()
    NEWER_VERSION = auto()
    UNKNOWN_RULESET = auto()

    # These are causes of `FileProblem.WRONG_AT`, which says where.
    BAD_VERSION = auto()
    UNKNOWN_KEY = auto()
    MISSPELT_KEY = auto()
    BAD_NAME = auto()
    USED_TWICE = auto()
    NO_PARTY_SCENE = auto()
    UNKNOWN_SCENE = auto()
    SCENE_TOO_FULL = auto()
    UNSEEN_IN_SCENE = auto()
    ID_PAST_ENTRIES = auto()
    UNKNOWN_CHARACTER = auto()
