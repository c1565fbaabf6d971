"""The names and texts in a system's file, ready to show. A key that the file no longer has stands for itself."""

from cogs.core.ui.i18n import _, format_duration, translate
from cogs.core.ui.markdown import escape
from rules.games.system.definition import Definition
from rules.games.system.sheet import Held


def text(written: str) -> str:
    return escape(translate(written))


def label(rules: Definition, key: str) -> str:
    name = key.replace("-", "_")
    for section in (rules.tracks, rules.stats, rules.settings, rules.parameters, rules.conditions, rules.tables):
        if name in section:
            return text(section[name].name)
    if check := rules.check(name):
        return text(check.name)
    choices = (parameter.choices[name] for parameter in rules.parameters.values() if name in parameter.choices)
    return text(next(choices, key))


def check_name(rules: Definition, key: str) -> str:
    """Return a check's name. Unlike `label`, this passes over a track or table that has the same key."""
    check = rules.check(key)
    return text(check.name if check else key)


def outcome_name(rules: Definition, key: str, outcome: str) -> str:
    check = rules.check(key)
    if check and (own := {"pass": check.passes, "fail": check.fails}.get(outcome)):
        return text(own)
    names = {"critical": _("rolls a critical"), "pass": _("passes"), "fail": _("fails"), "fumble": _("fumbles")}
    return names.get(outcome) or _("rolls")


def held_name(rules: Definition, held: Held) -> str:
    return text(held.row) if held.row else label(rules, held.key)


def meaning(rules: Definition, held: Held) -> str:
    table = rules.tables.get(held.key)
    found = table.row(held.row) if table else rules.conditions.get(held.key)
    return text(found.text) if found else ""


def lasting(rules: Definition, held: Held) -> str:
    """Say how long something lasts, if it ends by itself."""
    if held.rounds is not None:
        return _("for {duration}", duration=format_duration(held.rounds))
    if getattr(rules.conditions.get(held.key), "each_turn", None):
        return _("a new roll each turn")
    return {"scene": _("until the scene ends"), "rest": _("until a rest")}.get(rules.lasts(held.key, held.row), "")
