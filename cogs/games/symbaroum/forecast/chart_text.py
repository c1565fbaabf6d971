"""The words on a forecast's chart, translated before the worker draws it."""

from collections.abc import Sequence

from msgspec import Struct


class ChartText(Struct, frozen=True):
    """Every text on a chart but the characters' names and the scales."""

    title: str
    anyone_lost: str
    turn: str
    lost: str
    trauma: str
    captions: Sequence[tuple[str, str]]
    """For each character, the final chances of loss and of Trauma."""
