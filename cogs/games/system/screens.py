"""What the GM's screen and a player's sheet offer in a system. Each entry runs one of the system's subcommands."""

from functools import partial

from cogs.core.ui.i18n import N_
from cogs.core.ui.modal import MOST_FIELDS
from cogs.core.ui.renderer import ScreenAction
from rules.games.system.definition import Check, Definition
from rules.model.campaign import Campaign, Character


def gm_actions(rules: Definition) -> list[ScreenAction]:
    command = rules.command
    creature = ["creature"] if rules.remembers_threats else []
    calls = [
        ScreenAction(check.name, f"{command} call", _fields(rules, check, "who", *creature, "reason"), {"kind": key})
        for key, check in rules.callable_checks.items()
    ]
    actions = [
        ScreenAction(action.name, f"{command} {key.replace('_', '-')}", _fields(rules, action, "who", "reason"))
        for key, action in rules.actions.items()
    ]
    edit = f"{command} edit"
    changes = [
        ScreenAction(N_("Give a condition…"), edit, ("character", "add")),
        ScreenAction(N_("Remove a condition…"), edit, ("character", "remove"), offered=_has_conditions),
    ]
    numbers = ScreenAction(N_("Set a number…"), edit, ("character", *list(rules.tracks)[: MOST_FIELDS - 1]))
    return [*calls, *actions, *changes * bool(rules.conditions or rules.tables), *[numbers] * bool(rules.tracks)]


def player_actions(rules: Definition) -> list[ScreenAction]:
    command = rules.command
    checks = [
        ScreenAction(c.name, f"{command} check", _fields(rules, c, "", "rolled"), {"kind": key}, _is_in_play)
        for key, c in rules.callable_checks.items()
    ]
    actions = [
        ScreenAction(a.name, f"{command} {key.replace('_', '-')}", _fields(rules, a, "", "reason"), {}, _is_in_play)
        for key, a in rules.actions.items()
        if not a.gm
    ]
    stats = ScreenAction(N_("Change a stat…"), f"{command} edit", tuple(rules.stats)[:MOST_FIELDS])
    reactions = [
        ScreenAction(
            reaction.name,
            f"{command} {key.replace('_', '-')}",
            (reaction.pick, "rolled") if reaction.pick else ("rolled",),
            offered=partial(_can_react, key),
            menus=[reaction.pick] if reaction.pick else [],
        )
        for key, reaction in rules.reactions.items()
    ]
    edits = [stats] if rules.stats else []
    edits += [ScreenAction(each.name, f"{command} edit", (key,)) for key, each in rules.named_lists.items()]
    return [*reactions, *checks, *actions, *edits]


def _fields(rules: Definition, check: Check, needed: str, *extra: str) -> tuple[str, ...]:
    """Choose a form's fields: the required parameters first, and `extra` only if there is room."""
    own = sorted(check.parameters, key=lambda key: not rules.parameters[key].required)
    return tuple(filter(None, [*own[: MOST_FIELDS - bool(needed)], needed, *extra]))[:MOST_FIELDS]


def _has_conditions(campaign: Campaign, character: Character) -> bool:
    return bool(character.sheet.held or character.sheet.choices or character.sheet.entries)


def _can_react(key: str, campaign: Campaign, character: Character) -> bool:
    return key in character.sheet.reactions


def _is_in_play(campaign: Campaign, character: Character) -> bool:
    return not character.sheet.lost
