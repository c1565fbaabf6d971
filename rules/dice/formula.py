"""Dice formulas such as `2d6+1`, `4d6kh3` or `max(0, san - 1d6)`: reading them, rolling them, and their odds."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction

from msgspec import Struct

from rules import limits
from rules.dice.base import Dice
from rules.dice.bounds import checked_bounds
from rules.dice.distribution import total_weights
from rules.dice.nodes import Name, Node, Number, Values, has_dice, walk
from rules.dice.parser import is_digit_dice, parse, unreadable
from rules.dice.result import RollResult
from rules.parsing.names import clean_value, normalize
from rules.refusal import N_, AnyOf, Refusal

LENGTH = 200
LARGEST_AMOUNT = limits.DICE * limits.SIDES + limits.NUMBER

REPEATS = re.compile(r"([0-9]+)(?: ?# ?| (?=[0-9]+[dtw][0-9%f]))", re.IGNORECASE)
"""The start of `3#1d20` or `6 4d6`."""
ADVANTAGE = re.compile(
    r"(?<!\S)(?:(?:with|med|com) )?(?<!no )(?<!without )(?<!utan )(?<!sem )"
    r"(?:(?P<high>adv|advantage|f[öo]rdel|vantagem)|dis|disadv|disadvantage|nackdel|desvantagem)\b(?!['’-]\D| of\b)",
    re.IGNORECASE,
)
"""A word for advantage, which is `high`, or for disadvantage."""

_TWO_D20 = N_("For advantage, type `2d20kh1`. For disadvantage, type `2d20kl1`.")
_PERCENTILE_DICE = N_(
    "For a d100 with a bonus die, type `(2d10kl1-1)*10+1d10`. For a penalty die, type `(2d10kh1-1)*10+1d10`."
)
# What a label cannot hold, as it reads like a part of the roll: in English, Swedish and Portuguese.
_NOT_LABELS = {
    r"[-+−*] ?[0-9]*[dtw][0-9]|(?:[+*]| [-−/]|\b(?:plus|minus|times|mais|menos)) ?[0-9]+$|[<>=≤≥] ?[0-9]": N_(
        "Put the words last, or in square brackets: `1d8 [fire] + 2`."
    ),
    r"\b[0-9]*[dtw](?:[0-9]+|%)": N_("Make one roll at a time, or add them up: `1d8 [fire] + 1d6 [cold]`."),
    r"\b(?:drop|keep|discard|take|stryk|behåll|ta bort|descart\w+|mant\w+|tir\w+) (?:\w+ ){0,2}"
    r"(?:low|high|best|worst|lägst|högst|bäst|sämst|menor|maior)|^(?:drop|keep|best|highest|lowest)(?: [0-9]|$)": N_(
        "To drop the lowest die, type `4d6dl1`. To keep the highest or the lowest, type `2d20kh1` or `2d20kl1`."
    ),
    r"\b(?:re-?roll\w*|slå om|rerrol\w+) (?:[0-9]|ones|ettor|uns)": N_("To reroll each 1 once, type `2d6ro1`."),
    r"\bexplo[ds]\w*(?: dice| on| [0-9]|$)": N_("For exploding dice, type `3d6!`."),
    r"^(?:half|halved|double|doubled|twice)$": N_("To halve or double a roll, type `(2d6+1)/2` or `(2d6+1)*2`."),
    r"\b(?:bonus|penalty)(?: die| dice)\b": _PERCENTILE_DICE,
    ADVANTAGE.pattern: _TWO_D20,
}


class Formula(Struct, frozen=True):
    """A parsed formula. Where it has `names`, each method needs their values."""

    text: str
    root: Node
    names: tuple[str, ...] = ()
    """Those of the allowed names that it uses, spelt as the caller gave them."""

    def __str__(self) -> str:
        return self.text

    @property
    def has_dice(self) -> bool:
        return has_dice(self.root)

    def roll(self, dice: Dice, values: Mapping[str, int] = {}) -> RollResult:
        """Roll the formula. A comparison is worth 1 or 0, and the total loses any fraction."""
        total, parts = dice.roll_total(self.root, self._checked(values))
        faces = tuple(die.value for part in parts if not part.dropped for die in part.dice if not die.dropped)
        return RollResult(self.text, faces, total - sum(faces), () if isinstance(self.root, Number) else tuple(parts))

    def bounds(self, values: Mapping[str, int] = {}) -> tuple[int, int]:
        """Return two numbers between which every total lies. It is quick, but `distribution` can be tighter."""
        return checked_bounds(self.root, self._used(values))

    def distribution(self, values: Mapping[str, int] = {}) -> dict[int, Fraction]:
        """Return the exact chance of each total, from the lowest up. Refuse if that takes too much work."""
        weights = total_weights(self.root, self._checked(values))
        ways = sum(weight for _, weight in weights)
        return {total: Fraction(weight, ways) for total, weight in weights}

    def _used(self, values: Values) -> Values:
        return {normalize(name): values[name] for name in self.names}

    def _checked(self, values: Values) -> Values:
        if self.names:  # any other formula was checked when it was parsed
            self.bounds(values)
        return self._used(values)


def parse_formula(text: str, names: Collection[str] = ()) -> Formula:
    """Read one formula, which may use these names in any letter case. Nothing may follow it."""
    typed = _clean_single(text)
    formula, comment = read_formula(typed, names=names)
    if comment:
        raise unreadable(typed, len(typed) - len(comment))
    return formula


def parse_amount(text: str) -> Formula:
    """Read an option that takes a number or dice: one roll, which must be able to reach 1.

    Labels are accepted and left out, so that the journal holds no words that a person typed here.
    """
    typed = _clean_single(text)
    labelled, _ = read_typed_roll(typed)
    amount = parse_formula(re.sub(r" ?\[.*?\]", "", labelled.text))
    if isinstance(amount.root, Number) and amount.root.value % 1:
        raise unreadable(typed, typed.index("."))
    low, high = amount.bounds()
    if high < 1:
        raise Refusal("The amount must be able to reach 1. Give a number such as `3`, or dice such as `2d6+1`.")
    if low > limits.NUMBER or high > LARGEST_AMOUNT:
        raise Refusal(
            "That amount is too large. Give a number up to {limit}, or dice such as `2d6+1`.", limit=limits.NUMBER
        )
    return amount


def clean_formula(text: str) -> str:
    """Prepare typed text for `read_formula`, and refuse it if it is too long."""
    typed = clean_value(text)
    if len(typed) > LENGTH:
        raise Refusal("A roll can have {limit} characters at most.", limit=LENGTH)
    return typed


def _clean_single(text: str) -> str:
    typed = clean_formula(text)
    if REPEATS.match(typed):
        raise Refusal("This takes one roll, such as `2d6+1`. Only /roll can repeat one.")
    return typed


def read_formula(text: str, start: int = 0, names: Collection[str] = ()) -> tuple[Formula, str]:
    """Read and check the formula that begins at `start` in cleaned text. Also return the free text after it."""
    root, comment = parse(text, start)
    end = len(text) - len(comment)
    allowed = {normalize(name): name for name in names}
    used = {node.name: node.index for node in reversed(list(walk(root))) if isinstance(node, Name)}
    if unknown := sorted((index, name) for name, index in used.items() if name not in allowed):
        index, name = unknown[0]
        if not allowed:
            raise unreadable(text, index)
        raise Refusal(
            "“{name}”, at character {position}, means nothing here. You can use {names}.",
            name=name,
            position=index + 1,
            names=AnyOf(names),
        )
    if comment and not has_dice(root):
        raise unreadable(text, end)
    if comment and not comment.startswith(("#", "!")):
        _check_label(comment)
    formula = Formula(text[start:end].strip(), root, tuple(name for key, name in allowed.items() if key in used))
    if not formula.names:
        formula.bounds()
    return formula, comment


def read_typed_roll(text: str, start: int = 0) -> tuple[Formula, str]:
    """Read a roll that a person typed, as `read_formula` does. Refuse what means something else in other dice bots."""
    if signed := re.match(r"(?i)[-+−] ?[dtw](%|100\b|20\b)", text[start:]):
        advice = _TWO_D20 if signed[1] == "20" else _PERCENTILE_DICE
        raise Refusal("A sign in front of a die means different things in different dice bots.", advice)
    formula, label = read_formula(re.sub(r"(?i)(?<![\w.])1(?=[dtw]666?\b)", "", text), start)
    if any(map(is_digit_dice, walk(formula.root))):
        raise Refusal(
            "A d66 is one roll of two d6, read as tens and units. To roll it several times, use `/roll 3#d66`. For a "
            "die with 66 sides, type `d(66)`."
        )
    return formula, label


def _check_label(label: str) -> None:
    for pattern, advice in _NOT_LABELS.items():
        if re.search(pattern, label, re.IGNORECASE):
            raise Refusal(
                "“{label}” would only be a label, and would not change the roll.",
                advice,
                N_("If you do mean it as a label, put # in front of it."),
                label=label,
            )
