"""The dice grammar, which turns text into a syntax tree. docs/dice.md describes it for users."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from rules.dice.nodes import (
    COMPARISONS,
    Action,
    Group,
    Labelled,
    Modifier,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    Pool,
    Selector,
    has_dice,
)
from rules.parsing.names import normalize, truncate
from rules.refusal import Refusal

if TYPE_CHECKING:
    from lark import Lark, Token

# COMMENT is the free text after a roll. It cannot begin like a mistyped roll (`kk3`, `x 2`, `5`), which is refused.
# The lexer tries only the terminals that can come next, so `t7` is a die in `1t7` and a modifier in `6d10t7`.
_GRAMMAR = r"""
start: comparison [COMMENT]
?comparison: sum | sum COMPARE sum
?sum: product | sum ADD product -> operation
?product: unary | product MULTIPLY unary -> operation
?unary: labelled | ADD unary
?labelled: atom | labelled LABEL
?atom: number | pool | name | function | group
number: NUMBER
name: NAME
function: FUNCTION items ")"
group: brackets MODIFIER*
pool: [number | brackets] die MODIFIER*
die: DIE | DIE_LETTER brackets
brackets: "(" items ")"
items: comparison ("," comparison)*

DIE.4: /[dtw] ?([0-9]+|%)|df/
DIE_LETTER.4: /[dtw](?=\()/
FUNCTION.4: /(min|max) ?\(/
MODIFIER.3: /(rr|ro|ra|r|e|k|p) ?([hl]|[<>]=?|=)? ?[0-9]+/
          | /(dh|dl|d|min?|max?|ie|ir|t|f|>>|<<) ?[0-9]+/
          | /([kdp][hl]|i?e)\b(?! ?[0-9])/
          | /(?<! )!(?![=!])[0-9]*|!(?![=!]| ?[^\W\d])[0-9]*/
COMPARE.2: /[<>=!]=|[<>=≤≥≠]/
ADD.2: /[-+−–ー]/
MULTIPLY.2: /\/\/|[*×\/÷%]/
NUMBER.2: /[0-9]+(\.[0-9]{1,2})?/
LABEL.2: /\[[^\[\]]*\]/
NAME.1: /[^\W\d]\w*/
COMMENT: /(?<= )(?![^\W\d]+\d|[x^] ?[\d(]|[\d.,)\[\]]|\((?!\D*\))).+/
%ignore " "
"""
_SYMBOLS = {"-": "−", "–": "−", "ー": "−", "*": "×", "/": "÷", "<=": "≤", ">=": "≥", "==": "=", "!=": "≠"}
# For each spelling: what it does, and how it reads a bare number.
_MODIFIERS = {
    "k": (Action.KEEP, "h"),
    "d": (Action.DROP, "l"),
    "p": (Action.DROP, "="),
    "r": (Action.REROLL, "="),
    "rr": (Action.REROLL, "="),
    "ir": (Action.REROLL, "≤"),
    "ro": (Action.REROLL_ONCE, "="),
    "ra": (Action.ADD_ONE, "="),
    "e": (Action.EXPLODE, "="),
    "ie": (Action.EXPLODE, "≥"),
    "!": (Action.EXPLODE, "≥"),
    "mi": (Action.MINIMUM, "<"),
    "min": (Action.MINIMUM, "<"),
    "ma": (Action.MAXIMUM, ">"),
    "max": (Action.MAXIMUM, ">"),
    "t": (Action.SUCCESS, "≥"),
    ">>": (Action.SUCCESS, "≥"),
    "<<": (Action.SUCCESS, "≤"),
    "f": (Action.FAILURE, "≤"),
}
_MODIFIER_PARTS = re.compile(r"(>>|<<|[a-z!]+?)([hl]|[<>]=?|=|)([0-9]*)")
EXAMPLES = (
    *("2d6+1", "1d20-1", "d20", "2d20kh1", "2d20kl1", "4d6dl1", "2d6ro1", "3d6!", "8d6mi2", "(1d8+4)*2", "1d6/2"),
    *("d%", "4dF", "1d100<=60", "6d6>=5", "1d8 [fire]", "max(1, 1d4-1)", "2d6+1d4"),
)
_ONE = Number(1, "1")


@lru_cache(maxsize=512)
def parse(text: str, start: int = 0) -> tuple[Node, str]:
    """Return the tree of the formula that begins at `start`, and the free text after it."""
    from lark import UnexpectedCharacters, UnexpectedToken

    lowered = re.sub(r"(\[.*?\])|[A-Z]", lambda match: match[1] or match[0].lower(), text)
    try:
        parsed: Any = _parser().parse(" " * start + lowered[start:])
    except UnexpectedCharacters as error:
        raise unreadable(text, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        raise unreadable(text, len(text) if error.token.type == "$END" else error.token.start_pos or 0) from None
    root, comment = parsed
    return root, text[comment.start_pos :] if comment else ""


def unreadable(text: str, index: int) -> Refusal:
    """Build the refusal that points at `text[index]` and offers the most similar example."""
    example = get_close_matches(text[:30].lower(), EXAMPLES, n=1, cutoff=0.2) or EXAMPLES
    if index >= len(text):
        return Refusal(
            "“{text}” ends before the roll is complete. Try something like {example}.", text=text, example=example[0]
        )
    rest = truncate(text[index:], 20)
    return Refusal(
        "“{text}” cannot be read from character {position}, at “{rest}”. Try something like {example}.",
        text=text,
        position=index + 1,
        rest=rest,
        example=example[0],
    )


@cache
def _parser() -> "Lark":
    """Import Lark and compile the grammar on first use, so that starting the bot does not wait for either."""
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", transformer=_TreeBuilder())


class _TreeBuilder:
    """Lark calls the method that is named after each rule, with the rule's children."""

    start = items = tuple

    def comparison(self, children: list[Any]) -> Node:
        left, symbol, right = children
        return _success_count(left, _symbol(symbol), right) or self.operation(children)

    def operation(self, children: list[Any]) -> Node:
        left, symbol, right = children
        return Operation(_symbol(symbol), left, right)

    def unary(self, children: list[Any]) -> Any:
        sign, operand = children
        return operand if sign == "+" else Negation(operand)

    def labelled(self, children: list[Any]) -> Node:
        operand, label = children
        return Labelled(operand, label[1:-1].strip())

    def number(self, children: list["Token"]) -> Node:
        text = str(children[0])
        return Number(Fraction(text) if "." in text else int(text), text)

    def name(self, children: list["Token"]) -> Node:
        return Name(normalize(str(children[0])), children[0].start_pos or 0)

    def function(self, children: list[Any]) -> Node:
        name, items = children[0][:3], children[1]
        return Group(items, (Modifier(Action.KEEP, (Selector("h" if name == "max" else "l", 1),)),), name)

    def brackets(self, children: list[Any]) -> Node:
        return Group(children[0])

    def group(self, children: list[Any]) -> Node:
        brackets, *tokens = children
        for token in tokens:
            action, selector = _modifier(token)
            if action not in (Action.KEEP, Action.DROP) or not selector.by_rank:
                raise Refusal(
                    "“{modifier}” must come straight after dice, as in `2d6ro1+3`. Brackets can only keep or drop "
                    "their highest or lowest: `(1d6, 1d8)kh1`.",
                    modifier=str(token),
                )
        return Group(brackets.items, _modifiers(tokens))

    def die(self, children: list[Any]) -> Pool:
        if len(children) == 2:
            return Pool(_ONE, children[1])
        text = children[0][1:].strip()
        return Pool(_ONE, Number(int({"%": 100, "f": 3}.get(text, text)), text), fudge=text == "f")

    def pool(self, children: list[Any]) -> Node:
        count, die, *tokens = children
        if not count and not tokens and is_digit_dice(die):
            return _digit_dice(len(die.sides.text))
        pool: Pool = replace(die, count=count or _ONE, modifiers=_modifiers(tokens))
        if has_dice(pool.count) or has_dice(pool.sides):
            raise Refusal("The number of dice or of sides cannot itself be rolled. Roll that first.")
        if isinstance(count, Number) and (count.value == 0 or isinstance(count.value, Fraction)):
            raise Refusal("The number of dice must be a whole number, 1 or more.")
        return pool


def is_digit_dice(node: Node) -> bool:
    """Return whether a node is written as d66 or d666, which stand for a d6 for each digit."""
    return isinstance(node, Pool) and isinstance(node.sides, Number) and node.sides.text in ("66", "666")


def _digit_dice(digits: int) -> Node:
    d6 = Pool(_ONE, Number(6, "6"))
    total: Node = d6
    for place in range(1, digits):
        total = Operation("+", Operation("×", d6, Number(10**place, str(10**place))), total)
    return Group((total,))


def _symbol(text: str) -> str:
    return _SYMBOLS.get(text, str(text))


def _modifier(text: str) -> tuple[Action, Selector]:
    parts = _MODIFIER_PARTS.fullmatch(text.replace(" ", ""))
    assert parts
    spelling, kind, number = parts.groups()
    action, default_kind = _MODIFIERS[spelling]
    if action is Action.EXPLODE and not number:
        return action, Selector("top")
    return action, Selector(_symbol(kind) or default_kind, int(number or 1))


def _modifiers(tokens: Sequence[str]) -> tuple[Modifier, ...]:
    """Read modifiers. As in Avrae, neighbours of one kind act together: `rr1rr2` leaves no 1 and no 2."""
    runs = groupby(map(_modifier, tokens), key=lambda pair: pair[0])
    return tuple(Modifier(action, tuple(selector for _, selector in run)) for action, run in runs)


def _success_count(left: Node, symbol: str, right: Node) -> Node | None:
    """Read `6d6>=5` as a count of successes: several dice, against a number that one die can both meet and miss."""
    match left, right:
        case (Labelled(pool, label), target) | (pool, Labelled(target, label)):
            counted = _success_count(pool, symbol, target)
            return counted and Labelled(counted, label)
        case Pool(count, Number(int(sides)), False, modifiers) as pool, Number(int(number)):
            keeps_one = any(m.action is Action.KEEP and m.by_rank and m.selectors[0].number == 1 for m in modifiers)
            results = {COMPARISONS[symbol](face, number) for face in (1, max(1, min(number, sides)), sides)}
            if count != _ONE and not keeps_one and not pool.counts_successes and len(results) == 2:
                return replace(pool, modifiers=(*modifiers, Modifier(Action.SUCCESS, (Selector(symbol, number),))))
    return None
