"""Why Unbound refuses an action."""

from enum import auto

from rules.refusal import Problem


class UnboundProblem(Problem):
    NEEDS_DC = auto()
    STEPS_NEED_EMOTION = auto()
    EMOTION_NOT_FELT = auto()
    NOT_ENOUGH_COURAGE = auto()
    ALREADY_SUPPRESSING = auto()
    CANNOT_FAIL = auto()
    HEALTH_IS_OFF = auto()

    FIELD_IS_FOR_GMS = auto()
    FIELD_NEEDS_VALUE = auto()
    HEALTH_TOO_HIGH = auto()
    COMPOSURE_LOCKED = auto()

    TRIGGER_NEEDS_EMOTION = auto()
    QUIRK_HAS_NO_EMOTION = auto()
    ONLY_TRIGGERS_RESIST = auto()
    ONLY_CHRONIC_WORSENS = auto()
    WRONG_PARTS = auto()
    TRAUMA_NEEDS_NAME = auto()

    TRAUMA_EXISTS = auto()
    COMMA_IN_NAME = auto()
    TOO_MANY_TRAUMAS = auto()
    TOO_MANY_PROPOSALS = auto()
    PROPOSAL_ANSWERED = auto()
    OFFER_CLOSED = auto()
    ONLY_PLAYER_ACCEPTS = auto()
    NOT_A_TRIGGER = auto()
    TRIGGER_SUPPRESSED = auto()
    NOT_ACUTE = auto()

    TIME_IS_FOR_GMS = auto()
    TIME_NEEDS_DAYS = auto()
    DAYS_NOT_WANTED = auto()
    ALREADY_ADDRESSED = auto()
    PARTS_REMAIN = auto()
    RESULT_IS_FOR_GMS = auto()

    NO_POINTS = auto()
    TOO_MANY_POINTS = auto()
    POINTS_CHANGED = auto()
    OPTION_NOT_FOR_TRACK = auto()
    NEEDS_TWO_EMOTIONS = auto()
    WRONG_MANIA = auto()
    INSANITY_SUPPRESSED = auto()
    NO_EPISODE = auto()
    ONE_RETURN_A_DAY = auto()
    SUPERNATURAL = auto()
    PSYCHOSIS_IS_SECRET = auto()
