"""Refusals about campaigns, characters, scenes and undo."""

from cogs.core.ui.refusals import ErrorTexts

TEXTS: ErrorTexts = {}
