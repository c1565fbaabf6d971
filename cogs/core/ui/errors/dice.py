"""Refusals about dice."""

from cogs.core.ui.refusals import ErrorTexts

TEXTS: ErrorTexts = {}
