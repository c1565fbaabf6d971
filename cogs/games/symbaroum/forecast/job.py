"""The worker's job for the chart. Only the worker loads matplotlib, and it is given its words ready translated."""

from collections.abc import Sequence

from msgspec import Struct

from rules.games.symbaroum.forecast import Forecast


class ChartText(Struct, frozen=True):
    """Every text on a chart but the characters' names and the scales."""

    title: str
    anyone_lost: str
    turn: str
    lost: str
    trauma: str
    captions: Sequence[tuple[str, str]]
    """For each character, the final chances of loss and of Trauma."""


def draw_chart(forecast: Forecast, text: ChartText) -> bytes:
    """Return a forecast's chart as a PNG."""
    from cogs.games.symbaroum.forecast.chart import draw

    return draw(forecast, text)
