"""Refusals about typed names, values and durations."""

from cogs.core.ui.refusals import ErrorTexts

TEXTS: ErrorTexts = {}
