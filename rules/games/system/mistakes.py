"""Finding rules in a valid file that can never do what their writer meant.

Only an uploaded file is held to these. A campaign that already plays by such a file goes on as it did.
"""

from itertools import product

from rules.dice import nodes
from rules.dice.nodes import COMPARISONS, OPERATORS, Exact, Node
from rules.games.system.definition import Definition, Effect, parts_of
from rules.games.system.formulas import expression
from rules.games.system.reading import at
from rules.limits import NUMBER
from rules.refusal import Refusal

Span = tuple[Exact, Exact]
"""Two numbers between which a value always lies."""
_ANYTHING: Span = (-(10**9), 10**9)
_DIVISIONS = ("÷", "//", "%")
_FORMULA_KEYS = (
    *("if", "when", "by", "to", "with", "start", "min", "max", "roll", "best_of", "at_most", "at_least"),
    *("critical", "fumble", "certain", "impossible", "reroll"),
)


def refuse_mistakes(system: Definition) -> None:
    """Refuse a division by zero, a track whose `min` is over its `max`, and a threshold that nothing can reach."""
    spans: dict[str, Span] = dict.fromkeys(system.conditions, (0, 1))
    spans |= {key: (0, len(table.rows)) for key, table in system.tables.items()}
    spans |= {key: (stat.min, stat.max) for key, stat in (system.settings | system.stats).items() if not stat.choices}
    for key, track in system.tracks.items():
        lowest, highest = _formula_span(track.min, spans), _formula_span(track.max, spans)
        with at(f"tracks.{key}"):
            if lowest[0] > highest[1]:
                raise Refusal("Its `min` is always higher than its `max`. Swap them, or correct one.")
        spans[key] = (lowest[0], max(lowest[1], highest[1]))
    parts = list(parts_of(system))
    for place, part in parts:
        if isinstance(part, str) and place.rpartition(".")[2] in _FORMULA_KEYS:
            with at(place):
                _refuse_division_by_zero(part, spans)
    changed = {part.change or "" for _place, part in parts if isinstance(part, Effect)}
    changed.update(choice for key in changed & system.parameters.keys() for choice in system.parameters[key].choices)
    fixed = (system.settings.keys() | system.stats.keys()) - changed
    for number, threshold in enumerate(system.thresholds, 1):
        with at(f"thresholds[{number}].when"):
            if _formula_span(threshold.when, spans) == (0, 0):
                raise Refusal("This can never be true, given the `min` and `max` of the numbers in it. Correct one.")
            if fixed.issuperset(expression(threshold.when).names):
                raise Refusal("Nothing in this formula changes in play, so it would never fire. Use a track in it.")


def _refuse_division_by_zero(formula: str, spans: dict[str, Span]) -> None:
    for node in (node for clause in expression(formula).clauses for root in clause for node in nodes.walk(root)):
        if isinstance(node, nodes.Operation) and node.symbol in _DIVISIONS and _span(node.right, spans) == (0, 0):
            raise Refusal("This divides by zero. Divide by another number.")


def _formula_span(formula: str, spans: dict[str, Span]) -> Span:
    clauses = [[_span(root, spans) for root in clause] for clause in expression(formula).clauses]
    if len(clauses) > 1 or len(clauses[0]) > 1:
        return 0, int(any((0, 0) not in clause for clause in clauses))
    low, high = (max(-NUMBER, min(NUMBER, int(end))) for end in clauses[0][0])
    return low, high


def _span(node: Node, spans: dict[str, Span]) -> Span:
    match node:
        case nodes.Number(number):
            return number, number
        case nodes.Name(name):
            return spans.get(name, _ANYTHING)
        case nodes.Labelled(operand):
            return _span(operand, spans)
        case nodes.Negation(operand):
            low, high = _span(operand, spans)
            return -high, -low
        case nodes.Group(items, modifiers):
            lows, highs = zip(*(_span(item, spans) for item in items), strict=True)
            return nodes.sum_kept(lows, modifiers), nodes.sum_kept(highs, modifiers)
        case nodes.Operation(symbol, left, right):
            first, second = _span(left, spans), _span(right, spans)
            if symbol == "=":
                return 0, int(first[0] <= second[1] and second[0] <= first[1])
            if symbol == "%" or (symbol in _DIVISIONS and second[0] <= 0 <= second[1]):
                return _ANYTHING
            corners = [OPERATORS[symbol](one, other) for one, other in product(first, second)]
            return (0, int(any(corners))) if symbol in COMPARISONS else (min(corners), max(corners))
    return _ANYTHING
