"""The worker's job for /dismay forecast."""

from collections.abc import Sequence

from rules.games.symbaroum.forecast import Forecast, Subject, forecast


def forecast_with_chart(title: str, party: Sequence[Subject], turns: int) -> tuple[Forecast, bytes]:
    """The figures, and their chart as a PNG."""
    from cogs.games.symbaroum.forecast.chart import draw

    figures = forecast(party, turns)
    return figures, draw(title, figures)
