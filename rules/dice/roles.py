"""Dice whose faces are matched by what each is for, and not by the order in which they are rolled."""

from collections.abc import Callable, Iterable, Sequence

from rules.dice.base import Dice, Die, Row
from rules.dice.nodes import Node, Values
from rules.dice.result import Part


class RoleDice(Dice):
    """Gives each roll the next given die of its role and size, or else rolls `others`. Keeps a list of all rolls."""

    def __init__(self, others: Dice, given: list[Die], rolled: list[Die], role: str = "") -> None:
        self._others = others
        self._given = given
        self._rolled = rolled
        self._role = role

    def named(self, role: str) -> Dice:
        return RoleDice(self._others, self._given, self._rolled, role)

    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        return self._take(sides, lambda others: others.roll(sides, cuts))

    def pick(self, table: Sequence[Row]) -> Row:
        return table[self._take(len(table), lambda others: table.index(others.pick(table)) + 1) - 1]

    def roll_total(self, root: Node, values: Values) -> tuple[int, Sequence[Part]]:
        parts: list[Part] = []

        def roll(others: Dice) -> int:
            total, arithmetic = others.roll_total(root, values)
            parts.extend(arithmetic)
            return total

        return self._take(0, roll), parts

    def _take(self, sides: int, roll: Callable[[Dice], int]) -> int:
        if die := next((die for die in self._given if (die.role, die.sides) == (self._role, sides)), None):
            self._given.remove(die)
        else:
            die = Die(self._role, sides, roll(self._others.named(self._role)))
        self._rolled.append(die)
        return die.face
