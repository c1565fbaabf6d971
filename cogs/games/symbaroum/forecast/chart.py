"""The forecast's chart: a wide plot for the party, then a small one for each character.

Lengths are points from the top left, on a picture about as wide as a phone, so a size here is the size that
a reader sees. All plots share one Axes, since making an Axes costs more than drawing a plot.
"""

from collections.abc import Sequence
from fractions import Fraction
from io import BytesIO
from math import ceil
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from msgspec import Struct

from cogs.games.symbaroum.forecast.job import ChartText
from rules.games.symbaroum.forecast import CharacterForecast, Forecast
from rules.parsing.names import truncate

WIDTH, MARGIN, SCALE_ROOM, GAP = 360, 12, 30, 12
PARTY_BOTTOM, ROW = 176, 116
PIXELS_PER_POINT = 2.5

# The chart brings its own background, so it looks the same in Discord's light and dark themes.
PAPER, PLOT, GRID, INK, FAINT = "#17181c", "#25272e", "#464a55", "#f4f4f6", "#b9bdc7"
LOST: dict[str, Any] = {"color": "#ff7b72", "linewidth": 2, "solid_capstyle": "butt"}
TRAUMA: dict[str, Any] = {"color": "#ffe08a", "linewidth": 1.6, "dashes": (2.2, 1.4)}
FONT = "DejaVu Sans"
"""It comes with matplotlib, so every host draws the same picture."""


class Box(Struct, frozen=True):
    left: float
    top: float
    width: float
    height: float

    def x(self, turn: int, turns: int) -> float:
        return self.left + self.width * turn / turns

    def y(self, chance: float | Fraction) -> float:
        return self.top + self.height * (1 - float(chance))


class Canvas:
    def __init__(self, height: float, turns: int) -> None:
        self.turns = turns
        self.figure = Figure((WIDTH / 72, height / 72), dpi=72 * PIXELS_PER_POINT, facecolor=PAPER)
        self.agg = FigureCanvasAgg(self.figure)
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(height, 0))
        self.axes.set_axis_off()

    def write(self, x: float, y: float, text: str, size: float, colour: str = INK, **style: Any) -> None:
        self.axes.text(x, y, text, size=size, color=colour, family=FONT, parse_math=False, **style)

    def write_within(self, width: float, x: float, y: float, text: str, size: float) -> None:
        """Write in bold, shortened until it fits."""
        self.write(x, y, text, size, weight="bold")
        written = self.axes.texts[-1]
        while (excess := written.get_window_extent().width / PIXELS_PER_POINT / width) > 1:
            length = len(written.get_text())
            written.set_text(truncate(text, min(length - 1, ceil(length / excess) + 1)))

    def grid(self, box: Box, *, scale: bool, most_marks: int) -> None:
        right = box.left + box.width
        self.axes.fill_between((box.left, right), box.y(0), box.y(1), color=PLOT, linewidth=0)
        self.axes.plot((box.left, right), (box.y(0.5),) * 2, color=GRID, linewidth=0.6)
        for chance in (0, 0.5, 1) if scale else ():
            self.write(box.left - 4, box.y(chance), f"{chance:.0%}", 9.5, FAINT, ha="right", va="center_baseline")
        stride = next(stride for stride in (1, 2, 5) if self.turns // stride <= most_marks)
        for turn in range(stride, self.turns + 1, stride):
            x = box.x(turn, self.turns)
            self.write(x, box.y(0) + 12, str(turn), 9.5, FAINT, ha="center")

    def curve(self, box: Box, chances: Sequence[Fraction], style: dict[str, Any], *, dots: bool = False) -> None:
        """Plot chances from now to the last turn. Loss is shaded and Trauma dashed, so colour is not needed."""
        xs = [box.x(turn, self.turns) for turn in range(self.turns + 1)]
        ys = [box.y(chance) for chance in (Fraction(), *chances)]
        self.axes.plot(xs, ys, marker="o" if dots else "", markersize=4, markevery=slice(1, None), **style)
        if style is LOST:
            self.axes.fill_between(xs, box.y(0), ys, color=LOST["color"], alpha=0.35, linewidth=0)

    def png(self) -> bytes:
        file = BytesIO()
        self.figure.savefig(file, format="png", pil_kwargs={"compress_level": 3})
        return file.getvalue()


def draw(forecast: Forecast, text: ChartText) -> bytes:
    count, turns = len(forecast.characters), len(forecast.anyone_lost)
    columns = 2 if count == 4 else min(count, 3)
    canvas = Canvas(PARTY_BOTTOM + 30 + ROW * ceil(count / columns), turns)
    whole = Box(MARGIN + SCALE_ROOM, 62, WIDTH - 2 * MARGIN - SCALE_ROOM, 82)
    canvas.write(MARGIN, 25, text.title, 15, weight="bold")
    canvas.write(MARGIN, 48, text.anyone_lost, 13, LOST["color"])
    canvas.grid(whole, scale=True, most_marks=10)
    canvas.curve(whole, forecast.anyone_lost, LOST, dots=True)
    canvas.write(MARGIN, whole.y(0) + 12, text.turn, 9.5, FAINT)
    _legend(canvas, PARTY_BOTTOM + 4, text)
    width = (whole.width - GAP * (columns - 1)) / columns
    for index, own in enumerate(forecast.characters):
        row, column = divmod(index, columns)
        box = Box(whole.left + column * (width + GAP), PARTY_BOTTOM + 72 + row * ROW, width, 52)
        canvas.grid(box, scale=column == 0, most_marks=5 if columns > 1 else 10)
        _character(canvas, box, label(index + 1, own.name), own, text.captions[index])
    return canvas.png()


def label(number: int, name: str) -> str:
    """Return the card's number for a character, and the words of their name that the font can draw."""
    font = get_font(findfont(FontProperties(family=[FONT], weight="bold")))
    words = [word for word in name.split() if all(font.get_char_index(ord(letter)) for letter in word)]
    return f"{number}. {' '.join(words)}" if words else f"#{number}"


def _legend(canvas: Canvas, y: float, text: ChartText) -> None:
    for x, name, style in ((MARGIN, text.lost, LOST), (220, text.trauma, TRAUMA)):
        canvas.axes.plot((x, x + 24), (y, y), **style)
        canvas.write(x + 30, y + 4, name, 11.5)
    canvas.axes.fill_between((MARGIN, MARGIN + 24), y, y + 6, color=LOST["color"], alpha=0.35, linewidth=0)


def _character(canvas: Canvas, box: Box, name: str, own: CharacterForecast, captions: tuple[str, str]) -> None:
    canvas.write_within(box.width + GAP / 2, box.left, box.top - 33, name, 11.5)
    for rise, caption, chances, style in ((20, captions[0], own.lost, LOST), (7, captions[1], own.trauma, TRAUMA)):
        canvas.write(box.left, box.top - rise, caption, 11, style["color"])
        canvas.curve(box, chances, style)
