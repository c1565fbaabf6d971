"""Checking that a definition means something: its keys, formulas and references."""

import keyword
import re
from collections.abc import Collection, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from rules.dice.formula import Formula
from rules.dice.nodes import Name
from rules.dice.parser import parse
from rules.games.system import definition
from rules.games.system.arguments import accept, typed_check
from rules.games.system.definition import GREATEST, VERBS, CheckRules, Definition, Effect, Parameter, Stat, Table, Value
from rules.games.system.formulas import check_formula, duration, expression
from rules.games.system.play import UNTIMED
from rules.games.system.reading import KEY_TAKEN, MISSING_KEY, NOT_A_NUMBER, NOT_ONE_OF, WRONG_COUNT, at
from rules.limits import NUMBER
from rules.parsing.names import clean_text, normalize
from rules.refusal import N_, AnyOf, Refusal

_BAD_EXAMPLE = N_("An example's name is up to 45 letters, digits and spaces. Rename it.")
_BAD_KEY = N_(
    "A key is up to 20 small letters, digits and single underscores, starts with a letter, and does not start like a "
    "die (`d6`, `t6`, `w6`, `df`). Rename it."
)
_KEY_RESERVED = N_(
    "The bot keeps the word “{key}” for itself. Choose another key, such as “my_{key}”. Players only see the `name`."
)
_NEEDS_KEY = N_("**{key}** works only together with {other}. Add that, or remove it.")
_NEEDS_ONE_OF = N_("This takes exactly one of the keys {keys}.")

ROLL_NAMES = ("roll", "die", "tied")
SUBCOMMANDS = ("create", "edit", "check", "call", "prepare")
RESERVED = {
    # A fixed list, so that a new setting of the bot's breaks no file. A file's own setting takes the place of that one.
    *("rolls", "language", "table_dice", "deadline", "at_deadline"),
    *(*ROLL_NAMES, "passed", "nights", "lasts", "min", "max", "self", "ctx", "status"),
    *("name", "player", "character", "who", "reason", "rolled", "secret", "kind", "add", "remove", "lost"),
    *("notes", "read_aloud", "hidden", "threat", "creature", "source", "on", "off", "none"),
}
_TARGETS = ("at_most", "at_least")
_KEY = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")
_EXAMPLE = re.compile(r"(?=.{1,45}$)[^\W_]+( [^\W_]+)*")


def validate(system: Definition) -> None:
    """Refuse a definition that could not be played, naming the key at fault."""
    with at("command"):
        _require(
            re.fullmatch("[a-z]{2,20}", system.command),
            N_("A command is 2 to 20 small letters from a to z, without a slash, such as `dread`."),
        )
    _check_keys(system)
    _check_values(system)
    names = [*system.settings, *system.stats, *system.tracks, *system.conditions, *system.tables]
    names += [*system.lists, *system.values, *system.keyed_rows]
    names += [choice for stat in (system.stats | system.settings).values() for choice in stat.choices]
    for key, parameter in system.parameters.items():
        _check_parameter(parameter, f"parameters.{key}")
    for section in ("checks", "actions"):
        for key, check in getattr(system, section).items():
            _check_check(system, check, f"{section}.{key}", names)
    _check_shared(system, names)
    with at("checks"):
        _require(
            system.callable_checks,
            N_("Every check is a follow-up, so none can be called for. Remove `follow_up` from one."),
        )
    for key, condition in system.conditions.items():
        _check_duration(condition.lasts, f"conditions.{key}.lasts", names)
        _require_defined(condition.each_turn, system.checks, f"conditions.{key}.each_turn")
    for key, table in system.tables.items():
        _check_table(system, table, f"tables.{key}", names)
    with at("tables"):
        _require_at_most(sum(len(table.rows) for table in system.tables.values()), definition.ROWS_IN_ALL)
    for number, threshold in enumerate(system.thresholds, 1):
        _refuse_parameters(system, threshold.when, threshold.then, f"thresholds[{number}]")
        _check_formulas(threshold, ["when"], f"thresholds[{number}]", names)
        _check_effects(system, threshold.then, f"thresholds[{number}].then", names)
    for moment in system.time.__struct_fields__:
        known = [*names, "nights"] if moment == "rest" else names
        _check_effects(system, getattr(system.time, moment), f"time.{moment}", known)
    for name, threat in system.threats.items():
        with at(f"threats.{clean_text(name)}"):
            _require(_EXAMPLE.fullmatch(name), _BAD_EXAMPLE)
            key = typed_check(system, threat.options).key
            _require(key in system.callable_checks, NOT_ONE_OF, choices=AnyOf(system.callable_checks))
    _check_circles(system)


