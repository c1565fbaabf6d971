"""The syntax tree of a dice formula."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import Any

from msgspec import Struct

Exact = int | Fraction
Values = Mapping[str, int]

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
    "=": operator.eq,
    "≠": operator.ne,
}
OPERATORS: dict[str, Callable[[Any, Any], Exact]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    **COMPARISONS,
}
EXPLOSIONS = 20
"""How often in a row one die can explode. The bound keeps every distribution finite."""
ROLLS = 500
"""How many dice one formula can roll, with its rerolls and explosions."""


class Action(Enum):
    KEEP = auto()
    DROP = auto()
    REROLL = auto()
    REROLL_ONCE = auto()
    ADD_ONE = auto()
    EXPLODE = auto()
    MINIMUM = auto()
    MAXIMUM = auto()
    SUCCESS = auto()
    FAILURE = auto()


class Selector(Struct, frozen=True):
    """Which dice a modifier acts on."""

    kind: str
    """A comparison with `number`; `h` or `l` for that many highest or lowest dice; or `top` for the highest face."""
    number: int = 0

    @property
    def by_rank(self) -> bool:
        return self.kind in ("h", "l")


class Modifier(Struct, frozen=True):
    """What follows the dice, such as `kh3`. It acts on each die that any of its selectors picks."""

    action: Action
    selectors: tuple[Selector, ...]

    @property
    def by_rank(self) -> bool:
        return any(selector.by_rank for selector in self.selectors)

    @property
    def limit(self) -> int:
        """The value to which a minimum raises a die, or a maximum lowers it."""
        return (max if self.action is Action.MINIMUM else min)(selector.number for selector in self.selectors)

    def select(self, values: Sequence[Exact], top: int = 0) -> set[int]:
        """Return the indexes of the values that are picked. `top` is the die's highest face."""
        picked: set[int] = set()
        for selector in self.selectors:
            if selector.by_rank:
                ranked = sorted(range(len(values)), key=values.__getitem__, reverse=selector.kind == "h")
                picked.update(ranked[: selector.number])
            else:
                kind, number = ("=", top) if selector.kind == "top" else (selector.kind, selector.number)
                picked.update(index for index, value in enumerate(values) if COMPARISONS[kind](value, number))
        return picked


class Number(Struct, frozen=True):
    value: Exact
    text: str


class Name(Struct, frozen=True):
    name: str
    index: int
    """Where it stands in the text."""


class Pool(Struct, frozen=True):
    """Dice of one kind, such as `4d6kh3`."""

    count: "Node"
    sides: "Node"
    fudge: bool = False
    modifiers: tuple[Modifier, ...] = ()

    @property
    def counts_successes(self) -> bool:
        return any(modifier.action in (Action.SUCCESS, Action.FAILURE) for modifier in self.modifiers)

    def score(self, value: int) -> int:
        """Return what a kept die adds to the total: its value or, if successes are counted, 1, 0 or −1."""
        if not self.counts_successes:
            return value
        matched = {modifier.action for modifier in self.modifiers if modifier.select([value])}
        return (Action.SUCCESS in matched) - (Action.FAILURE in matched)


class Group(Struct, frozen=True):
    """Formulas in brackets, which are added up. `max(a, b)` is a group that keeps its highest item."""

    items: tuple["Node", ...]
    modifiers: tuple[Modifier, ...] = ()
    function: str = ""


class Negation(Struct, frozen=True):
    operand: "Node"


class Operation(Struct, frozen=True):
    symbol: str
    left: "Node"
    right: "Node"


class Labelled(Struct, frozen=True):
    operand: "Node"
    label: str


Node = Number | Name | Pool | Group | Negation | Operation | Labelled


def walk(node: Node) -> Iterator[Node]:
    """Yield the node and all below it, from left to right."""
    yield node
    match node:
        case Pool(first, second) | Operation(_, first, second):
            yield from walk(first)
            yield from walk(second)
        case Negation(operand) | Labelled(operand):
            yield from walk(operand)
        case Group(items):
            for item in items:
                yield from walk(item)


def has_dice(node: Node) -> bool:
    return any(isinstance(child, Pool) for child in walk(node))


def kept_indexes(values: Sequence[Exact], modifiers: Sequence[Modifier]) -> list[int]:
    """Return the indexes of the values that are left after these keep and drop modifiers."""
    kept = list(range(len(values)))
    for modifier in modifiers:
        picked = modifier.select([values[index] for index in kept])
        kept = [index for place, index in enumerate(kept) if (place in picked) == (modifier.action is Action.KEEP)]
    return kept


def sum_kept(values: Sequence[Exact], modifiers: Sequence[Modifier]) -> Exact:
    return sum(values[index] for index in kept_indexes(values, modifiers))
