"""Sources of die rolls. Rules are handed one, so the same rule serves live play, real dice, tests and exact odds."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from rules import limits
from rules.dice.bounds import TOO_MANY_DICE
from rules.dice.nodes import Node, Values
from rules.dice.result import Part
from rules.dice.roller import Roller
from rules.parsing.names import clean_value, truncate
from rules.refusal import Refusal

Row = TypeVar("Row")
T = TypeVar("T")
Cases = Sequence[tuple[T, Fraction]]
"""Each way that some rolls can fall, with its chance."""


class Die(Struct, frozen=True, array_like=True):
    """One die as it fell."""

    role: str
    """The name that the rule gave to `Dice.named`. A check's main die has none."""
    sides: int
    """0 for the total of a formula."""
    face: int
    typed: bool = False
    """Whether a person rolled it and typed the face."""


class Dice(ABC):
    """A source of die rolls."""

    @abstractmethod
    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        """Roll one die.

        With `cuts`, the rule promises to ask nothing of the face but "this or less?" about each cut.
        Odds then branch once for each band of faces, and not for each face.
        """

    def named(self, role: str) -> "Dice":
        """Return these dice for a roll with a role, such as "despair". Forms and corrections match faces by role."""
        return self

    def by_cases(self, cases: Callable[[], Cases[T]], roll: Callable[["Dice"], T]) -> T:
        """Make several rolls as one step. Odds do not call `roll`, and branch once for each of the `cases` instead."""
        return roll(self)

    def charge(self, steps: int) -> None:  # noqa: B027 - only odds have a use for it
        """Count the work of a rule whose size a GM decides. Odds refuse to go on once there has been too much."""

    def pick(self, table: Sequence[Row]) -> Row:
        """Roll on a table that has a row for each face."""
        return table[self.roll(len(table)) - 1]

    def roll_total(self, root: Node, values: Values) -> tuple[int, Sequence[Part]]:
        """Roll a whole formula for `Formula.roll`, and return its total and its arithmetic.

        Odds override this to branch once for each total, so a rule's outcome must depend on the total alone.
        """
        value, parts = Roller(self.roll, values).roll(root)
        return int(value), parts


class Ones(Dice):
    """Always rolls a 1. It is for trying a rule whose result is not kept."""

    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        return 1


class ManualDice(Dice):
    """The faces of a player's real dice, in the order they are needed. `fallback` rolls any that are missing.

    Each die, typed or not, is added to `thrown`.
    """

    def __init__(self, faces: Sequence[int], fallback: Dice, thrown: list[Die] | None = None) -> None:
        self._faces = faces
        self._fallback = fallback
        self.used = 0
        self.thrown = [] if thrown is None else thrown
        self._role = ""

    @property
    def unused(self) -> tuple[int, ...]:
        return tuple(self._faces[self.used :])

    def named(self, role: str) -> Dice:
        self._role = role
        return self

    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        role, self._role = self._role, ""
        if self.used == len(self._faces):
            self.thrown.append(Die(role, sides, self._fallback.roll(sides)))
            return self.thrown[-1].face
        face = face_of(sides, self._faces[self.used])
        self.used += 1
        if not 1 <= face <= sides:
            raise Refusal(
                "Die number {position} is a d{sides}, so it cannot show {face}. Nothing was rolled.",
                position=self.used,
                sides=sides,
                face=face,
            )
        self.thrown.append(Die(role, sides, face, typed=True))
        return face


def face_of(sides: int, shown: int) -> int:
    """Return what a real die's number counts as: a d10 or a d100 shows its highest face as 0."""
    return sides if shown == 0 and sides in (10, 100) else shown


def parse_faces(text: str) -> tuple[int, ...]:
    """Read faces such as `14 3` or `14,3`. Percentile dice show 100 as `00`."""
    typed = clean_value(text)
    words = [word for word in re.split("[ ,;]+", typed) if word]
    if not words or not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
        raise Refusal(
            "“{text}” is not a list of dice results. Type what each die showed, in order, such as `14 3`.",
            text=truncate(typed, 50),
        )
    if len(words) > limits.DICE:
        raise Refusal(TOO_MANY_DICE, limit=limits.DICE)
    return tuple(100 if word == "00" else int(word) for word in words)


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
