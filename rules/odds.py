"""Exact odds, by replaying the real rules over every way that the dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, TypeVar

from rules import limits
from rules.dice.base import Cases, Dice, Die, RoleDice, Row
from rules.dice.distribution import TOO_COSTLY, total_weights
from rules.dice.nodes import Node, Values
from rules.dice.result import Part
from rules.model.ruleset import RuleContext, Ruleset, Step
from rules.refusal import Refusal

R = TypeVar("R")
State = TypeVar("State", bound=Hashable)
RowKind = Callable[[Any], Hashable]
MOST_STEPS = 550_000
"""How much work a rule may charge over all its replays. That is some tens of milliseconds."""


class _Replay(Dice):
    """Dice that follow one path through the tree of possible rolls, and take the first branch where it ends."""

    def __init__(self, kind_of: RowKind) -> None:
        self._kind_of = kind_of
        self._path: list[list[int]] = []
        """For each roll so far, the branch taken and how many branches it has."""
        self._depth = 0
        self.numerator = self.denominator = 1
        """The chance of this path."""
        self._cases: dict[int, Cases[Any]] = {}
        self._steps = 0

    def by_cases(self, cases: Callable[[], Cases[R]], roll: Callable[[Dice], R]) -> R:
        if self._depth == len(self._path):
            self._cases[self._depth] = cases()
        known: Cases[R] = self._cases[self._depth]
        case, chance = known[self._branch(len(known)) - 1]
        self.numerator *= chance.numerator
        self.denominator *= chance.denominator
        return case

    def charge(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise Refusal(TOO_COSTLY)

    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        tops = range(sides + 1) if cuts is None else sorted({0, sides, *(c for c in cuts if 0 < c < sides)})
        band = self._branch(len(tops) - 1)
        self.numerator *= tops[band] - tops[band - 1]
        self.denominator *= sides
        return tops[band]

    def pick(self, table: Sequence[Row]) -> Row:
        kinds: dict[Hashable, list[Row]] = defaultdict(list)
        for row in table:
            kinds[self._kind_of(row)].append(row)
        rows = list(kinds.values())[self._branch(len(kinds)) - 1]
        self.numerator *= len(rows)
        self.denominator *= len(table)
        return rows[0]

    def roll_total(self, root: Node, values: Values) -> tuple[int, Sequence[Part]]:
        weights = total_weights(root, values)
        total, ways = weights[self._branch(len(weights)) - 1]
        self.numerator *= ways
        self.denominator *= sum(weight for _, weight in weights)
        return total, ()

    def advance(self) -> bool:
        """Move to the next path, if there is one."""
        while self._path and self._path[-1][0] == self._path[-1][1]:
            self._path.pop()
        if self._path:
            self._path[-1][0] += 1
        self._depth, self.numerator, self.denominator = 0, 1, 1
        return bool(self._path)

    def _branch(self, count: int) -> int:
        if self._depth == len(self._path):
            self._path.append([1, count])
        self._depth += 1
        return self._path[self._depth - 1][0]


class _Listing(RoleDice):
    """Dice for the odds that also list the dice behind each case, which the odds themselves never roll."""

    def by_cases(self, cases: Callable[[], Cases[R]], roll: Callable[[Dice], R]) -> R:
        roll(RoleDice(_MostlyHigh(), [], self._rolled))
        return self._others.by_cases(cases, roll)

    def charge(self, steps: int) -> None:
        self._others.charge(steps)


class _MostlyHigh(Dice):
    """Shows the highest face five times in six, so that exploding dice explode, and the other faces in turn."""

    def __init__(self) -> None:
        self._count = 0

    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        self._count += 1
        return sides if self._count % 6 else self._count // 6 % sides + 1


def branches(rule: Callable[[Dice], R], kind_of_row: RowKind = id) -> Iterator[tuple[Fraction, R]]:
    """Yield each result of a rule, with its chance.

    A formula branches once for each total, and its result then has no faces. A rule that charges too much is refused.

    Where a table's rows do not all affect the question, `kind_of_row` tells the kinds apart, and one row stands for
    each kind.
    """
    dice = _Replay(kind_of_row)
    while True:
        result = rule(dice)
        yield Fraction(dice.numerator, dice.denominator), result
        if not dice.advance():
            return


def rows_alike(row: object) -> None:
    """The `kind_of_row` for a question that no row of a table affects."""


def merged(results: Iterable[tuple[Fraction, State]]) -> dict[State, Fraction]:
    """Add up the chances of equal results."""
    chances: dict[State, Fraction] = {}
    for chance, state in results:
        chances[state] = chances[state] + chance if state in chances else chance
    return chances


def advanced(
    states: Mapping[State, Fraction], step: Callable[[State], Mapping[State, Fraction]]
) -> dict[State, Fraction]:
    """Return the chance of each state after one more step, given the chance of each state before it."""
    return merged((now * then, after) for state, now in states.items() for after, then in step(state).items())


@lru_cache(maxsize=512)
def chance_to_pass(ruleset: Ruleset, sheet: Any, context: RuleContext, check: Any) -> Fraction | None:
    """Return the exact chance that this sheet passes this check, or None if that takes too much work."""
    results = branches(lambda dice: ruleset.passes(sheet, context, dice, check))
    try:
        return sum((chance for chance, passed in results if passed), Fraction())
    except Refusal:
        return None


@lru_cache(maxsize=512)
def can_be_lost(ruleset: Ruleset, sheet: Any, context: RuleContext, checks: tuple[Any, ...]) -> bool:
    """Return whether rolling these checks, and those that follow from them, can lose the character.

    It is exact for one check. Each further one starts from the result that left the character worst off.
    A check whose odds take too much work counts as one that can.
    """
    for _ in range(2 * limits.TESTS_OWED):  # checks may ask for each other without end
        if not checks:
            break
        roll = partial(_roll, ruleset, sheet, context, checks[0])
        try:
            steps = [step for _chance, step in branches(roll, rows_alike)]
        except Refusal:
            return True
        if any(ruleset.lost(step.sheet) for step in steps):
            return True
        worst = max(
            steps, key=lambda step: (ruleset.strain(step.sheet, context.settings), len(step.owes), len(step.events))
        )
        sheet = worst.sheet
        checks = tuple(check for check in checks[1:] + worst.owes if ruleset.due(sheet, context, check))
    return False


def _roll(ruleset: Ruleset, sheet: Any, context: RuleContext, check: Any, dice: Dice) -> Step:
    return ruleset.roll(sheet, context, dice, check)


def outcome_chances(ruleset: Ruleset, sheet: Any, context: RuleContext, check: Any) -> dict[str, Fraction]:
    """Return the chance of each outcome label of one check: results from the best down, then consequences."""
    steps = branches(lambda dice: ruleset.roll(sheet, context, dice, check), rows_alike)
    results = [(chance, list(dict.fromkeys(ruleset.outcomes(step)))) for chance, step in steps]
    _, low_is_good = next(branches(lambda dice: ruleset.passes(sheet, context, dice, check)))
    if not low_is_good:
        results.reverse()
    place = {label: index for _, labels in results for index, label in enumerate(labels)}
    chances = merged((chance, label) for chance, labels in results for label in labels)
    return {label: chances[label] for label in sorted(chances, key=place.__getitem__)}


def dice_needed(ruleset: Ruleset, sheet: Any, context: RuleContext, check: Any) -> Counter[tuple[str, int]]:
    """Count the dice of each role and size that a check can roll at most, in the order in which they come."""

    paths: list[list[Die]] = []

    def roll(dice: Dice) -> None:
        paths.append([])
        ruleset.roll(sheet, context, _Listing(dice, [], paths[-1]), check)

    with suppress(Refusal):  # the odds took too much work, and the paths so far must do
        list(branches(roll, rows_alike))
    most: Counter[tuple[str, int]] = Counter()
    for rolled in sorted(paths, key=len, reverse=True):
        most |= Counter((die.role, die.sides) for die in rolled)
    return most
