"""The recap's card."""

from collections import Counter
from collections.abc import Sequence

from cogs.common.recap.chart_text import ChartText
from cogs.common.recap.job import MOST_CHARACTERS
from cogs.common.recap.story import Story
from cogs.core.ui.card import Card, Panel
from cogs.core.ui.i18n import _, ngettext
from cogs.core.ui.layout import truncate_lines
from cogs.core.ui.markdown import bold, escape
from cogs.core.ui.renderer import Renderer
from rules.model.campaign import Campaign

CHART = "recap.png"
TEXT = 3600
"""The room for all the stories, so that a recap is one embed."""


def chart_text() -> ChartText:
    return ChartText(
        _("The party's descent"), _("The top is untouched. Lower is worse."), _("earlier → later"), _("turning point")
    )


def recap_card(
    campaign: Campaign, renderer: Renderer, period: str, stories: Sequence[Story], chart: bytes | None
) -> Card:
    lines, told = [period], stories[:MOST_CHARACTERS]
    room = TEXT // max(1, sum(bool(story.turning_points) for story in told))
    for number, story in enumerate(told, 1):
        # The backslash keeps Discord from making a list of it. The chart has the same numbers.
        name = f"{number}\\. {bold(story.name)}"
        if story.turning_points:
            lines += ["", name, *truncate_lines(_turning_points(renderer, story), room - 120)]
        else:
            lines += ["", _("{name} · no turning points", name=name)]
    if more := len(stories) - len(told):
        lines += ["", ngettext("… and {count} more character.", "… and {count} more characters.", more)]
    title = _("Recap of {campaign}", campaign=escape(campaign.info.name))
    return Card(
        [Panel(lines, title, renderer.colour, image=f"attachment://{CHART}" if chart else "")],
        files={CHART: chart} if chart else {},
    )


def _turning_points(renderer: Renderer, story: Story) -> list[str]:
    lines = []
    if story.earlier:
        lines.append(
            ngettext("After {count} earlier turning point:", "After {count} earlier turning points:", story.earlier)
        )
    texts = (renderer.turning_point(event, escape(story.name)) for event in story.turning_points)
    for text, count in Counter(filter(None, texts)).items():
        lines.append(f"- {text} ×{count}" if count > 1 else f"- {text}")
    return lines
