"""Refusals about imports and exports."""

from cogs.core.ui.refusals import ErrorTexts

TEXTS: ErrorTexts = {}
