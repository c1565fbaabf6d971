"""Exact odds, by replaying the real rules over every way that the dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

from rules.dice.base import Dice, Row
from rules.dice.distribution import total_weights
from rules.dice.nodes import Node, Values
from rules.dice.result import Part
from rules.model.ruleset import RuleContext, Ruleset

R = TypeVar("R")
State = TypeVar("State", bound=Hashable)
RowKind = Callable[[Any], Hashable]


class _Replay(Dice):
    """Follows one path through the dice, and takes the first branch wherever the path runs out."""

    def __init__(self, kind_of: RowKind) -> None:
        self._kind_of = kind_of
        self._path: list[list[int]] = []
        """For each die so far, the band taken and how many bands it has."""
        self._depth = 0
        self.ways = self.of = 1

    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        tops = range(sides + 1) if cuts is None else sorted({0, sides, *(c for c in cuts if 0 < c < sides)})
        band = self._branch(len(tops) - 1)
        self.ways *= tops[band] - tops[band - 1]
        self.of *= sides
        return tops[band]

    def pick(self, table: Sequence[Row]) -> Row:
        kinds: dict[Hashable, list[Row]] = defaultdict(list)
        for row in table:
            kinds[self._kind_of(row)].append(row)
        rows = list(kinds.values())[self._branch(len(kinds)) - 1]
        self.ways *= len(rows)
        self.of *= len(table)
        return rows[0]

    def roll_total(self, root: Node, values: Values) -> tuple[int, Sequence[Part]]:
        weights = total_weights(root, values)
        total, ways = weights[self._branch(len(weights)) - 1]
        self.ways *= ways
        self.of *= sum(weight for _, weight in weights)
        return total, ()

    def advance(self) -> bool:
        """Move to the next path, if there is one."""
        while self._path and self._path[-1][0] == self._path[-1][1]:
            self._path.pop()
        if self._path:
            self._path[-1][0] += 1
        self._depth, self.ways, self.of = 0, 1, 1
        return bool(self._path)

    def _branch(self, bands: int) -> int:
        if self._depth == len(self._path):
            self._path.append([1, bands])
        self._depth += 1
        return self._path[self._depth - 1][0]


def branches(rule: Callable[[Dice], R], *, tables: bool | RowKind = True) -> Iterator[tuple[Fraction, R]]:
    """Each result of a rule, with its chance.

    `tables=False` is for questions that no table's row affects. Where only some rows do, `tables` is a
    function that tells the kinds of row apart, and one row stands for each kind.
    """
    dice = _Replay(tables if callable(tables) else id if tables else lambda row: None)
    while True:
        result = rule(dice)
        yield Fraction(dice.ways, dice.of), result
        if not dice.advance():
            return


def merged(results: Iterable[tuple[Fraction, State]]) -> dict[State, Fraction]:
    """Equal results as one, with the sum of their chances."""
    chances: dict[State, Fraction] = {}
    for chance, state in results:
        chances[state] = chances[state] + chance if state in chances else chance
    return chances


def advanced(
    states: Mapping[State, Fraction], step: Callable[[State], Mapping[State, Fraction]]
) -> dict[State, Fraction]:
    """Where one more step leaves things, given the chance of each state before it."""
    return merged((now * then, after) for state, now in states.items() for after, then in step(state).items())


@lru_cache(maxsize=512)
def chance_to_pass(ruleset: Ruleset, sheet: Any, context: RuleContext, check: Any) -> Fraction:
    results = branches(lambda dice: ruleset.passes(sheet, context, dice, check))
    return sum((chance for chance, passed in results if passed), Fraction())


def outcome_chances(ruleset: Ruleset, sheet: Any, context: RuleContext, check: Any) -> dict[str, Fraction]:
    """The chance of each of the game's outcome labels, for one test: results from the best down, then consequences."""
    steps = branches(lambda dice: ruleset.roll(sheet, context, dice, check), tables=False)
    results = [(chance, list(dict.fromkeys(ruleset.outcomes(step)))) for chance, step in steps]
    _, low_is_good = next(branches(lambda dice: ruleset.passes(sheet, context, dice, check)))
    if not low_is_good:
        results.reverse()
    place = {label: index for _, labels in results for index, label in enumerate(labels)}
    chances = merged((chance, label) for chance, labels in results for label in labels)
    return {label: chances[label] for label in sorted(chances, key=place.__getitem__)}
