"""Dice are handed to the rules, so one function serves live play, real dice, tests and exact odds."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec import Struct

from rules import limits
from rules.names import shorten, tidy
from rules.refusal import Refusal

Row = TypeVar("Row")

_TERM = re.compile(r" ?([+-]) ?(?:([0-9]{0,9}) ?d ?([0-9]{1,9}|%)|([0-9]{1,9}))")


class Dice(ABC):
    @abstractmethod
    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        """Throw one die.

        With `cuts`, the rule promises to ask nothing of the face but "this or less?" about each cut.
        Odds then branch once for each band of faces, and not for each face.
        """

    def pick(self, table: Sequence[Row]) -> Row:
        """Roll on a table that has a row for each face."""
        return table[self.roll(len(table)) - 1]


class TableDice(Dice):
    """Faces thrown at the table, in the order they are needed. Other dice stand in for missing ones."""

    def __init__(self, faces: Sequence[int], others: Dice) -> None:
        self._faces = faces
        self._others = others
        self.used = 0
        self.missing = 0

    @property
    def unused(self) -> tuple[int, ...]:
        return tuple(self._faces[self.used :])

    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        if self.used == len(self._faces):
            self.missing += 1
            return self._others.roll(sides)
        face = self._faces[self.used]
        self.used += 1
        if not 1 <= face <= sides:
            raise Refusal("Your die number {} is a d{}, which has no {}. Nothing was rolled.", self.used, sides, face)
        return face


def parse_faces(text: str) -> tuple[int, ...]:
    """`14 3` or `14,3`. Percentile dice show 100 as `00`."""
    words = [word for word in re.split(r"[\s,;]+", text) if word]
    if not words or not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
        raise Refusal("“{}” is not a list of faces. Type them in order, such as `14 3`.", shorten(tidy(text), 50))
    if len(words) > limits.DICE:
        raise Refusal("One roll takes {} dice at most.", limits.DICE)
    return tuple(100 if word == "00" else int(word) for word in words)


class Throw(Struct, frozen=True):
    """A formula as it fell. A die that is subtracted has a negative face."""

    formula: str
    faces: tuple[int, ...]
    bonus: int

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus


class Formula(Struct, frozen=True):
    """Dice and a number, such as `2d6+1`. A negative count subtracts its dice."""

    dice: tuple[tuple[int, int], ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.dice)
        return (text + (f"{self.bonus:+}" if self.bonus or not text else "")).removeprefix("+")

    def throw(self, dice: Dice) -> Throw:
        faces = [dice.roll(sides) * (1 if count > 0 else -1) for count, sides in self.dice for _ in range(abs(count))]
        return Throw(str(self), tuple(faces), self.bonus)


def parse_formula(text: str) -> Formula:
    typed = tidy(text).lower().replace("−", "-")
    signed = typed if typed.startswith(("+", "-")) else "+" + typed
    if _TERM.sub("", signed):
        raise Refusal("“{}” is not a roll. Try `2d6+1`, `d20` or a plain number.", shorten(tidy(text), 50))
    dice, bonus = [], 0
    for sign, count, sides, number in _TERM.findall(signed):
        if number:
            bonus += int(sign + number)
        else:
            dice.append((int(sign + (count or "1")), 100 if sides == "%" else int(sides)))
    if any(count == 0 or not 1 <= sides <= limits.SIDES for count, sides in dice):
        raise Refusal("Roll at least one die of each kind, with 1 to {} sides.", f"{limits.SIDES:,}")
    if sum(abs(count) for count, _ in dice) > limits.DICE:
        raise Refusal("One roll takes {} dice at most.", limits.DICE)
    if abs(bonus) > limits.NUMBER:
        raise Refusal("Numbers must be within ±{}.", limits.NUMBER)
    return Formula(tuple(dice), bonus)
