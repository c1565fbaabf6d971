"""The forecast's chart: a wide plot for the party, then a small one for each character."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Any

from cogs.core.chart import FAINT, GAP, MARGIN, RED, WIDTH, YELLOW, Box, Canvas, label
from cogs.core.ui.i18n import _, ngettext
from cogs.core.ui.markdown import percent
from cogs.games.symbaroum.terms import level_name
from rules.games.symbaroum.forecast import CharacterForecast, Forecast
from rules.games.symbaroum.tables import Level

SCALE_ROOM, PARTY_BOTTOM, ROW = 30, 176, 116
LOST: dict[str, Any] = {"color": RED, "linewidth": 2, "solid_capstyle": "butt"}
TRAUMA: dict[str, Any] = {"color": YELLOW, "linewidth": 1.6, "dashes": (2.2, 1.4)}
_TOO_SMALL_TO_ROUND = Fraction(1, 2000)


def draw(forecast: Forecast, level: Level) -> bytes:
    count, turns = len(forecast.characters), len(forecast.anyone_lost)
    columns = 2 if count == 4 else min(count, 3)
    canvas = Canvas(PARTY_BOTTOM + 30 + ROW * ceil(count / columns))
    whole = Box(MARGIN + SCALE_ROOM, 62, WIDTH - 2 * MARGIN - SCALE_ROOM, 82)
    title = ngettext("{level}, within {count} turn", "{level}, within {count} turns", turns, level=level_name(level))
    canvas.write(MARGIN, 25, title, 15, weight="bold")
    canvas.write(MARGIN, 48, _("Chance of losing anyone: {chance}", chance=percent(forecast.anyone_lost[-1])), 13, RED)
    _grid(canvas, whole, turns, scale=True, most_marks=10)
    _curve(canvas, whole, forecast.anyone_lost, LOST, dots=True)
    canvas.write(MARGIN, whole.y(0) + 12, _("turn"), 9.5, FAINT)
    _legend(canvas, PARTY_BOTTOM + 4)
    width = (whole.width - GAP * (columns - 1)) / columns
    for index, own in enumerate(forecast.characters):
        row, column = divmod(index, columns)
        box = Box(whole.left + column * (width + GAP), PARTY_BOTTOM + 72 + row * ROW, width, 52)
        _grid(canvas, box, turns, scale=column == 0, most_marks=5 if columns > 1 else 10)
        _character(canvas, box, label(index + 1, own.name), own)
    return canvas.png()


def _legend(canvas: Canvas, y: float) -> None:
    for x, name, style in ((MARGIN, _("Lost to Complete Despair"), LOST), (220, _("Trauma"), TRAUMA)):
        canvas.axes.plot((x, x + 24), (y, y), **style)
        canvas.write(x + 30, y + 4, name, 11.5)
    canvas.axes.fill_between((MARGIN, MARGIN + 24), y, y + 6, color=RED, alpha=0.35, linewidth=0)


def _character(canvas: Canvas, box: Box, name: str, own: CharacterForecast) -> None:
    canvas.write_within(box.width + GAP / 2, box.left, box.top - 33, name, 11.5)
    lost = _("Lost {chance}", chance=short_percent(own.lost[-1]))
    trauma = _("Trauma {chance}", chance=short_percent(own.trauma[-1]))
    for rise, caption, chances, style in ((20, lost, own.lost, LOST), (7, trauma, own.trauma, TRAUMA)):
        canvas.write(box.left, box.top - rise, caption, 11, style["color"])
        _curve(canvas, box, chances, style)


def _grid(canvas: Canvas, box: Box, turns: int, *, scale: bool, most_marks: int) -> None:
    canvas.panel(box)
    if scale:
        for chance in (0, 0.5, 1):
            canvas.write(box.left - 4, box.y(chance), f"{chance:.0%}", 9.5, FAINT, ha="right", va="center_baseline")
    stride = next(stride for stride in (1, 2, 5) if turns // stride <= most_marks)
    for turn in range(stride, turns + 1, stride):
        canvas.write(box.x(turn, turns), box.y(0) + 12, str(turn), 9.5, FAINT, ha="center")


def _curve(canvas: Canvas, box: Box, chances: Sequence[Fraction], style: dict[str, Any], *, dots: bool = False) -> None:
    """Plot chances from now to the last turn. Loss is shaded and Trauma dashed, so colour is not needed."""
    xs = [box.x(turn, len(chances)) for turn in range(len(chances) + 1)]
    ys = [box.y(chance) for chance in (Fraction(), *chances)]
    canvas.axes.plot(xs, ys, marker="o" if dots else "", markersize=4, markevery=slice(1, None), **style)
    if style is LOST:
        canvas.axes.fill_between(xs, box.y(0), ys, color=RED, alpha=0.35, linewidth=0)


def short_percent(chance: Fraction) -> str:
    """Write a chance with no words, for the narrow plots."""
    if 0 < chance <= _TOO_SMALL_TO_ROUND:
        return f"<{percent(Fraction(1, 1000))}"
    return f">{percent(Fraction(999, 1000))}" if 0 < 1 - chance <= _TOO_SMALL_TO_ROUND else percent(chance)
