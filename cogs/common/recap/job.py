"""The worker's job for a recap. Only the worker loads matplotlib."""

from collections.abc import Collection
from pathlib import Path

from cogs.common.recap.chart_text import ChartText
from cogs.common.recap.story import Story, read_stories
from rules.model.campaign import Campaign

MOST_CHARACTERS = 12


def stories_with_chart(
    path: Path, campaign: Campaign, after: int, channels: Collection[int], text: ChartText
) -> tuple[list[Story], bytes | None]:
    """Return the stories and their chart as a PNG. There is none if nobody's strain changed."""
    stories = read_stories(path, campaign, after, channels)
    if not any(len(story.strain) > 1 for story in stories):
        return stories, None
    from cogs.common.recap.chart import draw

    return stories, draw(stories[:MOST_CHARACTERS], text)
