"""The card of a journal entry. For a call, it holds the results so far and who still has to roll."""

from collections import defaultdict
from collections.abc import Sequence

from cogs.kit.card import NEUTRAL, Button, Card, Panel, control_id, note, width_of
from cogs.kit.telling import Story, one_line, paragraph, story
from cogs.kit.text import WAITING, percent, plain
from cogs.kit.voice import Heading, Line, Tone, Voice
from rules import events
from rules.campaign import Campaign, Character
from rules.journal import Entry, Fact, Viewer
from rules.odds import chance_to_pass

CROWDED = 3000
"""Past this size a card gives each character one line."""
LARGEST = 5000
FEW = 8
_GMS = events.Audience.GMS
_TIMED = {events.TurnBegan, events.TimePassed, events.SourceRaised}


def entry_card(
    campaign: Campaign, voice: Voice, entries: Sequence[Entry], viewer: Viewer, *, in_full: bool = False
) -> Card | None:
    """`entries` is an entry, then any that added to its call. None if the viewer may see nothing of it."""
    first = entries[0]
    if first.undone:
        return note(f"Entry #{first.number} was taken back.")
    told = [(entry, fact) for entry in entries for fact in _on_card(first, entry, viewer.sees(campaign, entry))]
    if not told:
        return None
    facts = [fact for _, fact in told]
    kinds = {type(fact.event) for fact in facts}
    # A new turn is told in the title.
    lines = story(campaign, voice, ((e, fact) for e, fact in told if not isinstance(fact.event, events.TurnBegan)))
    for later in entries[1:]:
        who = next((fact.character for entry, fact in told if entry is later), None) if later.reason else None
        if who and viewer.sees_reason(later):
            lines[who].append(Line(f"*{plain(later.reason)}*"))
    if events.RolledFirst in kinds:
        _add_earlier_rolls(campaign, voice, first, viewer, lines)
    is_call = any(fact.call and isinstance(fact.event, events.Asked) for fact in facts)
    waiting = campaign.owing(first.number) if is_call else []
    for character in waiting:
        lines[character.id] += _waiting(campaign, voice, character, first.number)
    top = _top(voice, first, facts, lines.pop(None, []), is_call=is_call, reason=viewer.sees_reason(first))
    if events.Founded in kinds:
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
        card.controls += voice.controls(campaign, viewer.channel, first.number, facts)
    return card


def results_card(campaign: Campaign, voice: Voice, entry: Entry, facts: Sequence[Fact], footer: str) -> Card:
    """Some facts of an entry by themselves, such as one player's part of a call."""
    lines = story(campaign, voice, ((entry, fact) for fact in facts))
    top = Panel([line.text for line in lines.pop(None, [])], colour=voice.colour, footer=footer)
    return Card(_panels(campaign, top, lines))


def _on_card(first: Entry, entry: Entry, facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.call == first.number or (fact.call is None and entry is first)]


def _add_earlier_rolls(campaign: Campaign, voice: Voice, entry: Entry, viewer: Viewer, lines: Story) -> None:
    """The earlier card may be far up the channel. So give its new results in brief, and Trauma or loss in full."""
    facts = entry.on_earlier_cards(viewer.sees(campaign, entry))
    earlier = story(campaign, voice, ((entry, fact) for fact in facts))
    for character, own in earlier.items():
        if character and len(earlier) <= FEW and any(line.mark for line in own):
            lines[None].append(Line(one_line(campaign.name_of(character), [line for line in own if not line.tone])))
        if struck := [line for line in own if line.tone]:
            lines[character][:0] = struck


def _first_step(campaign: Campaign) -> str:
    if campaign.characters:
        return "The GM holds every character until /character give hands them out. /party show lists them."
    return f"Next, each player makes a character with /{campaign.ruleset.key} create."


def _waiting(campaign: Campaign, voice: Voice, character: Character, call: int) -> list[Line]:
    around, lines = campaign.around(character), []
    for test in (owed.test for owed in character.owed if owed.call == call):
        chance = percent(chance_to_pass(campaign.ruleset, character.sheet, around, test))
        needs = voice.needs(character.sheet, around, test)
        lines.append(Line(f"to roll: {needs} ({chance})", f"to roll ({chance})", WAITING))
    return lines


def _top(voice: Voice, entry: Entry, facts: list[Fact], general: list[Line], *, is_call: bool, reason: bool) -> Panel:
    tests = [fact.event.test for fact in facts if isinstance(fact.event, events.Asked)]
    heading = voice.heading(tests) if tests else Heading("")
    title, lines = heading.title, [line.text for line in general]
    turn = next((fact.event.turn for fact in facts if isinstance(fact.event, events.TurnBegan)), None)
    if turn:
        title = f"{title}, turn {turn}" if title else f"Turn {turn}"
    if is_call and heading.text:
        lines.append(heading.text)
    if entry.reason and reason:
        lines.append(f"*{plain(entry.reason)}*")
    colour = heading.colour or (voice.colour if entry.undoable else NEUTRAL)
    return Panel(lines, title, colour, f"#{entry.number}" if entry.undoable else "")


def _panels(campaign: Campaign, top: Panel, lines: Story) -> list[Panel]:
    parts: dict[Tone | None, list[str]] = defaultdict(list)
    for character, own in lines.items():
        name = campaign.name_of(character or 0)
        for tone in dict.fromkeys(line.tone for line in own):
            parts[tone].append("\n".join(paragraph(name, [line for line in own if line.tone == tone])))
    body = _spaced(parts.pop(None, []))
    text = top.lines + ([""] if top.lines and body else []) + body
    panels = [Panel(text, top.title, top.colour)] if text or top.title else []
    panels += [Panel(_spaced(texts), tone.title, tone.colour) for tone, texts in parts.items() if tone]
    if panels:
        panels[0].footer = top.footer
    return panels


def _spaced(paragraphs: list[str]) -> list[str]:
    """A blank line between characters, unless each has just one line."""
    return ["\n\n".join(paragraphs)] if any("\n" in text for text in paragraphs) else paragraphs


def _brief(campaign: Campaign, top: Panel, lines: Story) -> Panel:
    texts = [
        *top.lines,
        "",
        *(one_line(campaign.name_of(who or 0), own) for who, own in lines.items() if own),
    ]
    return Panel(within(texts, LARGEST, "lines under Details"), top.title, top.colour, top.footer)


def within(lines: list[str], size: int, rest: str) -> list[str]:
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
    current = scene and scene.beat <= card and campaign.recurs(scene)
    next_turn = [button("Next turn", "turn", scene.id, scene.beat, primary=not waiting)] if scene and current else []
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
        kept_back = [f for f in entry.facts if f.audience is _GMS and not isinstance(f.event, events.Unveiled)]
        if kept_back and _on_card(first, entry, kept_back):
            return [Button("For the GM", control_id("gm", campaign.id, first.number))]
    return []
