"""Exact odds, by replaying the real rules over every way that the dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

from rules.dice import Dice, Row
from rules.ruleset import Around, Ruleset

R = TypeVar("R")


class _Replay(Dice):
    """Follows one path through the dice, and takes the first branch wherever the path runs out."""

    def __init__(self, tables: bool) -> None:
        self._tables = tables
        self._path: list[list[int]] = []
        """For each die so far, the band taken and how many bands it has."""
        self._depth = 0
        self.ways = self.of = 1

    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        tops = range(sides + 1) if cuts is None else sorted({0, sides, *(c for c in cuts if 0 < c < sides)})
        if self._depth == len(self._path):
            self._path.append([1, len(tops) - 1])
        band = self._path[self._depth][0]
        self._depth += 1
        self.ways *= tops[band] - tops[band - 1]
        self.of *= sides
        return tops[band]

    def pick(self, table: Sequence[Row]) -> Row:
        return super().pick(table) if self._tables else table[0]

    def advance(self) -> bool:
        """Move to the next path, if there is one."""
        while self._path and self._path[-1][0] == self._path[-1][1]:
            self._path.pop()
        if self._path:
            self._path[-1][0] += 1
        self._depth, self.ways, self.of = 0, 1, 1
        return bool(self._path)


def branches(rule: Callable[[Dice], R], *, tables: bool = True) -> Iterator[tuple[Fraction, R]]:
    """Each result of a rule, with its chance. `tables=False` is for questions that no table's row affects."""
    dice = _Replay(tables)
    while True:
        result = rule(dice)
        yield Fraction(dice.ways, dice.of), result
        if not dice.advance():
            return


@lru_cache(maxsize=512)
def chance_to_pass(ruleset: Ruleset, sheet: Any, around: Around, test: Any) -> Fraction:
    results = branches(lambda dice: ruleset.passes(sheet, around, dice, test))
    return sum((chance for chance, passed in results if passed), Fraction())


def outcome_chances(ruleset: Ruleset, sheet: Any, around: Around, test: Any) -> dict[str, Fraction]:
    """The chance of each of the game's outcome labels, for one test."""
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for chance, step in branches(lambda dice: ruleset.roll(sheet, around, dice, test), tables=False):
        for label in ruleset.outcomes(step):
            chances[label] += chance
    return dict(chances)
