"""A file's formulas: the grammar of /roll, joined by `and` and `or`."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from math import prod
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.dice import nodes
from rules.dice.formula import Formula, clean_formula, parse_formula
from rules.dice.nodes import OPERATORS, Exact, Node, Pool
from rules.dice.parser import parse
from rules.games.system import definition
from rules.limits import NUMBER
from rules.parsing.durations import parse_duration
from rules.parsing.names import clean_value
from rules.refusal import N_, Refusal

BAD_DURATION = N_(
    "This takes `instant`, `scene`, `rest`, or an amount and a unit, such as `1d10 minutes`. For something permanent, "
    "leave `lasts` out."
)

_OR, _AND = re.compile(" or ", re.IGNORECASE), re.compile(" and ", re.IGNORECASE)


class Scope(Protocol):
    divided_by_zero: bool

    def value(self, name: str) -> int: ...

    def same(self, first: str, second: str) -> bool: ...


Evaluate = Callable[[Scope, Sequence[int]], Exact]
"""Works a formula out, given the total of each of its dice terms."""


class DiceTerm(Struct, frozen=True):
    """Dice of one kind in a formula, such as `2d6` or `(stress)d6t6 [stress]`."""

    pool: Pool
    label: str
    count: Evaluate
    sides: Evaluate

    def sized(self, scope: Scope) -> Pool:
        """Return the dice with plain numbers for their size, within what can be rolled."""
        if isinstance(self.pool.count, nodes.Number) and isinstance(self.pool.sides, nodes.Number):
            return self.pool
        count = _within(self.count, scope, (), 0, limits.DICE)
        sides = _within(self.sides, scope, (), 1, limits.SIDES)
        return replace(self.pool, count=nodes.Number(count, ""), sides=nodes.Number(sides, ""))


class Expression(Struct, frozen=True):
    clauses: tuple[tuple[Node, ...], ...]
    """The parts that `or` joins, each with the parts that `and` joins."""
    evaluate: Evaluate
    names: tuple[str, ...]
    terms: tuple[DiceTerm, ...]
    size: int

    def __call__(self, scope: Scope, totals: Sequence[int] = ()) -> int:
        """Return the value, without any fraction and within ±999."""
        return _within(self.evaluate, scope, totals, -NUMBER, NUMBER)


@lru_cache(maxsize=4096)
def expression(text: str) -> Expression:
    """Compile a formula that `check_formula` has accepted."""
    clauses = tuple(tuple(parse(part)[0] for part in _AND.split(clause)) for clause in _OR.split(clean_formula(text)))
    every = [node for clause in clauses for root in clause for node in nodes.walk(root)]
    terms: list[DiceTerm] = []
    compiled = [[_compile(root, terms) for root in clause] for clause in clauses]

    def any_clause(scope: Scope, totals: Sequence[int]) -> bool:
        return any(all(part(scope, totals) for part in clause) for clause in compiled)

    return Expression(
        clauses,
        compiled[0][0] if len(compiled) == len(compiled[0]) == 1 else any_clause,
        tuple(dict.fromkeys(node.name for node in every if isinstance(node, nodes.Name))),
        tuple(terms),
        len(every),
    )


def check_formula(text: str, names: Collection[str], *, dice: bool = False) -> Expression:
    """Refuse a formula that cannot be read, uses another name, or has dice where they are not allowed."""
    parts = re.split(f"{_OR.pattern}|{_AND.pattern}", clean_formula(text), flags=re.IGNORECASE)
    if text.count("(") == text.count(")") and any(part.count("(") > part.count(")") for part in parts):
        raise Refusal(
            "`and` and `or` cannot stand inside brackets. `and` is read first, so `(a and b) or c` needs no brackets, "
            "and `a and (b or c)` is written `a and b or a and c`."
        )
    if any(re.match(r"[ (]*not\b", part, re.IGNORECASE) for part in parts):
        raise Refusal(
            "Formulas do not know the word “not”. Compare with 0 instead: for “not passed”, write `passed = 0`."
        )
    for part in parts:
        parse_formula(part, names)
    compiled = expression(text)
    if compiled.terms and not dice:
        raise Refusal("Dice cannot be used here. They can stand in `roll`, `by`, `to` and `lasts`.")
    for term in compiled.terms:
        if not any(isinstance(node, nodes.Name) for node in nodes.walk(term.pool)):
            Formula("", term.pool).bounds()
    return compiled


@lru_cache(maxsize=512)
def amounts(text: str, *, pair: bool) -> tuple[Formula, ...]:
    """Read a typed amount such as `1d6`, or a pair such as `1/1d6`. One amount for a pair is `0/` that."""
    halves = clean_value(text).split("/") if pair else [text]
    refusal = Refusal(
        N_(
            "“{text}” is not a pair such as `1/1d6`: the amount for a pass, a slash, and the amount for a failure. "
            "The first can have up to {first} different totals, and the second up to {totals}."
        )
        if pair
        else N_("“{text}” is not an amount. Give a number, or dice with at most {totals} totals, such as `1d6`."),
        text=text,
        totals=definition.TOTALS,
        first=definition.TOTALS_ON_A_PASS,
    )
    if len(halves) > 2 or "[" in clean_value(text) or not all(map(str.strip, halves)):
        raise refusal
    formulas = tuple(map(parse_formula, ["0", *halves][-2:] if pair else halves))
    for formula, most in zip(reversed(formulas), (definition.TOTALS, definition.TOTALS_ON_A_PASS), strict=False):
        low, high = formula.bounds()
        # `1-1d6` is a slip for `1/1d6`, and would otherwise cost nothing.
        is_slip = low < 0 and (high <= 0 or (pair and len(halves) == 1))
        if is_slip or low < -NUMBER or high > NUMBER or _count_totals(formula) > most:
            raise refusal
    return formulas


def _count_totals(formula: Formula) -> int:
    """Count the ways in which the dice terms of a formula can fall together."""
    return prod(len(Formula("", term.pool).distribution()) for term in expression(formula.text).terms)


def duration(lasts: str) -> tuple[str, int]:
    """Split `1d10 minutes` into its formula and the rounds in its unit."""
    formula, _, unit = lasts.rpartition(" ")
    try:
        rounds = parse_duration(f"1 {unit}")
    except Refusal:
        rounds = 0
    if not formula or not rounds:
        raise Refusal(BAD_DURATION)
    return formula, rounds


def _within(evaluate: Evaluate, scope: Scope, totals: Sequence[int], low: int, high: int) -> int:
    """Work a formula out as a whole number from `low` to `high`. One that divides by zero counts as 0, and is noted."""
    try:
        number = int(evaluate(scope, totals))
    except ZeroDivisionError:
        number, scope.divided_by_zero = 0, True
    return max(low, min(high, number))


def _compile(node: Node, terms: list[DiceTerm], label: str = "") -> Evaluate:
    """Turn a formula's tree into a function, and add its dice to `terms`, from left to right."""
    match node:
        case nodes.Number(number):
            return lambda scope, totals: number
        case nodes.Name(name):
            return lambda scope, totals: scope.value(name)
        case Pool():
            index = len(terms)
            terms.append(DiceTerm(node, label[:20], _compile(node.count, terms), _compile(node.sides, terms)))
            return lambda scope, totals: totals[index]
        case nodes.Labelled(operand, text):
            return _compile(operand, terms, text)
        case nodes.Negation(operand):
            negated = _compile(operand, terms)
            return lambda scope, totals: -negated(scope, totals)
        case nodes.Operation("=" | "≠" as symbol, nodes.Name(one), nodes.Name(other)):
            return lambda scope, totals: scope.same(one, other) == (symbol == "=")
        case nodes.Operation(symbol, left, right):
            operator, first, second = OPERATORS[symbol], _compile(left, terms), _compile(right, terms)
            return lambda scope, totals: operator(first(scope, totals), second(scope, totals))
        case nodes.Group(items, modifiers):
            parts = [_compile(item, terms) for item in items]
            return lambda scope, totals: nodes.sum_kept([part(scope, totals) for part in parts], modifiers)
