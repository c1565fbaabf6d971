"""Dice are handed to the rules, so one function serves live play, real dice, tests and exact odds."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TypeVar

from rules import limits
from rules.parsing.names import clean_text, truncate
from rules.refusal import Refusal

Row = TypeVar("Row")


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


class ManualDice(Dice):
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
        raise Refusal(
            "“{}” is not a list of faces. Type them in order, such as `14 3`.", truncate(clean_text(text), 50)
        )
    if len(words) > limits.DICE:
        raise Refusal("One roll takes {} dice at most.", limits.DICE)
    return tuple(100 if word == "00" else int(word) for word in words)
