"""The recap's chart: a small plot of each character's descent, all on the same scales."""

from collections.abc import Sequence
from math import ceil

from cogs.common.recap.chart_text import ChartText
from cogs.common.recap.story import Story
from cogs.core.chart import FAINT, GAP, MARGIN, PAPER, RED, WIDTH, YELLOW, Box, Canvas, label

TOP, NAME_ROOM, PLOT_HEIGHT, FOOT = 50, 26, 58, 32


def draw(stories: Sequence[Story], text: ChartText) -> bytes:
    """Draw a step for each entry that changed someone, so that the pauses in play take no room."""
    columns = 1 if len(stories) <= 3 else 2 if len(stories) <= 8 else 3
    height = TOP + (NAME_ROOM + PLOT_HEIGHT) * ceil(len(stories) / columns) + FOOT
    width = (WIDTH - 2 * MARGIN - GAP * (columns - 1)) / columns
    canvas = Canvas(height)
    canvas.write(MARGIN, 25, text.title, 15, weight="bold")
    canvas.write(MARGIN, 43, text.scale, 11.5, FAINT)
    entries = sorted({entry for story in stories for entry in (*story.strain, *story.turned_at)})
    for index, story in enumerate(stories):
        row, column = divmod(index, columns)
        box = Box(
            MARGIN + column * (width + GAP), TOP + NAME_ROOM + row * (NAME_ROOM + PLOT_HEIGHT), width, PLOT_HEIGHT
        )
        canvas.write_within(width, box.left, box.top - 7, label(index + 1, story.name), 11.5)
        canvas.panel(box)
        _descent(canvas, box, story, entries)
    canvas.write(WIDTH - MARGIN, height - 11, text.time, 11.5, FAINT, ha="right")
    if any(story.turned_at for story in stories):
        _dots(canvas, [MARGIN + 4], [height - 15])
        canvas.write(MARGIN + 14, height - 11, text.turning_point, 11.5, FAINT)
    return canvas.png()


def _descent(canvas: Canvas, box: Box, story: Story, entries: Sequence[int]) -> None:
    ys, level = [], 0.0
    for entry in entries:
        level = story.strain.get(entry, level)
        ys.append(box.y(1 - level))
    xs = [box.x(step, len(entries)) for step in range(len(entries) + 1)]
    ys.append(ys[-1])
    canvas.axes.fill_between(xs, box.top, ys, color=RED, alpha=0.35, linewidth=0)
    canvas.axes.plot(xs, ys, color=RED, linewidth=2, solid_capstyle="butt")
    turns = [step for step, entry in enumerate(entries) if entry in story.turned_at]
    _dots(canvas, [xs[step] for step in turns], [ys[step] for step in turns])


def _dots(canvas: Canvas, xs: Sequence[float], ys: Sequence[float]) -> None:
    canvas.axes.plot(xs, ys, "D", color=YELLOW, markersize=7, markeredgecolor=PAPER)
