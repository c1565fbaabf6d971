"""Why the store can refuse to load or save a campaign."""

from enum import auto

from rules.refusal import Problem


class StoreProblem(Problem):
    CAMPAIGN_DELETED = auto()
    OUT_OF_BOUNDS = auto()
    OVER_QUOTA = auto()