def _check_keys(system: Definition) -> None:
    named = ("settings", "stats", "tracks", "parameters", "conditions", "tables", "lists", "values", "effects")
    sections: list[tuple[str, Iterable[str]]] = [(name, getattr(system, name)) for name in (*named, "reactions")]
    sections += [(f"tables.{key}.rows", [row.key for row in t.rows if row.key]) for key, t in system.tables.items()]
    taken: set[str] = set()
    for section, keys in sections:
        for key in keys:
            _require_free(key, taken, section)
            taken.add(key)
    for section in ("parameters", "stats", "settings"):
        for key, owner in getattr(system, section).items():
            for choice in owner.choices:
                if section != "parameters" or choice not in system.stats | system.tracks:
                    _require_free(choice, taken, f"{section}.{key}.choices")
    for key, check in (system.checks | system.actions).items():
        for count in check.counts:
            _require_free(count, taken | system.constants.keys(), f"checks.{key}.counts")
    taken = set()
    for section in ("checks", "actions", "reactions"):
        for key in getattr(system, section):
            _require_free(key, taken, section, SUBCOMMANDS)
            taken.add(key)
    _require_distinct([*system.checks.values(), *system.actions.values(), *system.reactions.values()], "checks")
    _require_distinct([*system.conditions.values(), *system.tables.values()], "conditions")


def _require_free(key: str, taken: Collection[str], section: str, reserved: Collection[str] = RESERVED) -> None:
    with at(f"{section}.{clean_text(key)}"):
        _require(len(key) <= 20, N_("This key has over 20 characters. Shorten it. Players only see the `name`."))
        _require(_KEY.fullmatch(key), _BAD_KEY)
        _require(key not in reserved and not keyword.iskeyword(key), _KEY_RESERVED, key=key)
        _require(key not in taken, KEY_TAKEN, key=key)
        try:
            reads_as_name = parse(key)[0] == Name(key, 0)
        except Refusal:
            reads_as_name = False
        _require(reads_as_name, _BAD_KEY)


def _check_values(system: Definition) -> None:
    for section in ("settings", "stats"):
        for key, stat in getattr(system, section).items():
            with at(f"{section}.{key}"):
                _require(section == "stats" or stat.default is not None, MISSING_KEY, key="default")
            _require_within(stat.max, stat.min, NUMBER, f"{section}.{key}.max")
            _require_fits(stat, stat.default, f"{section}.{key}.default")
    earlier = [*system.settings, *system.stats]
    for key, track in system.tracks.items():
        _check_formulas(track, ["start", "min", "max"], f"tracks.{key}", earlier)
        earlier.append(key)
    for key, rules in system.lists.items():
        _check_formulas(rules, ["start", "max"], f"lists.{key}", earlier)
    for key, value in system.values.items():
        _require_within(value.max, value.min, NUMBER, f"values.{key}.max")
    for name, stats in system.examples.items():
        place = f"examples.{clean_text(name)}"
        with at(place):
            _require(_EXAMPLE.fullmatch(name), _BAD_EXAMPLE)
            for key, stat in system.stats.items():
                _require(key in stats or stat.default is not None, MISSING_KEY, key=key)
        for key, given in stats.items():
            _require_defined(key, system.stats | system.named_lists, place)
            if key in system.stats:
                _require_fits(system.stats[key], given, f"{place}.{key}")


