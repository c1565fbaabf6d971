"""A file's formulas: the grammar of /roll, joined by `and` and `or`, with each dice term rolled as one step."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Protocol

from msgspec import Struct

from rules.dice import nodes
from rules.dice.base import Cases, Dice
from rules.dice.formula import Formula, clean_formula, parse_formula
from rules.dice.nodes import OPERATORS, Exact, Node, Pool
from rules.dice.parser import parse
from rules.games.system import definition
from rules.limits import NUMBER
from rules.parsing.durations import parse_duration
from rules.parsing.names import clean_value
from rules.refusal import N_, Refusal

BAD_DURATION = N_(
    "This takes `instant`, `scene`, `rest`, or an amount and a unit, such as `1d10 minutes`. Dice in it cannot be "
    "divided."
)

_OR, _AND = re.compile(" or ", re.IGNORECASE), re.compile(" and ", re.IGNORECASE)


class Scope(Protocol):
    def value(self, name: str) -> int: ...

    def roll_term(self, term: Pool) -> int: ...


Evaluate = Callable[[Scope], Exact]


class Expression(Struct, frozen=True):
    evaluate: Evaluate
    names: tuple[str, ...]
    terms: tuple[Pool, ...]
    """Its dice terms, such as `2d6`."""
    size: int

    def __call__(self, scope: Scope) -> int:
        """Return the value, without any fraction and within ±999. Dividing by zero gives 0."""
        try:
            return max(-NUMBER, min(NUMBER, int(self.evaluate(scope))))
        except ZeroDivisionError:
            return 0


@lru_cache(maxsize=4096)
def expression(text: str) -> Expression:
    """Compile a formula that `check_formula` has accepted."""
    clauses = [[parse(part)[0] for part in _AND.split(clause)] for clause in _OR.split(clean_formula(text))]
    every = [node for clause in clauses for root in clause for node in nodes.walk(root)]
    compiled = [[_compile(root) for root in clause] for clause in clauses]

    def any_clause(scope: Scope) -> bool:
        return any(all(part(scope) for part in clause) for clause in compiled)

    return Expression(
        compiled[0][0] if len(compiled) == len(compiled[0]) == 1 else any_clause,
        tuple(dict.fromkeys(node.name for node in every if isinstance(node, nodes.Name))),
        tuple(node for node in every if isinstance(node, Pool)),
        len(every),
    )


def check_formula(text: str, names: Collection[str], *, dice: bool = False) -> Expression:
    """Refuse a formula that cannot be read, uses another name, or has dice that are too many or not allowed."""
    for part in re.split(f"{_OR.pattern}|{_AND.pattern}", clean_formula(text), flags=re.IGNORECASE):
        parse_formula(part, names)
    compiled = expression(text)
    if compiled.terms and not dice:
        raise Refusal("This is read, not rolled, so it takes no dice. Roll them in a check, a table or a change.")
    for term in compiled.terms:
        chances(term)
    return compiled


@lru_cache(maxsize=1024)
def chances(term: Pool) -> dict[int, Fraction]:
    """Return the chance of each total of a dice term, from the lowest up. Refuse a term that is too big."""
    formula, count = Formula("", term), term.count
    if isinstance(count, nodes.Number) and isinstance(term.sides, nodes.Number):
        low, high = formula.bounds()
        if count.value <= definition.DICE_IN_A_TERM and high - low < definition.TOTALS:
            return formula.distribution()
    raise Refusal(
        "A dice term is written with plain numbers, and has at most {dice} dice and {totals} different totals. Use "
        "smaller dice, or `best_of` for a pool whose size varies.",
        dice=definition.DICE_IN_A_TERM,
        totals=definition.TOTALS,
    )


def roll_term(dice: Dice, term: Pool, role: str) -> tuple[int, tuple[int, ...]]:
    """Return the total and the faces of a dice term.

    A lone die is rolled as such. The role of any other term ends with its range, as in "loss 2–12", so that a form can
    show that, and a correction does not take its total for other dice.
    """
    match term:
        case Pool(nodes.Number(1), nodes.Number(int(sides)), False, ()):
            face = dice.named(role).roll(sides)
            return face, (face,)
    low, high = min(totals := chances(term)), max(totals)
    result = Formula("", term).roll(dice.named(f"{role} {low}–{high}"))
    if result.total not in totals:
        raise Refusal(
            "Those dice give from {low} to {high}, so {total} is not possible. Nothing was rolled.",
            total=result.total,
            low=low,
            high=high,
        )
    return result.total, result.faces or (result.total,)


def grouped(cases: Cases, kind_of: Callable[[tuple[int, ...]], Hashable]) -> Cases:
    """Merge the cases that are of one kind. The first of each kind stands for all."""
    kinds: dict[Hashable, tuple[tuple[int, ...], Fraction]] = {}
    for faces, chance in cases:
        kind = kind_of(faces)
        first, so_far = kinds.get(kind, (faces, Fraction()))
        kinds[kind] = (first, so_far + chance)
    return list(kinds.values())


def pool_cases(term: Pool, count: int, *, highest: bool) -> Cases:
    """List how `count` rolls of a term can fall, as far as the kept one and a tie for it go."""
    order = list(chances(term).items())[:: 1 if highest else -1]
    if count == 1:
        return [((total,), chance) for total, chance in order]
    cases, below = [], Fraction()
    for total, chance in order:
        alone = count * chance * below ** (count - 1)
        cases += [((total, *[order[0][0]] * (count - 1)), alone)] if alone else []
        cases.append(((total,) * count, (below + chance) ** count - below**count - alone))
        below += chance
    return cases[:: 1 if highest else -1]


@lru_cache(maxsize=512)
def amounts(text: str, *, pair: bool) -> tuple[Formula, ...]:
    """Read a typed amount such as `1d6`, or a pair such as `1/1d6`. One amount for a pair is `0/` that."""
    halves = clean_value(text).split("/") if pair else [text]
    refusal = Refusal(
        N_(
            "“{text}” is not a pair such as `1/1d6`. The amount for a pass can have {first} different totals, and"
            " that for a failure {totals}."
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
        if is_slip or low < -NUMBER or high > NUMBER or count_totals([formula.text]) > most:
            raise refusal
    return formulas


def count_totals(formulas: Iterable[str]) -> int:
    """Count the ways in which the dice terms of these formulas can fall together."""
    count = 1
    for formula in formulas:
        for term in expression(formula).terms:
            count *= len(chances(term))
    return count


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


def _compile(node: Node) -> Evaluate:
    match node:
        case nodes.Number(number):
            return lambda scope: number
        case nodes.Name(name):
            return lambda scope: scope.value(name)
        case Pool():
            return lambda scope: scope.roll_term(node)
        case nodes.Labelled(operand):
            return _compile(operand)
        case nodes.Negation(operand):
            negated = _compile(operand)
            return lambda scope: -negated(scope)
        case nodes.Operation(symbol, left, right):
            operator, first, second = OPERATORS[symbol], _compile(left), _compile(right)
            return lambda scope: operator(first(scope), second(scope))
        case nodes.Group(items, modifiers):
            parts = [_compile(item) for item in items]
            return lambda scope: nodes.sum_kept([part(scope) for part in parts], modifiers)
