"""The entries on /gm and /sheet that follow from a system's file."""

from collections import defaultdict
from functools import partial

from cogs.core.request.menus import MenuEntry, Place, in_play
from cogs.core.ui.modal import MOST_FIELDS
from rules.games.system.definition import CheckRules, Definition
from rules.model.campaign import Campaign, Character


def _fields(rules: Definition, check: CheckRules, needed: list[str], *extra: str) -> str:
    """Choose a form's fields: the required parameters first, and `extra` only if there is room."""
    own = sorted(check.parameters, key=lambda key: not rules.parameters[key].required)
    fields = [*own[: MOST_FIELDS - len(needed)], *needed, *extra]
    return " ".join(fields[:MOST_FIELDS])


def _has_conditions(campaign: Campaign, character: Character) -> bool:
    return bool(character.sheet.held or character.sheet.choices or character.sheet.entries)
