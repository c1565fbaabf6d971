"""The worker's job for /dismay forecast."""

from collections.abc import Sequence

from rules.games.symbaroum.forecast import Exposed, Forecast, forecast


def charted_forecast(title: str, party: Sequence[Exposed], turns: int) -> tuple[Forecast, bytes]:
    """The figures, and their chart as a PNG."""
    from cogs.charts.prospects import draw  # here, so that only the worker loads matplotlib

    figures = forecast(party, turns)
    return figures, draw(title, figures)
