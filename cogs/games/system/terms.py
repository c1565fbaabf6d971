"""The names and texts in a system's file, ready to show. A key that the file no longer has stands for itself."""

from collections.abc import Mapping

from cogs.core.ui.i18n import _, format_duration, translate
from cogs.core.ui.markdown import escape
from rules.games.system.arguments import arguments_for
from rules.games.system.definition import GREATEST, Definition
from rules.games.system.formulas import expression
from rules.games.system.sheet import Held


def text(written: str) -> str:
    return escape(translate(written))


def label(rules: Definition, key: str) -> str:
    name = key.replace("-", "_")
    numbers = (rules.tracks, rules.stats, rules.settings, rules.parameters, rules.values, rules.lists)
    for section in (*numbers, rules.conditions, rules.tables, rules.effects, rules.reactions):
        if name in section:
            return text(section[name].name)
    if check := rules.check(name):
        return text(check.name)
    if name in rules.greatest_amounts:
        return _("the greatest possible {amount}", amount=label(rules, name.removeprefix(GREATEST)))
    if name in rules.keyed_rows:
        return held_name(rules, Held(*rules.keyed_rows[name]))
    for owners in (rules.parameters, rules.stats, rules.settings):
        for owner in owners.values():
            if name in owner.choices:
                return text(owner.choices[name])
    return {"roll": _("roll"), "die": _("die"), "nights": _("nights")}.get(key) or escape(key)


def check_name(rules: Definition, key: str) -> str:
    """Return a check's name. Unlike `label`, this passes over a track or table that has the same key."""
    check = rules.check(key)
    return text(check.name) if check else escape(key)


def outcome_name(rules: Definition, key: str, outcome: str) -> str:
    check = rules.check(key)
    if check and (own := {"pass": check.passes, "fail": check.fails, "fumble": check.fumbles}.get(outcome)):
        return text(own)
    names = {"critical": _("rolls a critical"), "pass": _("passes"), "fail": _("fails"), "fumble": _("fumbles")}
    return names.get(outcome) or _("rolls")


def held_name(rules: Definition, held: Held) -> str:
    row = rules.tables[held.key].row(held.row) if held.key in rules.tables else None
    return text(row.name) if row else escape(held.row) or label(rules, held.key)


def meaning(rules: Definition, held: Held) -> str:
    table = rules.tables.get(held.key)
    found = table.row(held.row) if table else rules.conditions.get(held.key)
    return text(found.text) if found else ""


def lasting(rules: Definition, held: Held) -> str:
    """Say how long something lasts, if it ends by itself."""
    parts = [] if held.rounds is None else [_("for {duration}", duration=format_duration(held.rounds))]
    if key := getattr(rules.conditions.get(held.key), "each_turn", None):
        options = option_names(rules, key, dict(held.arguments))
        again = _("a new roll each turn")
        parts.append(f"{again} ({', '.join(options)})" if options else again)
    if parts:
        return ", ".join(parts)
    return {"scene": _("until the scene ends"), "rest": _("until a rest")}.get(rules.lasts(held.key, held.row), "")


def option_names(rules: Definition, key: str, given: Mapping[str, object]) -> list[str]:
    """Name each option of a check that is not its default, such as `DC 15`."""
    names = []
    for name, value in arguments_for(rules, key, given).items():
        parameter = rules.parameters[name]
        if parameter.required or value != parameter.fallback:
            if parameter.type == "choice":
                names.append(text(parameter.choices[str(value)]))
            else:
                names.append(label(rules, name) + ("" if value is True else f" {escape(value)}"))
    return names


def counts_successes(roll: str) -> bool:
    return all(term.pool.counts_successes for term in expression(roll).terms)
