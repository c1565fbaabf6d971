"""The worker's job for a recap. Only the worker loads matplotlib, and it is given its words ready translated."""

from collections.abc import Collection
from pathlib import Path

from msgspec import Struct

from cogs.common.recap.story import Story, read_stories
from rules.model.campaign import Campaign

MOST_CHARACTERS = 12


class ChartText(Struct, frozen=True):
    title: str
    scale: str
    time: str
    turning_point: str


def stories_with_chart(
    path: Path, campaign: Campaign, after: int, channels: Collection[int], text: ChartText
) -> tuple[list[Story], bytes | None]:
    """Return the stories and their chart as a PNG. There is none if nobody's strain changed."""
    stories = read_stories(path, campaign, after, channels)
    if not any(len(story.strain) > 1 for story in stories):
        return stories, None
    from cogs.common.recap.chart import draw

    return stories, draw(stories[:MOST_CHARACTERS], text)
