"""The card of a journal entry. For a call, it holds the results so far and who still has to roll."""

from collections import defaultdict
from collections.abc import Sequence

from cogs.core.ui.card import NEUTRAL, Button, Card, Panel, control_id, text_card, width_of
from cogs.core.ui.event_text import LinesByCharacter, lines_by_character, one_line, paragraph
from cogs.core.ui.markdown import WAITING, escape, percent
from cogs.core.ui.renderer import Heading, Highlight, Line, Renderer
from rules.model import events
from rules.model.campaign import Campaign, Character
from rules.model.journal import Entry, Fact, Viewer
from rules.odds import chance_to_pass

CROWDED = 3000
"""Past this size a card gives each character one line."""
LARGEST = 5000
FEW = 8
_GMS = events.Audience.GMS
_TIMED = {events.TurnBegan, events.TimePassed, events.SourceAdded}


def entry_card(
    campaign: Campaign, renderer: Renderer, entries: Sequence[Entry], viewer: Viewer, *, in_full: bool = False
) -> Card | None:
    """`entries` is an entry, then any that added to its call. None if the viewer may see nothing of it."""
    first, campaign = entries[0], viewer.view_of(campaign)
    if first.undone:
        return text_card(f"Entry #{first.number} was taken back.")
    told = [(entry, fact) for entry in entries for fact in _on_card(first, entry, viewer.sees(campaign, entry))]
    if not told:
        return None
    facts = [fact for _, fact in told]
    kinds = {type(fact.event) for fact in facts}
    # A new turn is told in the title.
    lines = lines_by_character(
        campaign, renderer, ((e, fact) for e, fact in told if not isinstance(fact.event, events.TurnBegan))
    )
    for later in entries[1:]:
        who = next((fact.character for entry, fact in told if entry is later), None) if later.reason else None
        if who and viewer.sees_reason(later):
            lines[who].append(Line(f"*{escape(later.reason)}*"))
    if events.RolledFirst in kinds:
        _add_earlier_rolls(campaign, renderer, first, viewer, lines)
    is_call = any(fact.call and isinstance(fact.event, events.CheckRequested) for fact in facts)
    waiting = campaign.owing(first.number) if is_call else []
    for character in waiting:
        lines[character.id] += _waiting(campaign, renderer, character, first.number)
    top = _top(renderer, first, facts, lines.pop(None, []), is_call=is_call, reason=viewer.sees_reason(first))
    if events.CampaignCreated in kinds:
        top.lines.append(_first_step(campaign))
    card = Card(_panels(campaign, top, lines))
    crowded = not in_full and card.size > CROWDED
    if crowded:
        card = Card([_brief(campaign, top, lines)])
    if viewer.person is None:
        if is_call or kinds & _TIMED:
            card.controls += _call_buttons(campaign, first.number, viewer.channel, waiting=bool(waiting))
        card.controls += _gm_buttons(campaign, entries)
    if crowded:
        card.controls.append(Button("Details", control_id("details", campaign.id, first.number)))
    if not in_full:
        card.controls += renderer.controls(campaign, viewer.channel, first.number, facts)
    return card


def results_card(campaign: Campaign, renderer: Renderer, entry: Entry, facts: Sequence[Fact], footer: str) -> Card:
    """Some facts of an entry by themselves, such as one player's part of a call."""
    lines = lines_by_character(campaign, renderer, ((entry, fact) for fact in facts))
    top = Panel([line.text for line in lines.pop(None, [])], colour=renderer.colour, footer=footer)
    return Card(_panels(campaign, top, lines))


def _on_card(first: Entry, entry: Entry, facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.call == first.number or (fact.call is None and entry is first)]


def _add_earlier_rolls(
    campaign: Campaign, renderer: Renderer, entry: Entry, viewer: Viewer, lines: LinesByCharacter
) -> None:
    """The earlier card may be far up the channel. So give its new results in brief, and Trauma or loss in full."""
    facts = entry.on_earlier_cards(viewer.sees(campaign, entry))
    earlier = lines_by_character(campaign, renderer, ((entry, fact) for fact in facts))
    for character, own in earlier.items():
        if character and len(earlier) <= FEW and any(line.mark for line in own):
            lines[None].append(
                Line(one_line(campaign.name_of(character), [line for line in own if not line.highlight]))
            )
        if struck := [line for line in own if line.highlight]:
            lines[character][:0] = struck


def _first_step(campaign: Campaign) -> str:
    if campaign.characters:
        return "The GM holds every character until /character give hands them out. /party show lists them."
    return f"Next, each player makes a character with /{campaign.ruleset.key} create."