def _require_fits(stat: Stat, value: Value | None, place: str) -> None:
    with at(place):
        if stat.choices:
            _require(value is None or value in stat.choices, NOT_ONE_OF, choices=AnyOf(stat.choices))
        else:
            fits = value is None or (type(value) is int and stat.min <= value <= stat.max)
            _require(fits, NOT_A_NUMBER, low=stat.min, high=stat.max)


def _check_parameter(parameter: Parameter, place: str) -> None:
    with at(place):
        _require(parameter.choices or parameter.type != "choice", MISSING_KEY, key="choices")
        is_choice = parameter.type == "choice"
        _require(is_choice or not parameter.choices, _NEEDS_KEY, key="choices", other='type = "choice"')
        _require(not (parameter.adjusts and parameter.required), _NEEDS_KEY, key="adjusts", other="default")
    _require_within(parameter.max, parameter.min, NUMBER, f"{place}.max")
    for key, values in (("usual", parameter.usual), ("default", [parameter.fallback])):
        with at(f"{place}.{key}"):
            for value in values:
                accept(parameter, value)


def _check_check(system: Definition, check: CheckRules, place: str, names: list[str]) -> None:
    for key in check.parameters:
        _require_defined(key, system.parameters, f"{place}.parameters")
    own = {key: system.parameters[key] for key in check.parameters}
    amounts = [key for key, parameter in own.items() if parameter.is_amount]
    for key in check.reactions:
        _require_defined(key, system.reactions, f"{place}.reactions")
    names = [
        *names,
        *check.reactions,
        *(key for key in own if key not in amounts),
        *(c for p in own.values() for c in p.choices),
    ]
    formulas = [check.roll, check.best_of, check.target, check.critical, check.fumble, check.certain, check.impossible]
    formulas += [formula for effects in check.effect_lists.values() for e in effects for formula in e.formulas]
    with at(place):
        for key in _parameters_in(system, formulas):
            _require(key in own, N_("This uses the parameter “{key}”. Add that to its list `parameters`."), key=key)
        _require(not (check.gm and place.startswith("checks.")), _NEEDS_KEY, key="gm", other="[actions]")
        if place.startswith("checks.") or check.target:
            _require(check.roll is not None, MISSING_KEY, key="roll")
            _require(bool(check.at_most) != bool(check.at_least), _NEEDS_ONE_OF, keys=AnyOf(_TARGETS))
        for key in ("critical", "fumble", "certain", "impossible", "on_pass", "on_fail", "on_critical", "on_fumble"):
            _require(check.target or not getattr(check, key), _NEEDS_KEY, key=key, other=AnyOf(_TARGETS))
        for key in ("critical", "fumble"):
            has_rule = getattr(check, key) or getattr(check, f"on_{key}") is None
            _require(has_rule, _NEEDS_KEY, key=f"on_{key}", other=key)
    _check_roll(check.roll, f"{place}.roll", names)
    _check_formulas(check, ["best_of", *_TARGETS, "certain", "impossible"], place, names)
    for key, count in check.counts.items():
        labels = [term.label for term in expression(check.roll or "0").terms if term.label]
        with at(f"{place}.counts.{key}"):
            _require(
                count.of is None or count.of in labels,
                N_("The roll has no dice with the label “{label}”. Write it after them, in square brackets."),
                label=count.of,
            )
    names += [*ROLL_NAMES, "passed", *check.counts] if check.roll else []
    _check_formulas(check, ["critical", "fumble"], place, names)
    for key, effects in check.effect_lists.items():
        _check_effects(system, effects, f"{place}.{key}", [*names, *amounts, *(GREATEST + key for key in amounts)])


def _parameters_in(system: Definition, formulas: Iterable[str | None]) -> list[str]:
    words = re.findall(r"\[.*?]|(\w+)", " ".join(filter(None, formulas)))
    return [word for word in words if word in system.parameters]


