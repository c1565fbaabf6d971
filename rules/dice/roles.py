"""Dice whose faces are matched by what each is for, and not by the order in which they are rolled."""

from collections.abc import Iterable

from msgspec import Struct

from rules.dice.base import Dice


class Die(Struct, frozen=True, array_like=True):
    """One die as it fell."""

    role: str
    """The name that the rule gave to `Dice.named`. A check's main die has none."""
    sides: int
    face: int
    typed: bool = False
    """Whether a person rolled it and typed the face."""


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
        if die := next((die for die in self._given if (die.role, die.sides) == (self._role, sides)), None):
            self._given.remove(die)
        else:
            die = Die(self._role, sides, self._others.roll(sides, cuts))
        self._rolled.append(die)
        return die.face
