"""The lowest and highest total of a formula, and the checks that refuse it before any die is rolled."""

from itertools import product

from rules import limits
from rules.dice.nodes import (
    COMPARISONS,
    EXPLOSIONS,
    OPERATORS,
    ROLLS,
    Action,
    Exact,
    Group,
    Labelled,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    Pool,
    Values,
    kept_indexes,
    sum_kept,
    walk,
)
from rules.refusal import N_, Refusal

_ALL_DROPPED = N_("That drops every die. To drop the lowest, type `4d6dl1`. To add dice, `1d6+1d8`.")

TOO_MANY_DICE = N_("One roll takes {limit} dice at most.")
LARGEST = 10**9
"""No number in a formula, and no step of its arithmetic, may be able to pass this."""

Bounds = tuple[Exact, Exact]


def checked_bounds(root: Node, values: Values) -> tuple[int, int]:
    """Return two numbers between which every total lies. Refuse a formula that is too big or could never end."""
    if count_dice(root, values) > limits.DICE:
        raise Refusal(TOO_MANY_DICE, limit=limits.DICE)
    low, high = _bounds(root, values)
    return int(low), int(high)


def count_dice(root: Node, values: Values) -> int:
    """Count the dice that are rolled before any reroll or explosion."""
    return sum(pool_size(node, values)[0] for node in walk(root) if isinstance(node, Pool))


def pool_size(pool: Pool, values: Values) -> tuple[int, range]:
    """Return how many dice a pool has, and the faces of each. A count below zero is no dice."""
    count, sides = int(_bounds(pool.count, values)[0]), int(_bounds(pool.sides, values)[0])
    if not 1 <= sides <= limits.SIDES:
        raise Refusal("A die has 1 to {limit:,} sides.", limit=limits.SIDES)
    return max(0, count), range(-1, 2) if pool.fudge else range(1, sides + 1)


def _bounds(node: Node, values: Values) -> Bounds:
    low: Exact
    high: Exact
    match node:
        case Number(value):
            low = high = value
        case Name(name):
            low = high = values[name]
        case Labelled(operand):
            low, high = _bounds(operand, values)
        case Negation(operand):
            high, low = (-bound for bound in _bounds(operand, values))
        case Operation(symbol, left, right):
            low, high = _operation_bounds(symbol, _bounds(left, values), _bounds(right, values))
        case Group(items, modifiers):
            lows, highs = zip(*[_bounds(item, values) for item in items], strict=True)
            if not kept_indexes(lows, modifiers):
                raise Refusal(_ALL_DROPPED)
            low, high = sum_kept(lows, modifiers), sum_kept(highs, modifiers)
        case Pool():
            low, high = _pool_bounds(node, values)
    if max(-low, high) > LARGEST:
        raise Refusal("A roll's numbers must stay within ±{limit:,}.", limit=LARGEST)
    return low, high


def _operation_bounds(symbol: str, left: Bounds, right: Bounds) -> Bounds:
    if symbol in ("÷", "//", "%") and right[0] <= 0 <= right[1]:
        raise Refusal("That roll could divide by zero.")
    if left[0] != left[1] or right[0] != right[1]:
        if symbol in COMPARISONS:
            return 0, 1
        if symbol == "%":
            return min(0, right[0]), max(0, right[1])
    corners = [OPERATORS[symbol](a, b) for a, b in product(left, right)]
    return min(corners), max(corners)


def _pool_bounds(pool: Pool, values: Values) -> Bounds:
    count, faces = pool_size(pool, values)
    fewest = most = count
    low, high = faces[0], faces[-1]
    for modifier in pool.modifiers:
        match modifier.action:
            case Action.KEEP | Action.DROP if all(selector.by_rank for selector in modifier.selectors):
                fewest, most = (len(kept_indexes(range(dice), [modifier])) for dice in (fewest, most))
                if not most and isinstance(pool.count, Number):
                    raise Refusal(_ALL_DROPPED)
            case Action.KEEP | Action.DROP:
                fewest = 0
            case Action.MINIMUM:
                low, high = max(low, modifier.limit), max(high, modifier.limit)
            case Action.MAXIMUM:
                low, high = min(low, modifier.limit), min(high, modifier.limit)
            case Action.REROLL | Action.REROLL_ONCE | Action.EXPLODE | Action.ADD_ONE:
                repeats = modifier.action in (Action.REROLL, Action.EXPLODE)
                if repeats and (modifier.by_rank or len(modifier.select(faces, faces[-1])) == len(faces)):
                    raise Refusal("That roll would never end. Leave a face that stops it, as in `1d6r1` or `1d6!`.")
                added = {Action.EXPLODE: most * EXPLOSIONS, Action.ADD_ONE: 1}.get(modifier.action, 0)
                low, high, most = min(low, faces[0]), max(high, faces[-1]), min(most + added, ROLLS)
    if pool.counts_successes:
        low, high = -any(modifier.action is Action.FAILURE for modifier in pool.modifiers), 1
    return min(fewest * low, most * low), max(fewest * high, most * high)