def _refuse_parameters(system: Definition, formula: str | None, effects: Iterable[Effect], place: str) -> None:
    """Say how a check's parameter can reach a table or a threshold, which cannot name one."""
    if keys := _parameters_in(system, [formula, *(each for effect in effects for each in effect.formulas)]):
        with at(place):
            raise Refusal(
                "Only a check can use the parameter “{key}”. To pass it on, add a value under `[values]`, set it in "
                "the check with `change` and `to`, and use that value here.",
                key=keys[0],
            )


def _check_shared(system: Definition, names: list[str]) -> None:
    """Check the parts that any check can bring in. They may use the names of all checks."""
    counts = [key for check in (system.checks | system.actions).values() for key in check.counts]
    names = [*names, *system.parameters, *system.constants, *system.greatest_amounts, *system.reactions]
    names += [*ROLL_NAMES, "passed", *counts]
    for key, shared in system.effects.items():
        _check_effects(system, shared.then, f"effects.{key}.then", names)
    for key, rules in system.lists.items():
        _check_effects(system, rules.on_zero, f"lists.{key}.on_zero", names)
    for key, reaction in system.reactions.items():
        _require_defined(reaction.pick, system.named_lists, f"reactions.{key}.pick")
        _check_formulas(reaction, ["if", "reroll"], f"reactions.{key}", names)
        _check_effects(system, reaction.then, f"reactions.{key}.then", names)


def _check_circles(system: Definition) -> None:
    """Refuse checks, tables and shared effects that lead back to themselves. A table may roll on itself."""
    parts = {f"checks.{key}": sum(check.effect_lists.values(), ()) for key, check in system.checks.items()}
    parts |= {f"tables.{key}": sum((row.then for row in table.rows), ()) for key, table in system.tables.items()}
    parts |= {f"effects.{key}": shared.then for key, shared in system.effects.items()}
    verbs = {"check": "checks", "roll_on": "tables", "do": "effects"}
    leads_to = {}
    for place, effects in parts.items():
        targets = {
            f"{section}.{getattr(effect, verb)}"
            for effect in effects
            for verb, section in verbs.items()
            if getattr(effect, verb)
        }
        leads_to[place] = sorted(targets - {place} if place.startswith("tables.") else targets)
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        with at(circle[0]):
            raise Refusal(
                "These lead to each other in a circle, and might never end: {circle}. Remove one of the steps.",
                circle=" → ".join(place.partition(".")[2] for place in circle),
            ) from None


def _check_table(system: Definition, table: Table, place: str, names: list[str]) -> None:
    _refuse_parameters(system, table.roll, [effect for row in table.rows for effect in row.then], place)
    _check_roll(table.roll, f"{place}.roll", names)
    _check_duration(table.lasts, f"{place}.lasts", names)
    _require_distinct(table.rows, f"{place}.rows")
    _require_defined(table.counted_by, system.tracks, f"{place}.counted_by")
    tops = [row.up_to for row in table.rows if row.up_to is not None]
    with at(f"{place}.rows"):
        _require(
            len(tops) in (0, len(table.rows)) and all(a < b for a, b in pairwise(tops)),
            N_("Give every row an `up_to`, the last row too, and make each higher than the one before."),
        )
        _require(table.roll or not tops, _NEEDS_KEY, key="up_to", other="roll")
        if not tops and not (roll := expression(table.formula)).names:
            dice = roll.terms[0].pool if len(roll.terms) == 1 else roll.clauses[0][0]
            totals = len(Formula("", dice).distribution())
            _require(
                totals == len(table.rows),
                N_("The roll has {totals} results, and the table {rows} rows. Give each row an `up_to`."),
                rows=len(table.rows),
                totals=totals,
            )
    for number, row in enumerate(table.rows, 1):
        _check_duration(row.lasts, f"{place}.rows[{number}].lasts", names)
        _check_effects(system, row.then, f"{place}.rows[{number}].then", names)


