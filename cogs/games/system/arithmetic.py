"""A file's formulas as arithmetic, such as `SAN 47 − POW 12 = 35`."""

from collections.abc import Iterator

from cogs.core.ui.i18n import _, and_list
from cogs.core.ui.markdown import number
from cogs.games.system.terms import label
from rules.dice import nodes
from rules.dice.bounds import checked_bounds
from rules.dice.nodes import Node
from rules.games.system.definition import Definition
from rules.games.system.formulas import expression
from rules.games.system.sheet import Sum, Thrown
from rules.refusal import Refusal


def has_arithmetic(worked: Sum) -> bool:
    """Return whether a formula has more to show than one number or name."""
    return bool(worked.faces) or not worked.formula.lstrip("-").replace("_", "").isalnum()


def is_plain(worked: Sum) -> bool:
    """Return whether a formula is school arithmetic. Any other is for **Why?**, and not for the card."""
    clauses = expression(worked.formula).clauses
    return len(clauses) == len(clauses[0]) == 1 and not any(
        (isinstance(node, nodes.Group) and (node.modifiers or len(node.items) > 1))
        or (isinstance(node, nodes.Operation) and node.symbol in (*nodes.COMPARISONS, "%"))
        for node in nodes.walk(clauses[0][0])
    )


def write_sum(rules: Definition, worked: Sum) -> str:
    """Write a formula with the number that each name and each die had, and its total."""
    writer = _Writer(rules, worked)
    clauses = [_(" and ").join(map(writer.write, clause)) for clause in expression(worked.formula).clauses]
    written = _(" or ").join(clauses)
    if worked.faces and not worked.terms:
        written += f" ({', '.join(map(number, worked.faces))})"
    return f"{written} = {number(worked.total)}"


def write_faces(rules: Definition, worked: Sum) -> str:
    """Write the faces of a pool, such as `dice 6 1 2 · Stress 4 1`."""
    names = (label(rules, term.label) if term.label else _("dice") for term in expression(worked.formula).terms)
    groups = zip(names, worked.terms, strict=False)
    return " · ".join(f"{name} {' '.join(map(number, thrown.faces))}" for name, thrown in groups if thrown.faces)


class _Writer:
    def __init__(self, rules: Definition, worked: Sum) -> None:
        self._rules = rules
        self._values = dict(worked.values)
        self._terms: Iterator[Thrown] = iter(worked.terms)
        self._root = expression(worked.formula).clauses[0][0]

    def write(self, node: Node, name: str = "") -> str:
        match node:
            case nodes.Number(_value, digits):
                return digits
            case nodes.Name(key):
                value = self._values.get(key)
                is_choice = value is None or key in self._rules.constants
                return label(self._rules, key) if is_choice else f"{label(self._rules, key)} {number(value or 0)}"
            case nodes.Pool():
                return f"{name} {self._dice(node)}".strip()
            case nodes.Labelled(operand, key):
                return self.write(operand, label(self._rules, key))
            case nodes.Negation(operand):
                return f"−{self.write(operand)}"
            case nodes.Operation("+" | "−", left, nodes.Name(key)) if self._values.get(key) == 0:
                return self.write(left)
            case nodes.Operation(symbol, left, right):
                return self._operation(symbol, self.write(left), self.write(right))
            case nodes.Group(items, _modifiers, function):
                parts = [self.write(item) for item in items]
                if function and self._is_within_limits(node):
                    (part,) = (
                        part for item, part in zip(items, parts, strict=True) if not isinstance(item, nodes.Number)
                    )
                    return part if any(isinstance(item, nodes.Name | nodes.Group) for item in items) else f"({part})"
                if function == "max":
                    return _("(the highest of {numbers})", numbers=and_list(parts))
                if function == "min":
                    return _("(the lowest of {numbers})", numbers=and_list(parts))
                return f"({', '.join(parts)})"

    def _is_within_limits(self, group: nodes.Group) -> bool:
        """Return whether `min` or `max` only sets limits on one formula without dice, and these changed nothing."""
        limited = [item for item in group.items if not isinstance(item, nodes.Number)]
        if len(limited) != 1 or nodes.has_dice(group):
            return False
        try:
            return checked_bounds(limited[0], self._values) == checked_bounds(group, self._values)
        except Refusal:  # it divides by zero
            return False

    def _operation(self, symbol: str, left: str, right: str) -> str:
        if symbol == "%":
            return _("the remainder of {number} ÷ {divisor}", number=left, divisor=right)
        if symbol == "//":
            return _("{number} ÷ {divisor}, rounded down", number=left, divisor=right)
        return f"{left} {symbol} {right}"

    def _dice(self, pool: nodes.Pool) -> str:
        """Write `13 (d20)`, `2d6 (3 + 5)`, or for dice that are counted or dropped `4d6 (6, 1, 2, 4 → 1)`."""
        thrown = next(self._terms, None)
        if thrown is None:
            count = "" if pool.count == nodes.Number(1, "1") else self.write(pool.count)
            return count + _("d{sides}", sides=self.write(pool.sides))
        die = _("d{sides}", sides="F" if pool.fudge else thrown.sides)
        faces = [face - 2 if pool.fudge else face for face in thrown.faces]
        if faces == [thrown.total]:
            return die if pool is self._root else f"{number(thrown.total)} ({die})"
        if not faces:
            return number(thrown.total)
        if sum(faces) == thrown.total:
            return f"{len(faces)}{die} ({' + '.join(map(number, faces))})"
        return f"{len(faces)}{die} ({', '.join(map(number, faces))} → {number(thrown.total)})"
