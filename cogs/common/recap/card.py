"""The recap's card, with a panel and a chart for each character. It is drawn in the worker process."""

from collections.abc import Collection, Sequence
from pathlib import Path

from cogs.common.recap.story import Moment, Story, read_stories
from cogs.core.ui.card import Card, Panel, width_of
from cogs.core.ui.i18n import _, and_list, ngettext
from cogs.core.ui.markdown import bold, escape, number
from cogs.core.ui.recap_text import Gauge, Weight
from cogs.core.ui.renderer import LOSS_COLOUR, Renderer
from rules.model.campaign import Campaign
from rules.model.secrets import HiddenText
from rules.parsing.names import truncate

PANELS = 8
"""How many characters get a panel of their own. With the first panel and one for the others, that fills a message."""
MOST_CHARACTERS = 25
TEXT = 4800
LINES = 8
"""The most for one character."""
FEW_LINES = 3
"""A character with fewer turning points than this gets the rest from the hardest blows that led to none."""
OUTCOMES = 4
"""The most in one line."""
_ARROW = "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}"


def draw_recap(
    path: Path, campaign: Campaign, renderer: Renderer, after: int, channels: Collection[int], period: str
) -> Card | None:
    """Draw what everyone in these channels knows of the entries after a given one. None if that is nothing."""
    stories = read_stories(path, campaign, renderer, after, channels)
    if not stories:
        return None
    told = stories[:MOST_CHARACTERS]
    lines = _choose_lines(told)
    eventful = [story for story in told if lines[story.character] or len(story.course) > 1][:PANELS]
    title = _("Recap of {campaign}", campaign=escape(campaign.info.name))
    card = Card([Panel([period, *_legend(eventful)], title, renderer.colour)])
    files = {}
    for story in eventful:
        moments = lines[story.character]
        numbered = [f"{index}. {_line(story, moment)}" for index, moment in enumerate(moments, 1)]
        is_lost = any(moment.weight == Weight.LOST for moment in moments)
        text = [_numbers(story), *numbered] if story.start else numbered
        panel = Panel(text, escape(story.name), LOSS_COLOUR if is_lost else renderer.colour)
        panel.footer = _left_out(story, moments)
        if len(story.course) > 1:
            from cogs.common.recap.chart import draw  # only the worker loads matplotlib

            name = f"recap-{len(card.panels)}.png"
            panel.image = f"attachment://{name}"
            files[name] = draw(story.course, [moment.place for moment in moments])
        card.panels.append(panel)
    rest = []
    for story in told:
        if story not in eventful:
            rest.append(" · ".join(filter(None, [bold(story.name), _numbers(story)])))
            rest += [f"- {_line(story, moment)}" for moment in lines[story.character]]
    if more := len(stories) - len(told):
        rest.append(ngettext("… and {count} more character.", "… and {count} more characters.", more))
    if rest:
        card.panels.append(Panel(rest, colour=renderer.colour))
    card.files = files
    return card


def _choose_lines(stories: Sequence[Story]) -> dict[int, list[Moment]]:
    """Return the moments to tell of each character, oldest first. The least important are cut until the rest fit."""
    candidates = []
    for story in stories:
        ranked = sorted(story.moments, key=_importance, reverse=True)
        for rank, moment in enumerate(ranked[:LINES]):
            if moment.turning_points or rank < FEW_LINES:
                candidates.append((story, moment, rank))
    # Among lines of one weight, each character gets a first before anyone gets a second.
    candidates.sort(key=lambda candidate: (-candidate[1].weight, candidate[2]))
    room = TEXT - sum(width_of(escape(story.name) + _numbers(story)) + 10 for story in stories)
    chosen = set()
    for story, moment, _rank in candidates:
        room -= width_of(_line(story, moment)) + 4
        if room < 0:
            break
        chosen.add(id(moment))
    return {story.character: [moment for moment in story.moments if id(moment) in chosen] for story in stories}


def _importance(moment: Moment) -> tuple[int, int, int, int]:
    return moment.weight, moment.harm, moment.relief, moment.call


def _left_out(story: Story, told: Sequence[Moment]) -> str:
    count = sum(moment.weight > 0 for moment in story.moments) - sum(moment.weight > 0 for moment in told)
    if not count:
        return ""
    return ngettext("{count} more turning point is in /log.", "{count} more turning points are in /log.", count)


def _legend(stories: Sequence[Story]) -> list[str]:
    gauges = [gauge for story in stories if len(story.course) > 1 for gauge in story.course]
    if not gauges:
        return []
    text = _("The charts show {gauge}, and the circles match the numbered lines.", gauge=gauges[0].name)
    names = dict.fromkeys(name for gauge in gauges for name, _value in gauge.thresholds)
    if names:
        text += " " + _("The dashed line marks {names}.", names=and_list(name or _("a threshold") for name in names))
    return [text]


def _numbers(story: Story) -> str:
    """Say where a character began and ended: always on the charted gauge, and on the others that have changed."""
    if not story.start:
        return ""
    (key, first), *others = story.start.items()
    text = f"**{_change(first, story.end[key])}**"
    values = [gauge.value for gauge in story.course]
    worst = max(values) if first.worst >= first.best else min(values)
    if worst not in (first.value, story.end[key].value):
        text = _("{change}, at worst {value}", change=text, value=_value(first, worst))
    changes = [_change(start, story.end[key]) for key, start in others if start.value != story.end[key].value]
    return " · ".join([text, *changes[:3]])


def _change(start: Gauge, end: Gauge) -> str:
    if start.value == end.value:
        return _("{track} now {value}", track=end.name, value=_value(end, end.value))
    separator = ": " if start.words else " "
    return start.name + separator + _ARROW.join([_value(start, start.value), _value(end, end.value)])


def _value(gauge: Gauge, value: int) -> str:
    return gauge.words[value] if gauge.words else number(value)


def _line(story: Story, moment: Moment) -> str:
    """Tell a moment: its cause, what it did to the charted gauge, and what came of that."""
    points = list({point.text: point for point in moment.turning_points}.values())
    weightiest = sorted(points, key=lambda point: point.weight, reverse=True)[:OUTCOMES]
    outcomes = [point.text for point in points if point in weightiest]
    return " ".join(filter(None, [_opening(story, moment), *outcomes]))


def _opening(story: Story, moment: Moment) -> str:
    if isinstance(moment.cause, HiddenText):
        cause = _("something unseen")
    else:
        cause = moment.cause and f"*{escape(truncate(moment.cause, 80).rstrip('. '))}*"
    gauge = story.course[0] if story.course else None
    text = ""
    if gauge and gauge.has_amounts:
        falls = gauge.worst < gauge.best
        values = {"amount": number(moment.harm or moment.relief), "gauge": gauge.name, "cause": cause}
        if moment.harm and cause and falls:
            return _("Lost {amount} {gauge} to {cause}.", **values)
        if moment.harm and cause:
            return _("Gained {amount} {gauge} from {cause}.", **values)
        if moment.harm:
            return _("Lost {amount} {gauge}.", **values) if falls else _("Gained {amount} {gauge}.", **values)
        if moment.relief:
            text = _("Regained {amount} {gauge}.", **values) if falls else _("Got rid of {amount} {gauge}.", **values)
    if isinstance(moment.cause, HiddenText):
        cause = _("Something unseen")
    return f"{cause}: {text}".rstrip() if cause else text
