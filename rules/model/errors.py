"""Why an action that every game has can be refused."""

from enum import auto

from rules.refusal import Problem


class CampaignProblem(Problem):
    TOO_MANY = auto()
    TOO_MANY_BY_ONE_PERSON = auto()
    NAME_TAKEN = auto()
    ALREADY_GM = auto()
    NOT_A_GM = auto()
    TOO_MANY_GMS = auto()
    LAST_GM = auto()
    SETTING_UNCHANGED = auto()
    TOO_MANY_THREATS = auto()
    OUT_OF_BOUNDS = auto()
    BONUS_TOO_LARGE = auto()
    ROW_NAME_TAKEN = auto()


class CharacterProblem(Problem):
    TOO_MANY = auto()
    TOO_MANY_FOR_ONE_PLAYER = auto()
    NAME_TAKEN = auto()
    ALREADY_THEIRS = auto()
    NOT_YOURS = auto()
    LOST = auto()
    OWES_TOO_MANY = auto()
    TOO_MANY_NOTES = auto()
    NO_ROW_TO_CHOOSE = auto()
    SAME_ROW = auto()


class SceneProblem(Problem):
    FULL = auto()
    PAUSED = auto()
    ALREADY_PAUSED = auto()
    NOT_PAUSED = auto()
    PARTY_IS_HERE = auto()
    ALREADY_BENCHED = auto()
    ALREADY_HERE = auto()
    NOT_HERE = auto()
    TOO_MANY_SOURCES = auto()


class CorrectionProblem(Problem):
    NOT_A_CALL = auto()
    NO_DIFFICULTY = auto()
    UNCHANGED = auto()
    CHANGED_SINCE = auto()
    RULES_CHANGED = auto()
    DICE_NOT_KEPT = auto()
    NO_ROLL = auto()


class UndoProblem(Problem):
    ALREADY_UNDONE = auto()
    IS_A_REDO = auto()
    NOT_UNDOABLE = auto()
    CHANGED_SINCE = auto()
    CHANGED_BY_UNDO = auto()
    CHANNEL_TAKEN = auto()
    SCENE_JOINED = auto()
    CAMPAIGN_FULL = auto()
    NAME_TAKEN = auto()
    SCENE_FULL = auto()
    TIME_MOVED = auto()
