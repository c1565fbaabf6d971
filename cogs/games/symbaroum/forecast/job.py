"""The worker's job for the chart. Only the worker loads matplotlib, and it is given its words ready translated."""

from cogs.games.symbaroum.forecast.chart_text import ChartText
from rules.games.symbaroum.forecast import Forecast


def draw_chart(forecast: Forecast, text: ChartText) -> bytes:
    """Return a forecast's chart as a PNG."""
    from cogs.games.symbaroum.forecast.chart import draw

    return draw(forecast, text)
