"""Rolling a formula's syntax tree, one die at a time."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.dice.bounds import pool_size
from rules.dice.nodes import (
    EXPLOSIONS,
    OPERATORS,
    ROLLS,
    Action,
    Exact,
    Group,
    Labelled,
    Modifier,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    Pool,
    Values,
    kept_indexes,
)
from rules.dice.result import Part, ShownDie
from rules.refusal import N_, Refusal

TOO_MANY_REROLLS = N_("That roll did not end within {limit} dice. Reroll or explode on fewer faces.")


class Roller:
    """Rolls one formula. `roll_die` takes a number of sides and returns a face."""

    def __init__(self, roll_die: Callable[[int], int], values: Values) -> None:
        self._roll_die = roll_die
        self._values = values
        self._rolled = 0

    def roll(self, node: Node) -> tuple[Exact, list[Part]]:
        """Return the node's exact value, and the arithmetic that gave it."""
        match node:
            case Number(number, text):
                return number, [Part(text)]
            case Name(name):
                return self._values[name], [Part(str(self._values[name]).replace("-", "−"))]
            case Labelled(operand, label):
                value, parts = self.roll(operand)
                return value, [*parts, Part(f" {label}")]
            case Negation(operand):
                value, parts = self.roll(operand)
                return -value, [Part("−"), *parts]
            case Operation(symbol, left, right):
                (first, before), (second, after) = self.roll(left), self.roll(right)
                return OPERATORS[symbol](first, second), [*before, Part(f" {symbol} "), *after]
            case Group():
                return self._roll_group(node)
            case Pool():
                return self._roll_pool(node)

    def _roll_group(self, group: Group) -> tuple[Exact, list[Part]]:
        values, items = zip(*[self.roll(item) for item in group.items], strict=True)
        kept = kept_indexes(values, group.modifiers)
        parts = []
        for index, item in enumerate(items):
            parts.append(Part(", " if index else f"{group.function}("))
            parts += item if index in kept else [replace(part, dropped=True) for part in item]
        return sum(values[index] for index in kept), [*parts, Part(")")]

    def _roll_pool(self, pool: Pool) -> tuple[Exact, list[Part]]:
        count, faces = pool_size(pool, self._values)
        dice = [self._new_die(faces) for _ in range(count)]
        for modifier in pool.modifiers:
            self._modify(dice, modifier, faces)
        counts = pool.counts_successes
        if counts:
            dice = [die if die.dropped else replace(die, successes=pool.score(die.value)) for die in dice]
        total = sum(die.successes if counts else die.value for die in dice if not die.dropped)
        return total, [Part(dice=tuple(dice)) if dice else Part("0")]

    def _modify(self, dice: list[ShownDie], modifier: Modifier, faces: range) -> None:
        """Apply a modifier in place. New dice go at the end, so the list stays in the order of rolling."""
        kept = [index for index, die in enumerate(dice) if not die.dropped]
        picked = _pick(dice, kept, modifier, faces)
        match modifier.action:
            case Action.KEEP | Action.DROP:
                for index in picked if modifier.action is Action.DROP else set(kept) - set(picked):
                    dice[index] = replace(dice[index], dropped=True)
            case Action.MINIMUM | Action.MAXIMUM:
                for index in picked:
                    die = dice[index]
                    original = die.value if die.original is None else die.original
                    dice[index] = replace(die, value=modifier.limit, original=original)
            case Action.REROLL | Action.REROLL_ONCE | Action.EXPLODE | Action.ADD_ONE:
                rounds = {Action.REROLL: ROLLS, Action.EXPLODE: EXPLOSIONS}.get(modifier.action, 1)
                adds = modifier.action in (Action.EXPLODE, Action.ADD_ONE)
                picked = picked[:1] if modifier.action is Action.ADD_ONE else picked
                while picked and rounds:
                    first_new = len(dice)
                    for index in picked:
                        dice[index] = replace(dice[index], exploded=adds, dropped=not adds)
                        dice.append(self._new_die(faces))
                    picked, rounds = _pick(dice, list(range(first_new, len(dice))), modifier, faces), rounds - 1

    def _new_die(self, faces: range) -> ShownDie:
        self._rolled += 1
        if self._rolled > ROLLS:
            raise Refusal(TOO_MANY_REROLLS, limit=ROLLS)
        return ShownDie(faces[self._roll_die(len(faces)) - 1])


def _pick(dice: list[ShownDie], among: list[int], modifier: Modifier, faces: range) -> list[int]:
    """Return those of the indexes in `among` whose dice the modifier acts on."""
    return [among[place] for place in sorted(modifier.select([dice[index].value for index in among], faces[-1]))]
