"""A canvas for charts that are read on a phone. Import it only in the worker process, as matplotlib is large.

Lengths are points from the top left, on a picture about as wide as a phone, so a size here is the size that
a reader sees. All plots share one Axes, since making an Axes costs more than drawing a plot.
"""

from fractions import Fraction
from io import BytesIO
from math import ceil
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from msgspec import Struct

from rules.parsing.names import truncate

WIDTH, MARGIN, GAP = 360, 12, 12
PIXELS_PER_POINT = 2.5

# A chart brings its own background, so it looks the same in Discord's light and dark themes.
PAPER, PLOT, GRID, INK, FAINT = "#17181c", "#25272e", "#464a55", "#f4f4f6", "#b9bdc7"
RED, YELLOW = "#ff7b72", "#ffe08a"
FONT = "DejaVu Sans"
"""It comes with matplotlib, so every host draws the same picture."""


class Box(Struct, frozen=True):
    """Where a plot lies. A share of 0 is its bottom, and 1 its top."""

    left: float
    top: float
    width: float
    height: float

    def x(self, step: int, steps: int) -> float:
        return self.left + self.width * step / steps

    def y(self, share: float | Fraction) -> float:
        return self.top + self.height * (1 - float(share))


class Canvas:
    def __init__(self, height: float) -> None:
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

    def panel(self, box: Box) -> None:
        """Draw a plot's background, with a line at half height."""
        edges = (box.left, box.left + box.width)
        self.axes.fill_between(edges, box.y(0), box.y(1), color=PLOT, linewidth=0)
        self.axes.plot(edges, (box.y(0.5),) * 2, color=GRID, linewidth=0.6)

    def png(self) -> bytes:
        file = BytesIO()
        self.figure.savefig(file, format="png", pil_kwargs={"compress_level": 3})
        return file.getvalue()


def label(number: int, name: str) -> str:
    """Return the card's number for a character, and the words of their name that the font can draw."""
    font = get_font(findfont(FontProperties(family=[FONT], weight="bold")))
    words = [word for word in name.split() if all(font.get_char_index(ord(letter)) for letter in word)]
    return f"{number}. {' '.join(words)}" if words else f"#{number}"
