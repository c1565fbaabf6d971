"""The exact distribution of a formula's total, by convolution: `10d10` has 91 outcomes, not 10^10."""

import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache, reduce
from itertools import product
from math import comb, prod
from typing import Any

from rules.dice.bounds import pool_size
from rules.dice.nodes import (
    EXPLOSIONS,
    OPERATORS,
    Action,
    Group,
    Labelled,
    Modifier,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    Pool,
    Values,
    kept_indexes,
    sum_kept,
)
from rules.refusal import N_, Refusal

TOO_COSTLY = N_("The exact odds of that roll take too much work. Use fewer or smaller dice, or fewer modifiers.")

STEPS = 50_000
"""How much work one distribution may take. A step is about one multiplication of two weights."""
OUTCOMES = 1000

Weights = Mapping[Any, int]
"""For each outcome, in how many equally likely ways it comes about."""


def total_weights(root: Node, values: Values) -> tuple[tuple[int, int], ...]:
    """Return each possible total with its weight, from the lowest up. Refuse if that takes too much work."""
    return _total_weights(root, tuple(values.items()))


@lru_cache(maxsize=128)
def _total_weights(root: Node, values: tuple[tuple[str, int], ...]) -> tuple[tuple[int, int], ...]:
    totals = _mapped(_Calculator(dict(values)).weights(root), int)
    if len(totals) > OUTCOMES:
        raise Refusal(TOO_COSTLY)
    return tuple(sorted(totals.items()))


class _Calculator:
    """Works out weights, and counts its steps before it takes them."""

    def __init__(self, values: Values) -> None:
        self._values = values
        self._steps = 0

    def weights(self, node: Node) -> Weights:
        match node:
            case Number(value):
                return {value: 1}
            case Name(name):
                return {self._values[name]: 1}
            case Labelled(operand):
                return self.weights(operand)
            case Negation(operand):
                return self._combine({0: 1}, self.weights(operand), operator.sub)
            case Operation(symbol, left, right):
                return self._combine(self.weights(left), self.weights(right), OPERATORS[symbol])
            case Group(items, ()):
                return reduce(self._combine, [self.weights(item) for item in items])
            case Group(items, modifiers):
                each = [self.weights(item) for item in items]
                self._spend(prod(map(len, each)) * len(each) * len(modifiers) * 10)
                rows = (zip(*row, strict=True) for row in product(*(item.items() for item in each)))
                return _summed((sum_kept(values, modifiers), prod(ways)) for values, ways in rows)
            case Pool():
                return self._pool(node)
        raise AssertionError(node)

    def _pool(self, pool: Pool) -> Weights:
        """Handle modifiers that act on each die alone, followed by one explosion or by keeping and dropping."""
        count, faces = pool_size(pool, self._values)
        self._spend(len(faces) * (1 + sum(len(modifier.selectors) for modifier in pool.modifiers) * 5))
        die: Weights = dict.fromkeys(faces, 1)
        score = cache(pool.score)
        rest = [modifier for modifier in pool.modifiers if modifier.action not in (Action.SUCCESS, Action.FAILURE)]
        while rest and rest[0].action in _PER_DIE and not rest[0].by_rank:
            die = _modified(die, rest.pop(0), faces)
        keeps = all(modifier.action in (Action.KEEP, Action.DROP) for modifier in rest)
        by_rank = {selector.by_rank for modifier in rest for selector in modifier.selectors}
        if keeps and by_rank == {True}:
            return self._sum_of_ranks(die, count, kept_indexes(range(count), rest), score)
        if keeps and True not in by_rank:
            die = _mapped(die, lambda value: score(value) if kept_indexes([value], rest) else 0)
        elif [modifier.action for modifier in rest] == [Action.EXPLODE]:
            die = self._exploded(die, rest[0], faces, score)
        else:
            raise Refusal(TOO_COSTLY)
        nothing: Weights = {0: 1}
        return reduce(self._combine, [die] * count, nothing)

    def _sum_of_ranks(self, die: Weights, count: int, ranks: list[int], score: Callable[[int], int]) -> Weights:
        """Sum the dice at these places of the sorted pool, by choosing how many dice show each face in turn."""
        kept_below = [sum(rank < place for rank in ranks) for place in range(count + 1)]
        states: Weights = {(0, 0): 1}  # the dice that have a face so far, and the sum of those that are kept
        for value, weight in sorted(die.items()):
            self._spend(2 * sum(count - placed + 1 for placed, _ in states))
            points = score(value)
            states = _summed(
                (
                    (placed + more, total + points * (kept_below[placed + more] - kept_below[placed])),
                    ways * comb(count - placed, more) * weight**more,
                )
                for (placed, total), ways in states.items()
                for more in range(count - placed + 1)
            )
        return {total: ways for (placed, total), ways in states.items() if placed == count}

    def _exploded(self, first: Weights, modifier: Modifier, faces: range, score: Callable[[int], int]) -> Weights:
        """Return the weights of one die and all that its explosions add, working back from the last one allowed."""
        fresh = dict.fromkeys(faces, 1)
        chain = _mapped(fresh, score)
        for die in [*[fresh] * (EXPLOSIONS - 1), first]:
            self._spend(len(die) * (2 + len(modifier.selectors)))
            exploding, others = _split(die, modifier, faces)
            scale = sum(chain.values())
            stopped = [(score(value), ways * scale) for value, ways in others.items()]
            chain = _summed([*stopped, *self._combine(_mapped(exploding, score), chain).items()])
        return chain

    def _combine(self, left: Weights, right: Weights, function: Callable[[Any, Any], Any] = operator.add) -> Weights:
        has_fractions = function is Fraction or Fraction in map(type, (*left, *right))
        self._spend(len(left) * len(right) * (20 if has_fractions else 1))
        return _summed((function(a, b), x * y) for a, x in left.items() for b, y in right.items())

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > STEPS:
            raise Refusal(TOO_COSTLY)


_PER_DIE = (Action.REROLL, Action.REROLL_ONCE, Action.MINIMUM, Action.MAXIMUM)


def _modified(die: Weights, modifier: Modifier, faces: range) -> Weights:
    """Return the weights of one die after a reroll, a minimum or a maximum."""
    picked, others = _split(die, modifier, faces)
    fresh: Weights = dict.fromkeys(faces, 1)
    if modifier.action is Action.REROLL:
        _, fresh = _split(fresh, modifier, faces)
    elif modifier.action is not Action.REROLL_ONCE:
        fresh = {modifier.limit: 1}
    replaced = sum(picked.values())
    unchanged = [(value, ways * len(fresh)) for value, ways in others.items()]
    return _summed([*unchanged, *((value, replaced) for value in fresh if replaced)])


def _split(die: Weights, modifier: Modifier, faces: range) -> tuple[Weights, Weights]:
    """Divide a die's values into those that the modifier picks, and the others."""
    values = list(die)
    picked = {values[index]: die[values[index]] for index in modifier.select(values, faces[-1])}
    return picked, {value: ways for value, ways in die.items() if value not in picked}


def _mapped(weights: Weights, function: Callable[[Any], Any]) -> Weights:
    return _summed((function(outcome), ways) for outcome, ways in weights.items())


def _summed(pairs: Iterable[tuple[Any, int]]) -> Weights:
    weights: dict[Any, int] = {}
    for outcome, ways in pairs:
        weights[outcome] = weights.get(outcome, 0) + ways
    return weights
