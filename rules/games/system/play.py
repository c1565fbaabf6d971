"""Playing a definition: one character's values, and the rolls and effects that change them."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from msgspec.structs import replace

from rules import limits
from rules.dice.base import Dice
from rules.dice.nodes import Pool
from rules.games.system import sheet as stored
from rules.games.system.arguments import arguments_for, build_check, values_of
from rules.games.system.definition import BEST_OF, Check, Definition, Effect, Row, Stat, Table, Value
from rules.games.system.formulas import amounts, chances, duration, expression, grouped, pool_cases, roll_term
from rules.games.system.sheet import Held, Outcome, Settings, Sheet, Step, Sum, SystemCheck
from rules.model import ruleset
from rules.model.events import Event
from rules.parsing.durations import YEAR

PASSING = ("critical", "pass", "done")
ROLL_NAMES = ("roll", "die", "tied")
UNTIMED = ("", "instant", "scene", "rest")


class Values:
    """A sheet read under a definition: what each name in a formula is worth."""

    def __init__(self, system: Definition, sheet: Sheet, settings: Settings) -> None:
        self.system = system
        self.held = [held for held in sheet.held if self._is_defined(held)]
        self.choices = [key for key in sheet.choices if key in system.tables]
        self.offers = {key: count for key, count in sheet.offers if key in system.tables}
        self.lost = sheet.lost
        self.arguments: dict[str, Value] = {}
        self._assumed: int | None = None
        self.numbers = _within(system.settings, dict(settings.values)) | _within(
            system.stats, saved := dict(sheet.values)
        )
        for key, track in system.tracks.items():
            self.numbers[key] = self.clamp(key, saved[key] if key in saved else self.evaluate(track.start))

    @property
    def sheet(self) -> Sheet:
        values = tuple((key, self.numbers[key]) for key in (*self.system.stats, *self.system.tracks))
        return Sheet(values, tuple(self.held), tuple(self.choices), self.lost, tuple(self.offers.items()))

    def value(self, name: str) -> int:
        if name in self.numbers:
            return self.numbers[name]
        if name in self.arguments:
            argument = self.arguments[name]
            return self.value(argument) if isinstance(argument, str) else int(argument)
        if self.system.affliction(name):
            return sum(held.key == name for held in self.held)
        return self.system.constants[name]

    def roll_term(self, term: Pool) -> int:
        assert self._assumed is not None, "a formula that is only read has no dice"
        return self._assumed

    def with_dice_at(self, total: int, formula: str) -> int:
        """Return what a roll would come to if its one dice term gave this total."""
        self._assumed = total
        result, self._assumed = self.evaluate(formula), None
        return result

    def evaluate(self, formula: str) -> int:
        return expression(formula)(self)

    def holds(self, formula: str | None) -> bool:
        return formula is not None and self.evaluate(formula) != 0

    def bounds(self, key: str) -> tuple[int, int]:
        if stat := self.system.stats.get(key):
            return stat.min, stat.max
        low = self.evaluate(self.system.tracks[key].min)
        return low, max(low, self.evaluate(self.system.tracks[key].max))

    def clamp(self, key: str, number: int) -> int:
        low, high = self.bounds(key)
        return max(low, min(high, number))

    def take_arguments(self, check: SystemCheck) -> Check | None:
        """Put a check's arguments in scope, and return its rules, if the file still has them."""
        self.arguments = arguments_for(self.system, check.key, values_of(check))
        return self.system.check(check.key)

    def open_rows(self, key: str) -> list[Row]:
        """Return the rows of a table that can be chosen: those not held, or all if every one is."""
        rows, held = self.system.tables[key].rows, {held.row for held in self.held if held.key == key}
        return [row for row in rows if row.name not in held] or list(rows)

    def _is_defined(self, held: Held) -> bool:
        table = self.system.tables.get(held.key)
        return bool(table.row(held.row)) if table else held.key in self.system.conditions and not held.row