def _check_effects(system: Definition, effects: Iterable[Effect], within: str, names: list[str]) -> None:
    kinds: dict[str, Mapping[str, object]] = {
        "change": _changeable(system, names),
        "gain": system.conditions,
        "end": {**system.conditions, **system.tables},
        "roll_on": system.tables,
        "choose": {**system.tables, **system.named_lists},
        "check": system.checks,
        "do": system.effects,
        "nearby": system.effects,
    }
    for number, effect in enumerate(effects, 1):
        place = f"{within}[{number}]"
        with at(place):
            _require(
                sum(bool(getattr(effect, verb)) for verb in VERBS) == 1,
                N_("An effect does exactly one thing: {keys}. To do two things, write two effects."),
                keys=AnyOf(VERBS),
            )
            if effect.change:
                _require(bool(effect.by) != bool(effect.to), _NEEDS_ONE_OF, keys=AnyOf(("by", "to")))
            else:
                _require(not (effect.by or effect.to), MISSING_KEY, key="change")
            _require(effect.roll_on or not effect.total, _NEEDS_KEY, key="with", other="roll_on")
            _require(effect.check or not effect.options, _NEEDS_KEY, key="options", other="check")
        for verb, known in kinds.items():
            _require_defined(getattr(effect, verb), known, f"{place}.{verb}")
        _check_formulas(effect, ["if", "with"], place, names)
        _check_formulas(effect, ["by", "to"], place, names, dice=True)
        for key, option in effect.options.items():
            _require_defined(key, system.checks[effect.check or ""].parameters, f"{place}.options")
            _require_defined(key, system.parameters, f"{place}.options")
            with at(f"{place}.options.{key}"):
                if system.parameters[key].type == "number":
                    check_formula(str(option), names)
                else:
                    accept(system.parameters[key], option)
        if effect.choose in system.tables:
            with at(f"tables.{effect.choose}.rows"):
                _require_at_most(len(system.tables[effect.choose].rows), definition.ROWS_TO_CHOOSE)


def _changeable(system: Definition, names: list[str]) -> dict[str, object]:
    """Return all that `change` can name. A parameter stands for the stat or track that was chosen."""
    numbers = {**system.tracks, **{key: stat for key, stat in system.stats.items() if not stat.choices}}
    choosers = {key: p for key, p in system.parameters.items() if key in names and p.choices.keys() & numbers}
    lists = {key: rules for key, rules in system.lists.items() if rules.has_scores}
    return {**numbers, **system.values, **lists, **choosers}


def _check_formulas(owner: object, keys: Iterable[str], place: str, names: list[str], *, dice: bool = False) -> None:
    for key in keys:
        with at(f"{place}.{key}"):
            check_formula(getattr(owner, {"if": "when", "with": "total"}.get(key, key)) or "0", names, dice=dice)


def _check_roll(roll: str | None, place: str, names: list[str]) -> None:
    with at(place):
        _require(
            not roll or check_formula(roll, names, dice=True).terms,
            N_("A roll needs dice, such as `2d6 + grit`."),
        )


def _check_duration(lasts: str | None, place: str, names: list[str]) -> None:
    if lasts and lasts not in UNTIMED:
        with at(place):
            check_formula(duration(lasts)[0], names, dice=True)


def _require_defined(key: str | None, known: Collection[str], place: str) -> None:
    if key is None or key in known:
        return
    with at(place):
        if known:
            raise Refusal(
                "There is no “{key}” in the file that fits here. Define it, or use {known}.",
                key=clean_text(key)[:40],
                known=AnyOf(known),
            )
        raise Refusal("There is no “{key}” in the file that fits here. Define it first.", key=clean_text(key)[:40])


def _require_distinct(things: Iterable[Any], place: str) -> None:
    seen: set[str] = set()
    for thing in things:
        with at(place):
            _require(
                normalize(thing.name) not in seen, N_("Two of these are called “{name}”. Rename one."), name=thing.name
            )
        seen.add(normalize(thing.name))


def _require_within(number: int | None, low: int, high: int, place: str) -> None:
    with at(place):
        _require(number is None or low <= number <= high, NOT_A_NUMBER, low=low, high=high)


def _require_at_most(count: int, limit: int) -> None:
    _require(count <= limit, WRONG_COUNT, count=count, low=1, high=limit)


def _require(holds: object, problem: str, **values: object) -> None:
    if not holds:
        raise Refusal(problem, **values)
