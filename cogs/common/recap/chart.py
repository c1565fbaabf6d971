"""The chart of one character's number. It holds no words, which Discord shows beside it in any script."""

from collections import defaultdict
from collections.abc import Sequence

from cogs.core.chart import FAINT, GRID, MARGIN, PAPER, RED, WIDTH, YELLOW, Box, Canvas
from cogs.core.ui.recap_text import Gauge

HEIGHT = 136
PLOT_AREA = Box(left=MARGIN + 34, top=26, width=WIDTH - 2 * MARGIN - 62, height=HEIGHT - 42)
SHORT_SCALE = 30
"""A scale up to this long is shown whole, and of a longer one the part that matters."""
LEAST_SHOWN = 20
LABEL_WIDTH, LABEL_HEIGHT = 26, 14


def draw(course: Sequence[Gauge], places: Sequence[int]) -> bytes:
    """Draw a gauge's course as a PNG, with a numbered circle at each of these places in it."""
    canvas, first = Canvas(HEIGHT), course[0]
    values = [gauge.value for gauge in course]
    shown = [*values, *(value for gauge in course for _name, value in gauge.thresholds)]
    if abs(first.worst - first.best) <= SHORT_SCALE:
        shown += [first.best, first.worst]
    else:  # enough of the scale that a small loss looks small
        step = LEAST_SHOWN if first.worst > first.best else -LEAST_SHOWN
        shown.append(min(first.value + step, first.worst, key=lambda value: abs(value - first.value)))
    low, high = min(shown), max(shown)

    def height_of(value: int) -> float:
        return PLOT_AREA.y((value - low) / max(1, high - low))

    def label(value: int) -> str:
        return first.ticks[value] if first.ticks else str(value)

    xs = [PLOT_AREA.x(index, len(course) - 1) for index in range(len(course))]
    ys = [height_of(value) for value in values]
    for value in (low, high):
        canvas.axes.plot([xs[0], xs[-1]], [height_of(value)] * 2, color=GRID, linewidth=0.6)
        canvas.write(xs[0] - 16, height_of(value), label(value), 13, FAINT, ha="right", va="center")
    for thresholds in zip(*(gauge.thresholds for gauge in course), strict=False):
        levels = [value for _name, value in thresholds]
        canvas.axes.step(xs, list(map(height_of, levels)), where="post", color=YELLOW, linewidth=1, linestyle="--")
        canvas.write(xs[-1] + 14, height_of(levels[-1]), label(levels[-1]), 13, YELLOW, va="center")
    canvas.axes.plot(xs, ys, color=RED, linewidth=2, marker="o" if len(course) <= 30 else "", markersize=4)

    numbers: dict[int, list[int]] = defaultdict(list)
    for number, place in enumerate(places, 1):
        numbers[place].append(number)
    for place, own in numbers.items():
        style = {"boxstyle": "circle,pad=0.2" if len(own) == 1 else "round,pad=0.25", "color": RED}
        text = ",".join(map(str, own))
        canvas.write(
            xs[place], ys[place], text, 11, PAPER, ha="center", va="center_baseline", weight="bold", bbox=style
        )
    for index in _labelled(xs, ys, first=[0, len(course) - 1, *places, ys.index(min(ys)), ys.index(max(ys))]):
        canvas.write(xs[index], ys[index] - 11, label(values[index]), 13, ha="center", weight="bold")
    return canvas.png()


def _labelled(xs: Sequence[float], ys: Sequence[float], first: Sequence[int]) -> list[int]:
    """Return the points that have room for their value. In a long course, only the `first` are tried."""
    chosen: list[int] = []
    for index in [*first, *range(len(xs))] if len(xs) <= 15 else first:
        if all(abs(xs[index] - xs[i]) >= LABEL_WIDTH or abs(ys[index] - ys[i]) >= 2 * LABEL_HEIGHT for i in chosen):
            chosen.append(index)
    return chosen