class Play(Values):
    """One action on one character. `finish` applies the thresholds, and returns all that happened."""

    def __init__(self, system: Definition, sheet: Sheet, settings: Settings, dice: Dice) -> None:
        super().__init__(system, sheet, settings)
        self.dice = dice
        self.events: list[Event] = []
        self.owes: list[ruleset.Check] = []
        self.outcome: Outcome = "done"
        self._touched: set[str] = set()
        self._passed_before = [not rule.repeats and self.holds(rule.when) for rule in system.thresholds]
        self._role = ""
        self._faces: list[int] = []

    def value(self, name: str) -> int:
        if (
            name in self.arguments
            and name not in self.numbers
            and self.system.parameters[name].type in ("dice", "pair")
        ):
            self.numbers[name] = self._roll_amount(name)
        return super().value(name)

    def roll_term(self, term: Pool) -> int:
        if self._assumed is not None:
            return self._assumed
        total, faces = roll_term(self.dice, term, self._role)
        self._faces += faces
        return total

    def roll_check(self, rules: Check, key: str, *, uses: Iterable[str] = ()) -> None:
        """Roll a check's own dice, and settle its outcome. `uses` are those of `ROLL_NAMES` that its effects read."""
        if rules.roll is None:
            return
        formula, (term,), count = rules.roll, expression(rules.roll).terms, min(BEST_OF, self.evaluate(rules.best_of))
        highest = (rules.at_most is None) == (count > 0)
        target = self.work_out(rules.target) if rules.target else None
        certain = self.holds(rules.certain)

        def judge(totals: tuple[int, ...]) -> tuple[object, ...]:
            die = max(totals) if highest else min(totals)
            total = self.with_dice_at(die, formula)
            passed = certain or not target or (total <= target.total if rules.at_most else total >= target.total)
            self.numbers.update(roll=total, die=die, tied=int(count > 1 and totals.count(die) > 1), passed=int(passed))
            if not target:
                self.outcome = "done"
            elif self.holds(rules.critical):
                self.outcome = "critical"
            elif not certain and self.holds(rules.fumble):
                self.outcome = "fumble"
            else:
                self.outcome = "pass" if passed else "fail"
            self.numbers["passed"] = int(self.outcome in PASSING)
            return self.outcome, *(self.numbers[name] for name in uses)

        rolls = count if count > 0 else 2
        self.dice.group(lambda: grouped(pool_cases(term, rolls, highest=highest), judge))
        results = [roll_term(self.dice, term, str(n) if n > 1 else "") for n in range(1, rolls + 1)]
        judge(tuple(total for total, _ in results))
        faces = tuple(face for _, faces in results for face in faces)
        roll = Sum(formula, self.numbers["roll"], faces, self._named_in(formula))
        self.events.append(stored.Rolled(key, self.outcome, roll, target, rules.at_most is not None, certain))

    def work_out(self, formula: str, role: str = "") -> Sum:
        values = self._named_in(formula)  # first, as an amount that it names is rolled in a role of its own
        self._role, self._faces = role, []
        return Sum(formula, self.evaluate(formula), tuple(self._faces), values)

    def apply(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            if self.lost or not self.holds(effect.when or "1"):
                continue
            if effect.change:
                self._change(effect.change, effect.by or effect.to or "0", add=effect.by is not None)
            elif effect.gain:
                self.gain(effect.gain)
            elif effect.end:
                self.end([held for held in self.held if held.key == effect.end])
            elif effect.roll_on:
                self._roll_on(effect.roll_on, self.system.tables[effect.roll_on], effect.total)
            elif effect.choose and len(self.choices) < stored.MOST_CHOICES_OWED:
                key = effect.choose
                self.offers[key] = self.offers.get(key, 0) + (key not in self.choices)
                self.choices.append(key)
                self.events.append(stored.ChoiceOwed(key, self.system.tables[key].major, self.offers[key]))
            elif effect.check:
                self.owes.append(build_check(self.system, effect.check, self.arguments))
            elif effect.lost:
                self.lost, self.choices = True, []
                self.events.append(stored.CharacterLost())

    def gain(self, key: str, row: str = "", rolls: tuple[Sum, ...] = ()) -> None:
        """Give a condition or a table's row. One that is already held keeps the longer of the two durations."""
        rules = self.system.conditions.get(key) or self.system.tables[key]
        repeats = getattr(rules, "each_turn", None)
        held = Held(key, row, None, build_check(self.system, repeats, self.arguments).arguments if repeats else ())
        if (lasts := self.system.lasts(key, row)) not in UNTIMED:
            formula, unit = duration(lasts)
            terms = expression(formula).terms
            self.dice.group(lambda: [(tuple(min(chances(term)) for term in terms), Fraction(1))])
            rolls += (self.work_out(formula, "lasts"),)
            held = replace(held, rounds=min(max(1, rolls[-1].total) * unit, limits.YEARS * YEAR))
        if old := next((other for other in self.held if (other.key, other.row) == (key, row)), None):
            self.held.remove(old)
            held = replace(held, rounds=held.rounds and max(held.rounds, old.rounds or 0))
        if lasts != "instant":
            self.held.append(held)
        self._touched.add(key)
        self.events.append(stored.Gained(held, rules.major, rolls))

    def end(self, ended: Iterable[Held]) -> None:
        for held in ended:
            self.held.remove(held)
            self._touched.add(held.key)
            self.events.append(stored.Ended(held))

    def end_with(self, moment: str) -> None:
        """End what lasts for a "scene", or until a "rest", and drop any choice among such rows only."""
        self.end([held for held in self.held if self.system.lasts(held.key, held.row) == moment])
        keys = {
            key for key in self.choices if all(self.system.lasts(key, r.name) == moment for r in self.open_rows(key))
        }
        self.events += [stored.ChoiceDropped(key) for key in self.choices if key in keys]
        self.choices = [key for key in self.choices if key not in keys]

    def age(self, rounds: int) -> None:
        self.end([held for held in self.held if held.rounds is not None and held.rounds <= rounds])
        self.held = [held if held.rounds is None else replace(held, rounds=held.rounds - rounds) for held in self.held]

    def finish(self) -> Step:
        for rule, passed_before in zip(self.system.thresholds, self._passed_before, strict=True):
            if (
                not passed_before
                and not self._touched.isdisjoint(expression(rule.when).names)
                and self.holds(rule.when)
            ):
                self.apply(rule.then)
        # A card shows each maximum as it stands afterwards, and a later effect may have moved it.
        events = (
            replace(e, maximum=self.bounds(e.key)[1]) if isinstance(e, stored.Changed) else e for e in self.events
        )
        return ruleset.Step(self.sheet, tuple(events), tuple(self.owes))

    def _change(self, key: str, formula: str, *, add: bool) -> None:
        amount, before = self.work_out(formula, key), self.numbers[key]
        self.numbers[key] = after = self.clamp(key, before * add + amount.total)
        self._touched.add(key)
        self.events.append(stored.Changed(key, before, after, amount, not add))
        for other in self.system.tracks:  # their bounds may depend on it
            was, self.numbers[other] = self.numbers[other], self.clamp(other, self.numbers[other])
            if was != (now := self.numbers[other]):
                self._touched.add(other)
                self.events.append(stored.Changed(other, was, now, Sum(str(now), now)))

    def _roll_on(self, key: str, table: Table, total: str | None) -> None:
        (term,) = expression(table.formula).terms

        def effects_at(totals: tuple[int, ...]) -> object:
            return table.consequences(table.row_at(self.with_dice_at(totals[0], table.formula)))

        if total is None:
            kind_of = effects_at if any(row.then or row.lasts for row in table.rows) else len
            self.dice.group(lambda: grouped(pool_cases(term, 1, highest=True), kind_of))
            die, faces = roll_term(self.dice, term, key)
            roll = Sum(table.formula, self.with_dice_at(die, table.formula), faces, self._named_in(table.formula))
        else:
            roll = self.work_out(total, key)
        row = table.row_at(roll.total)
        self.gain(key, row.name, (roll,))
        self.apply(row.then)

    def _roll_amount(self, name: str) -> int:
        """Roll a typed amount. A pair has one for passes and one for failures, which a critical or fumble fixes."""
        pair = self.system.parameters[name].type == "pair"
        formula = amounts(str(self.arguments[name]), pair=pair)[0 if self.outcome in PASSING else -1]
        if pair and self.outcome in ("critical", "fumble"):
            amount = Sum(formula.text, formula.bounds()[self.outcome == "fumble"])
        else:
            amount = self.work_out(formula.text, name)
        amount = replace(amount, total=max(0, amount.total))
        self.events.append(stored.AmountRolled(name, amount))
        return amount.total

    def _named_in(self, formula: str) -> tuple[tuple[str, int], ...]:
        return tuple((name, self.value(name)) for name in expression(formula).names)


def _within(stats: Mapping[str, Stat], saved: Mapping[str, int]) -> dict[str, int]:
    return {key: max(stat.min, min(stat.max, saved.get(key, stat.default or 0))) for key, stat in stats.items()}
