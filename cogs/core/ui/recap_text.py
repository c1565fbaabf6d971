"""What a recap needs to know of a game: its numbers, and which of its events are worth telling."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any

from msgspec import Struct


class Gauge(Struct, frozen=True):
    """One of the numbers on a sheet, as the players know it."""

    name: str
    value: int
    best: int = 0
    worst: int = 0
    """The ends of its scale. Only the gauge that is charted needs them, and the next three."""
    thresholds: Sequence[tuple[str, int]] = ()
    """The values at which something happens, each with its name if it has one."""
    words: Sequence[str] = ()
    """What each value from 0 up is called, if they are steps and not amounts."""
    ticks: Sequence[str] = ()
    """The same in a letter or two, for the chart."""
    has_amounts: bool = True
    """Whether a line says how far it moved, as in "Lost 6 SAN". Otherwise only the turning points are told."""


class Weight(IntEnum):
    """How much a turning point matters. A recap that is too long loses its lightest lines first."""

    PASSING = 1
    NOTABLE = 2
    LASTING = 3
    LOST = 4


class TurningPoint(Struct, frozen=True):
    text: str = ""
    """A short sentence in the past tense, without the character's name: "Fled in panic."."""
    weight: Weight = Weight.NOTABLE
    key: str = ""
    """By which a later one can name it."""
    replaces: str = ""
    """The key of an earlier one whose place it takes. With no text it only removes that, as a GM's edit does."""


class RecapText:
    """Tells one game's part of a recap. All texts are translated and ready to show."""

    def gauges(self, sheet: Any, settings: Any) -> Mapping[str, Gauge]:
        """Return a sheet's numbers by key. The first is charted, and the others are told if they have changed."""
        return {}

    def reading(self, event: Any) -> tuple[str, int] | None:
        """Return the key of a gauge and the value at which an event left it, if the event is a blow or a recovery."""
        return None

    def turning_point(self, event: Any) -> TurningPoint | None:
        """Tell one of the game's events, or an `Edited`, if it is worth telling."""
        return None
