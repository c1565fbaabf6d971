"""Refusing a definition whose rules go round in a circle, or whose exact odds would take long.

Odds replay a check once for each way that its dice can matter. This counts those ways from above, without rolling.
"""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from math import prod

from rules.games.system import definition
from rules.games.system.arguments import usual_checks, values_of
from rules.games.system.definition import Check, Definition, Effect, Value
from rules.games.system.errors import at
from rules.games.system.formulas import amounts, count_totals, expression
from rules.games.system.play import ROLL_NAMES
from rules.refusal import Refusal

WORK = 550_000
"""The ways that a check can go, times the steps of each. A step is about one number, name or sign in a formula."""
STEPS_OF_A_REPLAY = 400
STEPS_OF_A_TOTAL = 100
STEPS_OF_AN_EFFECT = 5


class _Reach:
    """All that some effects can lead to within one action."""

    def __init__(self, system: Definition, tables: Mapping[str, "_Reach"], effects: Iterable[Effect]) -> None:
        self.system, self.tables = system, tables
        self.ways, self.steps = 1, 0
        self.touched: set[str] = set()
        self.checks: dict[str, int] = {}
        self.add(effects)

    def add(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            self.ways *= count_totals(effect.formulas)
            self.steps += (
                STEPS_OF_AN_EFFECT + _size(effect.formulas) + bool(effect.change) * _size_of_bounds(self.system)
            )
            self.touched.update(filter(None, (effect.change, effect.gain, effect.end, effect.roll_on)))
            if effect.change:  # a track follows its bounds
                for key, track in self.system.tracks.items():
                    if not self.touched.isdisjoint(expression(track.min).names + expression(track.max).names):
                        self.touched.add(key)
            if effect.check:
                self.checks[effect.check] = self.checks.get(effect.check, 0) + 1
            if table := self.tables.get(effect.roll_on or ""):
                self.ways, self.steps = self.ways * table.ways, self.steps + table.steps
                self.touched |= table.touched
                self.checks |= {key: self.checks.get(key, 0) + count for key, count in table.checks.items()}

    def with_thresholds(self) -> "_Reach":
        for threshold in self.system.thresholds:
            self.steps += 2 * expression(threshold.when).size
            if not self.touched.isdisjoint(expression(threshold.when).names):
                self.add(threshold.then)
        return self


def roll_names_used(check: Check) -> tuple[str, ...]:
    """Return those of the roll's own names that a check's effects read."""
    formulas = (formula for effects in check.effect_lists.values() for e in effects for formula in e.formulas)
    used = {name for formula in formulas for name in expression(formula).names}
    return tuple(name for name in ROLL_NAMES if name in used)


def require_affordable(system: Definition) -> None:
    tables = _tables(system)
    follow_ups = {}
    for section in ("checks", "actions"):
        for key, check in getattr(system, section).items():
            with at(f"{section}.{key}"):
                _require_work(_work(system, tables, check, {}))
            reaches = [_Reach(system, tables, check.effects(outcome)).with_thresholds() for outcome in _outcomes(check)]
            follow_ups[key] = _most(reach.checks for reach in reaches)
    with at("checks"):
        _require_work(sum(_work(system, tables, system.checks[c.key], values_of(c)) for c in usual_checks(system)))
    counts: dict[str, int] = {}
    for key in _in_order(follow_ups, "checks"):
        counts[key] = sum(times * (1 + counts[other]) for other, times in follow_ups[key].items())
        with at(f"{'checks' if key in system.checks else 'actions'}.{key}"):
            _require_few(counts[key])
    others = {f"time.{moment}": getattr(system.time, moment) for moment in system.time.__struct_fields__}
    for place, effects in (others | {f"tables.{key}": [Effect(roll_on=key)] for key in tables}).items():
        reach = _Reach(system, tables, effects)
        reach.touched.update(system.conditions.keys() | system.tables.keys() if place in others else ())
        with at(place):
            _require_work(reach.with_thresholds().steps * 100)  # time passes for a whole party at once
            _require_few(sum(times * (1 + counts[key]) for key, times in reach.checks.items()))


def _tables(system: Definition) -> dict[str, _Reach]:
    """Work out what a roll on each table can lead to. Rows with the same effects are one way."""
    leads_to = {key: {e.roll_on for row in t.rows for e in row.then if e.roll_on} for key, t in system.tables.items()}
    tables: dict[str, _Reach] = {}
    for key in _in_order(leads_to, "tables"):
        table = system.tables[key]
        rows = [_Reach(system, tables, effects) for effects, _ in set(map(table.consequences, table.rows))]
        whole = tables[key] = _Reach(system, tables, ())
        whole.ways = sum(row.ways for row in rows)
        sorting = count_totals([table.formula]) * (1 if len(rows) == 1 else 10 + len(table.rows) // 2) // whole.ways
        whole.steps = max(row.steps for row in rows) + len(table.rows) + sorting
        whole.touched = {name for row in rows for name in row.touched}
        whole.checks = _most(row.checks for row in rows)
    return tables


def _work(system: Definition, tables: Mapping[str, _Reach], check: Check, arguments: Mapping[str, Value]) -> int:
    """Estimate the steps of a check's odds. An amount that `arguments` leaves open counts as the largest allowed."""
    uses = roll_names_used(check)
    totals = count_totals([check.roll or "0"]) * (1 if check.best_of == "1" else 2)
    judging = _size([check.roll, check.best_of, check.target, check.critical, check.fumble, check.certain])
    steps = STEPS_OF_A_REPLAY + judging + _size_of_bounds(system) + len(system.stats) + 5 * len(check.parameters)
    works = []
    for outcome in _outcomes(check):
        reach = _Reach(system, tables, check.effects(outcome)).with_thresholds()
        ways = prod(_ways_of_amount(system, key, arguments.get(key), outcome) for key in check.parameters)
        works.append(ways * reach.ways * (steps + reach.steps))
    return totals * (judging + STEPS_OF_A_TOTAL) + (totals * max(works) if uses else sum(works))


def _ways_of_amount(system: Definition, key: str, argument: Value | None, outcome: str) -> int:
    kind = system.parameters[key].type
    if kind not in ("dice", "pair") or (kind == "pair" and outcome in ("critical", "fumble")):
        return 1
    if argument is None:
        return definition.TOTALS_ON_A_PASS if kind == "pair" and outcome == "pass" else definition.TOTALS
    return count_totals([amounts(str(argument), pair=kind == "pair")[-(outcome == "fail")].text])


def _outcomes(check: Check) -> list[str]:
    possible = {"pass": check.target, "fail": check.target, "critical": check.critical, "fumble": check.fumble}
    return [outcome for outcome, rule in possible.items() if rule] or ["done"]


def _in_order(leads_to: Mapping[str, Iterable[str]], place: str) -> list[str]:
    """Put each key after all that it leads to, or refuse a circle."""
    with at(place):
        try:
            return list(TopologicalSorter(leads_to).static_order())
        except CycleError as error:
            raise Refusal(
                "These lead to each other in a circle, and might never end: {circle}. Remove one of the steps.",
                circle=" → ".join(reversed(error.args[1])),
            ) from None


def _most(alternatives: Iterable[Mapping[str, int]]) -> dict[str, int]:
    most: dict[str, int] = {}
    for counts in alternatives:
        most |= {key: max(count, most.get(key, 0)) for key, count in counts.items()}
    return most


def _size(formulas: Iterable[str | None]) -> int:
    return sum(expression(formula).size for formula in formulas if formula)


def _size_of_bounds(system: Definition) -> int:
    return sum(_size([track.min, track.max]) for track in system.tracks.values())


def _require_work(steps: int) -> None:
    if steps > WORK:
        raise Refusal(
            "Working this out exactly could take {times} times the limit. Use fewer or smaller dice in what follows "
            "from it, or move some into a follow-up check.",
            times=min(1000, -(-steps // WORK)),
        )


def _require_few(follow_ups: int) -> None:
    if follow_ups > definition.FOLLOW_UPS:
        raise Refusal(
            "This can lead to over {limit} further checks. Remove some `check` effects.", limit=definition.FOLLOW_UPS
        )