def _waiting(campaign: Campaign, renderer: Renderer, character: Character, call: int) -> list[Line]:
    context, lines = campaign.rule_context(character), []
    for check in (owed.check for owed in character.owed if owed.call == call):
        chance = percent(chance_to_pass(campaign.ruleset, character.sheet, context, check))
        needs = renderer.needs(character.sheet, context, check)
        lines.append(Line(f"to roll: {needs} ({chance})", f"to roll ({chance})", WAITING))
    return lines


def _top(
    renderer: Renderer, entry: Entry, facts: list[Fact], general: list[Line], *, is_call: bool, reason: bool
) -> Panel:
    checks = [fact.event.check for fact in facts if isinstance(fact.event, events.CheckRequested)]
    heading = renderer.heading(checks) if checks else Heading("")
    title, lines = heading.title, [line.text for line in general]
    turn = next((fact.event.turn for fact in facts if isinstance(fact.event, events.TurnBegan)), None)
    if turn:
        title = f"{title}, turn {turn}" if title else f"Turn {turn}"
    if is_call and heading.text:
        lines.append(heading.text)
    if entry.reason and reason:
        lines.append(f"*{escape(entry.reason)}*")
    colour = heading.colour or (renderer.colour if entry.undoable else NEUTRAL)
    return Panel(lines, title, colour, f"#{entry.number}" if entry.undoable else "")


def _panels(campaign: Campaign, top: Panel, lines: LinesByCharacter) -> list[Panel]:
    parts: dict[Highlight | None, list[str]] = defaultdict(list)
    for character, own in lines.items():
        name = campaign.name_of(character or 0)
        for highlight in dict.fromkeys(line.highlight for line in own):
            parts[highlight].append("\n".join(paragraph(name, [line for line in own if line.highlight == highlight])))
    body = _spaced(parts.pop(None, []))
    text = top.lines + ([""] if top.lines and body else []) + body
    panels = [Panel(text, top.title, top.colour)] if text or top.title else []
    panels += [
        Panel(_spaced(texts), highlight.title, highlight.colour) for highlight, texts in parts.items() if highlight
    ]
    if panels:
        panels[0].footer = top.footer
    return panels


def _spaced(paragraphs: list[str]) -> list[str]:
    """A blank line between characters, unless each has just one line."""
    return ["\n\n".join(paragraphs)] if any("\n" in text for text in paragraphs) else paragraphs


def _brief(campaign: Campaign, top: Panel, lines: LinesByCharacter) -> Panel:
    texts = [
        *top.lines,
        "",
        *(one_line(campaign.name_of(who or 0), own) for who, own in lines.items() if own),
    ]
    return Panel(truncate_lines(texts, LARGEST, "lines under Details"), top.title, top.colour, top.footer)


def truncate_lines(lines: list[str], size: int, rest: str) -> list[str]:
    """As many lines as one message holds, and then where to find the others."""
    for index, line in enumerate(lines):
        size -= width_of(line) + 1
        if size < 0:
            return [*lines[:index], f"… and {len(lines) - index} more {rest}."]
    return lines


def _call_buttons(campaign: Campaign, card: int, channel: int | None, *, waiting: bool) -> list[Button]:
    def button(label: str, name: str, *numbers: int, primary: bool = False) -> Button:
        return Button(label, control_id(name, campaign.id, card, *numbers), primary)

    scene = campaign.scene_in(channel)
    current = scene and scene.turn_entry <= card and campaign.has_turn_effects(scene)
    next_turn = (
        [button("Next turn", "turn", scene.id, scene.turn_entry, primary=not waiting)] if scene and current else []
    )
    if not waiting:
        return next_turn
    rolls = [button("Roll", "roll", primary=True), button("Enter my dice", "dice"), button("Roll for the rest", "rest")]
    return [*rolls, *next_turn, button("Excuse or cancel", "manage")]


def _gm_buttons(campaign: Campaign, entries: Sequence[Entry]) -> list[Button]:
    """Resume, while the card's pause lasts. Or the way to what only GMs may see of it."""
    first = entries[0]
    for scene, pause in campaign.pauses.items():
        if pause == first.number:
            return [Button("Resume", control_id("resume", campaign.id, first.number, scene), primary=True)]
    for entry in entries:
        kept_back = [f for f in entry.facts if f.audience is _GMS and not isinstance(f.event, events.HiddenName)]
        if kept_back and _on_card(first, entry, kept_back):
            return [Button("For the GM", control_id("gm", campaign.id, first.number))]
    return []
