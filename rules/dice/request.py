"""What can be typed into /roll: a formula with repeats, a target, advantage and a label."""

import re

from msgspec import Struct

from rules.dice.base import Dice
from rules.dice.bounds import TOO_MANY_DICE, count_dice
from rules.dice.formula import ADVANTAGE, REPEATS, Formula, clean_formula, read_formula, read_typed_roll
from rules.dice.nodes import COMPARISONS, ROLLS, Labelled, Operation, Pool
from rules.dice.result import RollResult
from rules.dice.roller import TOO_MANY_REROLLS
from rules.refusal import Refusal

MOST_REPEATS = 20
MOST_DICE = 200
"""Over all repeats."""

_MARKED_LABEL = re.compile(r" [#!]")
_FIRST_D20 = re.compile(r"^([(+ ]*)1? ?([dtw]) ?20(?!\w)", re.IGNORECASE)


class Comparison(Struct, frozen=True):
    """What a total was compared with, and whether it passed."""

    symbol: str
    result: RollResult
    passed: bool


class RollRequest(Struct, frozen=True):
    formula: Formula
    repeats: int = 1
    label: str = ""

    @property
    def counts_successes(self) -> bool:
        root = self.formula.root
        pool = root.operand if isinstance(root, Labelled) else root
        return isinstance(pool, Pool) and pool.counts_successes

    def roll(self, dice: Dice) -> list[tuple[RollResult, Comparison | None]]:
        """Roll each repeat. The result of `1d100<=60` is the d100's, and the rest is its target."""
        rolls, rolled = [], 0
        for _ in range(self.repeats):
            result, target = self._roll_once(dice)
            rolls.append((result, target))
            rolled += sum(len(part.dice) for part in result.parts + (target.result.parts if target else ()))
            if rolled > ROLLS:
                raise Refusal(TOO_MANY_REROLLS, limit=ROLLS)
        return rolls

    def _roll_once(self, dice: Dice) -> tuple[RollResult, Comparison | None]:
        root = self.formula.root
        if not isinstance(root, Operation) or root.symbol not in COMPARISONS:
            return self.formula.roll(dice), None
        result, target = (Formula(self.formula.text, side).roll(dice) for side in (root.left, root.right))
        return result, Comparison(root.symbol, target, COMPARISONS[root.symbol](result.total, target.total))


def parse_request(text: str) -> RollRequest:
    """Read text such as `3#1d20+2 adv climbing`."""
    typed = clean_formula(text)
    prefix = REPEATS.match(typed)
    repeats, start = (int(prefix[1]), prefix.end()) if prefix else (1, 0)
    if not 1 <= repeats <= MOST_REPEATS:
        raise Refusal("A roll can be repeated 1 to {limit} times, as in `3#1d20+2`.", limit=MOST_REPEATS)
    typed, keeps = _without_advantage(typed, start)
    formula, label = read_typed_roll(typed, start)
    if keeps:
        formula = _with_advantage(formula, keeps)
    if repeats * count_dice(formula.root, {}) > MOST_DICE:
        raise Refusal(TOO_MANY_DICE, limit=MOST_DICE)
    return RollRequest(formula, repeats, label.lstrip("#! "))


def _without_advantage(text: str, start: int) -> tuple[str, set[str]]:
    """Take out the words for advantage and disadvantage, but not from a marked label. Also return their modifiers."""
    marked = _MARKED_LABEL.search(text, start)
    keeps = set()
    for word in reversed(list(ADVANTAGE.finditer(text, start, marked.start() if marked else len(text)))):
        before, after = text[: word.start()], text[word.end() :]
        if before.count("[") == before.count("]"):
            keeps.add("kh1" if word["high"] else "kl1")
            text = before + after.lstrip(", ")
    return text.rstrip(), keeps


def _with_advantage(formula: Formula, keeps: set[str]) -> Formula:
    """Roll the leading d20 twice and keep one. Advantage and disadvantage together cancel out."""
    if not _FIRST_D20.match(formula.text):
        raise Refusal(
            "Advantage and disadvantage need a roll that starts with one d20, such as `1d20+3 adv`. For other dice, "
            "keep the highest or the lowest: `2d6kh1`, `2d6kl1`."
        )
    if len(keeps) == 2:
        return formula
    (keep,) = keeps
    return read_formula(_FIRST_D20.sub(rf"\g<1>2\g<2>20{keep}", formula.text))[0]
