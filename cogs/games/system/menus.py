"""The entries on /gm and /sheet that follow from a system's file."""

from collections import defaultdict
from functools import partial

from cogs.core.request.menus import MenuEntry, Place, in_play
from cogs.core.ui.modal import MOST_FIELDS
from rules.games.system.definition import CheckRules, Definition
from rules.model.campaign import Campaign, Character


def menu_entries(rules: Definition) -> dict[str, list[MenuEntry]]:
    """Return the entries of each subcommand, by its key."""
    entries: dict[str, list[MenuEntry]] = defaultdict(list)
    creature = ["creature"] if rules.remembers_threats else []
    for key, check in rules.callable_checks.items():
        called, own = _fields(rules, check, ["who"], *creature, "reason"), _fields(rules, check, [], "rolled")
        entries["call"].append(MenuEntry(Place.FRIGHTEN, check.name, called, {"kind": key}))
        entries["check"].append(MenuEntry(Place.SHEET, check.name, own, {"kind": key}, in_play))
    if entries["call"] and "blind" not in rules.parameters:
        first = entries["call"][0]
        entries["call"].append(
            MenuEntry(Place.FRIGHTEN, "Call a blind roll", first.fields, {**first.values, "blind": True})
        )
    for key, action in rules.actions.items():
        entries[key].append(MenuEntry(Place.CHARACTERS, action.name, _fields(rules, action, ["who"], "reason")))
        if not action.gm:
            own = _fields(rules, action, [], "reason")
            entries[key].append(MenuEntry(Place.SHEET, action.name, own, offered=in_play))
    for key, reaction in rules.reactions.items():
        fields = f"{reaction.pick or ''} rolled"
        entries[key].append(MenuEntry(Place.SHEET, reaction.name, fields, offered=partial(_can_react, key)))
    entries["edit"] = _edits(rules)
    return entries


def _edits(rules: Definition) -> list[MenuEntry]:
    edits = [MenuEntry(Place.SHEET, each.name, key) for key, each in rules.named_lists.items()]
    if rules.stats:
        edits.append(MenuEntry(Place.SHEET, "Change a stat", " ".join(list(rules.stats)[:MOST_FIELDS])))
    if rules.tracks:
        fields = ["character", *rules.tracks][:MOST_FIELDS]
        edits.append(MenuEntry(Place.CHARACTERS, "Set a number", " ".join(fields)))
    if rules.conditions or rules.tables:
        edits.append(MenuEntry(Place.CHARACTERS, "Give a condition", "character add", required="add"))
        edits.append(MenuEntry(Place.CHARACTERS, "Remove a condition", "character remove", offered=_has_conditions))
    return edits


def _fields(rules: Definition, check: CheckRules, needed: list[str], *extra: str) -> str:
    """Choose a form's fields: the required parameters first, and `extra` only if there is room."""
    own = sorted(check.parameters, key=lambda key: not rules.parameters[key].required)
    fields = [*own[: MOST_FIELDS - len(needed)], *needed, *extra]
    return " ".join(fields[:MOST_FIELDS])


def _has_conditions(campaign: Campaign, character: Character) -> bool:
    return bool(character.sheet.held or character.sheet.choices or character.sheet.entries)


def _can_react(key: str, campaign: Campaign, character: Character) -> bool:
    return key in character.sheet.reactions
