"""Throwing one dice term of a file's formula, and listing how it can fall for the odds."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rules.dice.base import Cases, Dice
from rules.dice.distribution import TOO_COSTLY
from rules.dice.formula import Formula
from rules.dice.nodes import Action, Pool
from rules.dice.roller import Roller
from rules.refusal import Refusal

T = TypeVar("T")
MOST_DICE_TO_COUNT = 30


class Throw(NamedTuple):
    """How one dice term fell. For the odds, `faces` has only those that a check counts."""

    total: int
    faces: tuple[int, ...] = ()


def throw(dice: Dice, pool: Pool, role: str, kept: Iterable[int] = ()) -> Throw:
    """Roll a term one die at a time, so that each can be a real die. The `kept` faces stand for its first dice."""
    faces: list[int] = []
    unrolled = iter(kept)

    def roll_die(sides: int) -> int:
        face = next(unrolled, None) or dice.named(role).roll(sides)
        faces.append(face)
        return face

    total, _parts = Roller(roll_die, {}).roll(pool)
    return Throw(int(total), tuple(faces))


@lru_cache(maxsize=256)
def throws_of(pool: Pool, counted: frozenset[int] = frozenset()) -> Cases[Throw]:
    """List each total of a term, from the lowest up, with each number of `counted` faces. Refuse if that is slow."""
    if not counted:
        return [(Throw(total), chance) for total, chance in Formula("", pool).distribution().items()]
    count, sides = size_of(pool)
    one_by_one = all(modifier.action in (Action.SUCCESS, Action.FAILURE) for modifier in pool.modifiers)
    if not one_by_one or pool.fudge or count > MOST_DICE_TO_COUNT:
        raise Refusal(TOO_COSTLY)
    die = Counter(Throw(pool.score(face), (face,) if face in counted else ()) for face in range(1, sides + 1))
    ways = Counter([Throw(0)])
    for _ in range(count):
        if len(ways) * len(die) > 2000:
            raise Refusal(TOO_COSTLY)
        earlier, ways = ways, Counter()
        for so_far, first in earlier.items():
            for more, second in die.items():
                ways[Throw(so_far.total + more.total, tuple(sorted(so_far.faces + more.faces)))] += first * second
    return [(result, Fraction(number, sides**count)) for result, number in sorted(ways.items())]


def size_of(pool: Pool) -> tuple[int, int]:
    """Return the number of dice and of sides of a term in which both are plain numbers."""
    return int(getattr(pool.count, "value", 0)), int(getattr(pool.sides, "value", 0))


def last_of(cases: Cases[T], rolls: int) -> Cases[tuple[T, ...]]:
    """List how several rolls can fall, as far as the one that is last in the order of `cases`, and a tie for it, go."""
    if rolls == 1:
        return [((case,), chance) for case, chance in cases]
    found: list[tuple[tuple[T, ...], Fraction]] = []
    below = Fraction()
    for case, chance in cases:
        alone = rolls * chance * below ** (rolls - 1)
        if alone:
            found.append(((case, cases[0][0]), alone))
        found.append(((case, case), (below + chance) ** rolls - below**rolls - alone))
        below += chance
    return found


def grouped(cases: Cases[T], kind_of: Callable[[T], Hashable]) -> Cases[T]:
    """Merge the cases that are of one kind. The first of each kind stands for all."""
    kinds: dict[Hashable, tuple[T, Fraction]] = {}
    for case, chance in cases:
        kind = kind_of(case)
        if kind in kinds:
            first, so_far = kinds[kind]
            kinds[kind] = (first, so_far + chance)
        else:
            kinds[kind] = (case, chance)
    return list(kinds.values())


def role_of(*parts: str) -> str:
    """Name some dice by what they are for, which of several rolls they are in, and any label."""
    return ":".join(filter(None, parts))
