"""Why World Saga refuses a request."""

from enum import auto

from rules.refusal import Problem


class WorldSagaProblem(Problem):
    NOT_ENOUGH_COURAGE = auto()
    OVER_MAXIMUM_COURAGE = auto()
    NO_SUCH_TRAUMA = auto()
    TOO_MANY_TRAUMAS = auto()
    TRAUMA_NOT_ACTIVE = auto()
    TRAUMA_CHANGED_SINCE = auto()

    BAD_DAMAGE = auto()
    DAMAGE_WITH_BANES = auto()

    NOBODY_CAN_ACT = auto()
    LOSING_CONTROL = auto()
    UNCONSCIOUS = auto()
    UNCONTROLLED = auto()
    CONFRONT_FEAR_FIRST = auto()

    NO_TEST_TO_CHANGE = auto()
    CARD_OUTDATED = auto()
    ALREADY_PASSED = auto()
    ALREADY_CRITICAL = auto()
    CANNOT_LOWER_20 = auto()
    NO_DIE_TO_LOWER = auto()
    COSTS_MORE = auto()

    RECOVERY_NOT_YOURS = auto()
    NO_ABLE_ALLY = auto()
    CANNOT_CALM_SELF = auto()
    COURAGE_FULL = auto()
    NO_FEAR = auto()
    NOT_LOSING_CONTROL = auto()
    BEYOND_CALM = auto()
    NOT_IN_CONTROL = auto()
