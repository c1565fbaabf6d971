"""Dice formulas such as `2d6+1`."""

import re

from msgspec import Struct

from rules import limits
from rules.dice.base import Dice
from rules.parsing.names import clean_text, truncate
from rules.refusal import Refusal

_TERM = re.compile(r" ?([+-]) ?(?:([0-9]{0,9}) ?d ?([0-9]{1,9}|%)|([0-9]{1,9}))")


class RollResult(Struct, frozen=True):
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

    def roll(self, dice: Dice) -> RollResult:
        faces = [dice.roll(sides) * (1 if count > 0 else -1) for count, sides in self.dice for _ in range(abs(count))]
        return RollResult(str(self), tuple(faces), self.bonus)


def parse_formula(text: str) -> Formula:
    typed = clean_text(text).lower().replace("−", "-")
    signed = typed if typed.startswith(("+", "-")) else "+" + typed
    if _TERM.sub("", signed):
        raise Refusal("“{}” is not a roll. Try `2d6+1`, `d20` or a plain number.", truncate(clean_text(text), 50))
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
