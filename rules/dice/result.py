"""A rolled formula, as the journal stores it."""

from msgspec import Struct


class ShownDie(Struct, frozen=True, omit_defaults=True):
    value: int
    dropped: bool = False
    """True also for a die that was rerolled."""
    exploded: bool = False
    original: int | None = None
    """The face, where a minimum or a maximum replaced it."""
    successes: int = 0
    """Where successes are counted: 1 for a success and −1 for a failure."""


class Part(Struct, frozen=True, omit_defaults=True):
    """A piece of a roll's arithmetic: a pool's dice, or else numbers, signs and labels."""

    text: str = ""
    dice: tuple[ShownDie, ...] = ()
    dropped: bool = False


class RollResult(Struct, frozen=True, omit_defaults=True):
    """The result of rolling a formula."""

    formula: str
    faces: tuple[int, ...]
    """The dice that were kept. In a result without `parts`, a die that was subtracted is negative."""
    bonus: int
    """The total, less the sum of `faces`."""
    parts: tuple[Part, ...] = ()
    """The arithmetic, from left to right. Results that version 1.0 stored have none, and are plain sums."""

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus
