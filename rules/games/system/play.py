"""Playing a definition: the effects, thresholds and passing of time that change one character."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from msgspec.structs import replace

from rules import limits
from rules.dice.base import Cases, Dice
from rules.dice.nodes import Pool
from rules.games.system import definition
from rules.games.system import sheet as stored
from rules.games.system.arguments import build_check
from rules.games.system.definition import GREATEST, Definition, Effect, Table, Threshold
from rules.games.system.formulas import amounts, duration, expression
from rules.games.system.sheet import Held, Outcome, Settings, Sheet, Step, Sum, SystemCheck, Thrown
from rules.games.system.throws import Throw, grouped, role_of, size_of, throw, throws_of
from rules.games.system.values import Values
from rules.model import ruleset
from rules.model.events import Event
from rules.parsing.durations import YEAR
from rules.refusal import Refusal

PASSING = ("critical", "pass", "done")
UNTIMED = ("", "instant", "scene", "rest")
Throws = tuple[Throw, ...]
"""One roll of a formula: a throw for each of its dice terms."""

# What the odds are charged, in steps. A step is about one number, name or sign in a formula.
STEPS_OF_A_PLAY = 300
STEPS_OF_A_CASE = 40
STEPS_OF_AN_EFFECT = 10


class Play(Values):
    """One action on one character. `finish` applies the thresholds, and returns all that happened."""

    def __init__(self, system: Definition, sheet: Sheet, settings: Settings, dice: Dice) -> None:
        self.steps = STEPS_OF_A_PLAY
        super().__init__(system, sheet, settings)
        self.dice = dice
        self.reactions = ()  # whatever happens to a character makes their last roll final
        self.events: list[Event] = []
        self.owes: list[ruleset.Check] = []
        self.outcome: Outcome = "done"
        self.depth = 0
        """How many checks led to this one."""
        self._moved: set[tuple[str, int]] = set()
        """The names that an effect has moved, or tried to: 1 for up, and −1 for down."""
        self._true_before = [self.holds(rule.when) for rule in system.thresholds]
        self._emptied: list[str] = []
        """The lists of the entries that have reached 0."""
        self._rolling_on: list[str] = []
        self._effects = 0

    def value(self, name: str) -> int:
        if name in self.numbers:
            return self.numbers[name]
        parameters = self.system.parameters
        if name in parameters and parameters[name].is_amount:
            self.numbers[name] = self._roll_amount(name)
        elif name in self.system.greatest_amounts:
            key = name.removeprefix(GREATEST)
            return amounts(str(self.argument(key)), pair=parameters[key].type == "pair")[-1].bounds()[1]
        return super().value(name)

    def evaluate(self, formula: str, throws: Throws = ()) -> int:
        compiled = expression(formula)
        self.steps += compiled.size
        return compiled(self, [each.total for each in throws] if throws else ())

    def pools(self, formula: str) -> list[Pool]:
        return [term.sized(self) for term in expression(formula).terms]

    def cases(self, formula: str, counted: Sequence[frozenset[int]] = ()) -> Cases[Throws]:
        """List how a formula's dice can fall. `counted` has, for each term, the faces whose number matters."""
        pools = self.pools(formula)
        terms = list(map(throws_of, pools, counted or [frozenset()] * len(pools)))
        self.dice.charge(prod(map(len, terms)) * (STEPS_OF_A_CASE + expression(formula).size))
        if len(terms) == 1:
            return [((each,), chance) for each, chance in terms[0]]
        return [(tuple(each for each, _ in row), Fraction(prod(c for _, c in row))) for row in product(*terms)]

    def work_out(self, formula: str, role: str = "", kind_of: Callable[[int], Hashable] = int) -> Sum:
        """Roll a formula. The odds tell its totals apart only as far as `kind_of` does."""
        compiled = expression(formula)
        for name in compiled.names:  # an amount that it names is rolled first, in a role of its own
            self.value(name)
        if not compiled.terms:
            return self.sum_of(formula, ())

        def cases() -> Cases[Throws]:
            return grouped(self.cases(formula), lambda throws: kind_of(self.evaluate(formula, throws)))

        def roll(dice: Dice) -> Throws:
            return tuple(throw(dice, term.sized(self), role_of(role, term.label)) for term in compiled.terms)

        return self.sum_of(formula, self.dice.by_cases(cases, roll))

    def sum_of(self, formula: str, throws: Throws) -> Sum:
        values = tuple((name, self.value(name)) for name in expression(formula).names)
        terms = tuple(
            Thrown(size_of(pool)[1], each.total, each.faces)
            for pool, each in zip(self.pools(formula), throws, strict=True)
        )
        faces = tuple(face for each in throws for face in each.faces)
        return Sum(formula, self.evaluate(formula, throws), faces, values, terms)

    def apply(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            self._effects += 1
            if self._effects > definition.EFFECTS_AT_ONCE:
                raise Refusal(
                    "The system's file sets off over {limit} effects at once here, so nothing was done. A GM can "
                    "simplify it, and upload it with /system replace.",
                    limit=definition.EFFECTS_AT_ONCE,
                )
            if self.lost or (effect.when and not self.holds(effect.when)):
                continue
            self.steps += STEPS_OF_AN_EFFECT
            if effect.change:
                self._change(effect.change, effect.by or effect.to or "0", add=effect.by is not None)
            elif effect.gain:
                self.gain(effect.gain)
            elif effect.end:
                self.end([held for held in self.held if held.key == effect.end])
                self.drop_choices([effect.end])
            elif effect.roll_on:
                self._roll_on(effect.roll_on, self.system.tables[effect.roll_on], effect.total)
            elif choice := effect.choose or effect.nearby:
                self._offer_choice(choice)
            elif effect.check:
                self._ask(effect.check, effect)
            elif effect.do:
                self.apply(self.system.effects[effect.do].then)
            elif effect.lost:
                self.lost, self.choices, self.carried = True, [], []
                self.events.append(stored.CharacterLost())

    def gain(self, key: str, row: str = "", rolls: tuple[Sum, ...] = ()) -> None:
        """Give a condition or a table's row. One that is already held keeps the longer time and the harder check."""
        rules = self.system.conditions.get(key) or self.system.tables[key]
        repeats = getattr(rules, "each_turn", None)
        held = Held(key, row, None, build_check(self.system, repeats, self.arguments).arguments if repeats else ())
        if (lasts := self.system.lasts(key, row)) not in UNTIMED:
            formula, unit = duration(lasts)
            rolls += (self.work_out(formula, "lasts", lambda total: None),)
            held = replace(held, rounds=min(max(1, rolls[-1].total) * unit, limits.YEARS * YEAR))
        if old := next((other for other in self.held if (other.key, other.row) == (key, row)), None):
            self.held.remove(old)
            held = replace(held, rounds=held.rounds and max(held.rounds, old.rounds or 0))
            if repeats:
                harder = max(held, old, key=lambda each: self.difficulty(SystemCheck(repeats, each.arguments)))
                held = replace(held, arguments=harder.arguments)
        if lasts != "instant":
            self.held.append(held)
        self._note_held(held, 1)
        self.events.append(stored.Gained(held, rules.major, rolls))

    def end(self, ended: Iterable[Held]) -> None:
        for held in ended:
            self.held.remove(held)
            self._note_held(held, -1)
            self.events.append(stored.Ended(held))

    def settle_choice(self, key: str) -> None:
        """Take one open choice off the sheet, and put the values that it was offered with in scope."""
        self.choices.remove(key)
        if carried := next((pair for pair in self.carried if pair[0] == key), None):
            self.carried.remove(carried)
            self.numbers.update((name, number) for name, number in carried[1] if name in self.system.values)

    def drop_choices(self, keys: Sequence[str]) -> None:
        self.events += [stored.ChoiceDropped(key) for key in self.choices if key in keys]
        self.choices = [key for key in self.choices if key not in keys]
        self.carried = [pair for pair in self.carried if pair[0] not in keys]

    def end_with(self, moment: str) -> None:
        """End what lasts for a "scene", or until a "rest", and drop the choices that could only bring such things."""
        system = self.system
        self.end([held for held in self.held if system.lasts(held.key, held.row) == moment])
        tables = [key for key in self.choices if key in system.tables]
        brief = [key for key in tables if all(system.lasts(key, row.name) == moment for row in self.open_rows(key))]
        self.drop_choices([*brief, *system.effects])

    def age(self, rounds: int) -> None:
        self.end([held for held in self.held if held.rounds is not None and held.rounds <= rounds])
        self.held = [held if held.rounds is None else replace(held, rounds=held.rounds - rounds) for held in self.held]

    def set_score(self, key: str, name: str, score: int) -> None:
        """Give a list's entry a score, adding it if it is new. One with a score of 0 is gone."""
        rules, scores = self.system.lists[key], self.entries[key]
        before = scores.get(name)
        if score == 0 and rules.has_scores:
            scores.pop(name, None)
        else:
            scores[name] = score
        if len(scores) > definition.ENTRIES_FOR_THREATS:
            del scores[next(iter(scores))]
        if scores.get(name) != before:
            # A threat's name may be a secret.
            self.events.append(stored.EntryChanged(key, "" if rules.per_threat else name, before, scores.get(name)))

    def clamp_scores(self) -> None:
        for key, scores in self.entries.items():
            for name, score in list(scores.items()):
                self.set_score(key, name, self.clamp(key, score))

    def finish(self) -> Step:
        """Apply the thresholds, each once at most. All that are reached together fire, and may then reach others."""
        self.picked = {}
        waiting = list(zip(self.system.thresholds, self._true_before, strict=True))
        while (reached := [pair for pair in waiting if self._is_reached(*pair)]) or self._emptied:
            waiting = [pair for pair in waiting if pair not in reached]
            for rule, _true_before in reached:
                self.apply(rule.then)
            while self._emptied:
                self.apply(self.system.lists[self._emptied.pop()].on_zero)
        if self.divided_by_zero:
            self.events.append(stored.DividedByZero())
        self.dice.charge(self.steps)
        # A card shows each maximum as it stands afterwards, and a later effect may have moved it.
        events = (
            replace(e, maximum=self.bounds(e.key)[1]) if isinstance(e, stored.Changed) else e for e in self.events
        )
        return ruleset.Step(self.sheet, tuple(events), tuple(self.owes))

    def _is_reached(self, rule: Threshold, true_before: bool) -> bool:
        names = expression(rule.when).names
        moves = [move for move in self._moved if move[0] in names]
        if not moves or not self.holds(rule.when):
            return False
        return not true_before or (rule.repeats and not all(self._leads_out(rule.when, *move) for move in moves))

    def _leads_out(self, formula: str, name: str, direction: int) -> bool:
        """Return whether a number moved the way that makes a formula false, as a reward does for `san <= 10`."""
        if name not in self.numbers:
            return False
        real = self.numbers[name]
        self.numbers[name] = direction * limits.NUMBER
        holds_onward = self.holds(formula)
        self.numbers[name] = -direction * limits.NUMBER
        holds_backward = self.holds(formula)
        self.numbers[name] = real
        return holds_backward and not holds_onward

    def _note_held(self, held: Held, direction: int) -> None:
        rows = (key for key, row in self.system.keyed_rows.items() if row == (held.key, held.row))
        self._moved.update((key, direction) for key in (held.key, *rows))

    def _change(self, key: str, formula: str, *, add: bool) -> None:
        system = self.system
        if key in system.parameters:  # it stands for the stat or track that was chosen
            key = str(self.argument(key))
            if key in system.constants or (key in system.stats and system.stats[key].choices):
                return
        amount = self.work_out(formula, key)
        if key in system.lists:
            self._change_scores(key, amount.total, add=add)
            return
        before = self.value(key)
        wanted = before + amount.total if add else amount.total
        if wanted != before:
            self._moved.add((key, 1 if wanted > before else -1))
        maximums = {} if key in system.values else {other: self.bounds(other)[1] for other in system.tracks}
        self.numbers[key] = self.clamp(key, wanted)
        self.events.append(stored.Changed(key, before, self.numbers[key], amount, not add))
        for other, maximum in maximums.items():
            if self.bounds(other)[1] != maximum:
                self.events.append(stored.MaximumMoved(other, self.sum_of(system.tracks[other].max, ())))
            was = self.numbers[other]
            self.numbers[other] = now = self.clamp(other, was)
            if now != was:
                self._moved.add((other, 1 if now > was else -1))
                self.events.append(stored.Changed(other, was, now, Sum(str(now), now)))
        if key not in system.values:
            self.clamp_scores()

    def _change_scores(self, key: str, amount: int, *, add: bool) -> None:
        """Change the entry that was picked from a list or, if none was, every entry."""
        scores = self.entries[key]
        for name in filter(None, [self.picked[key]] if key in self.picked else list(scores)):
            had_entry = name in scores
            self.set_score(key, name, self.clamp(key, scores.get(name, 0) + amount if add else amount))
            if had_entry and name not in scores:
                self._emptied.append(key)
                self._moved.add((key, -1))

    def _offer_choice(self, key: str) -> None:
        if len(self.choices) == stored.MOST_CHOICES_OWED:
            return
        if key not in self.choices:
            self.offers[key] = self.offers.get(key, 0) + 1
        self.choices.append(key)
        if self.system.values:
            self.carried.append((key, tuple((name, self.value(name)) for name in self.system.values)))
        major = key in self.system.tables and self.system.tables[key].major
        self.events.append(stored.ChoiceOwed(key, major, self.offers.get(key, 0)))

    def _ask(self, key: str, effect: Effect) -> None:
        """Have the character owe a check. A number among its options may be a formula."""
        if self.depth == definition.FOLLOW_UPS:
            return
        given = self.arguments | effect.options
        for name, option in effect.options.items():
            parameter = self.system.parameters[name]
            if parameter.type == "number":
                given[name] = max(parameter.min, min(parameter.max, self.evaluate(str(option))))
        self.owes.append(replace(build_check(self.system, key, given), depth=self.depth + 1))

    def _roll_on(self, key: str, table: Table, total: str | None) -> None:
        if self._rolling_on.count(key) == definition.ROLLS_WITHIN_A_TABLE:
            return
        roll = self.work_out(total or table.formula, key, lambda total: table.consequences(table.row_at(total)))
        row = table.row_at(roll.total)
        self.gain(key, row.name, (roll,))
        self._rolling_on.append(key)
        self.apply(row.then)
        self._rolling_on.pop()

    def _roll_amount(self, name: str) -> int:
        """Roll a typed amount. A pair has one for passes and one for failures, which a critical or fumble fixes."""
        pair = self.system.parameters[name].type == "pair"
        formula = amounts(str(self.argument(name)), pair=pair)[0 if self.outcome in PASSING else -1]
        if pair and self.outcome in ("critical", "fumble"):
            amount = Sum(formula.text, formula.bounds()[self.outcome == "fumble"])
        else:
            amount = self.work_out(formula.text, name)
        amount = replace(amount, total=max(0, amount.total))
        self.events.append(stored.AmountRolled(name, amount))
        return amount.total
