"""The card of a journal entry. For a call, it holds the results so far and who still has to roll."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from cogs.core.ui.card import NEUTRAL, Card, Panel
from cogs.core.ui.controls import card_controls
from cogs.core.ui.event_text import by_earlier_call, lines_by_character
from cogs.core.ui.i18n import _
from cogs.core.ui.layout import (
    LinesByCharacter,
    character_name,
    in_full,
    join_sections,
    notes,
    paragraph,
    truncate_lines,
)
from cogs.core.ui.markdown import WAITING, escape, percent
from cogs.core.ui.renderer import Heading, Highlight, Line, Renderer
from rules.model import events
from rules.model.campaign import Campaign, Character, PendingCheck
from rules.model.journal import Entry, Fact, Viewer
from rules.model.secrets import HiddenText
from rules.model.standing import mark_replaced
from rules.odds import chance_to_pass

CROWDED = 3000
LARGEST = 5000
"""The most text that a card holds, so that it is one message."""

_ROLLS_ON_EARLIER_CARDS = events.RolledFirst | events.DeadlinePassed

Told = list[tuple[Entry, Fact]]


def entry_card(
    campaign: Campaign, renderer: Renderer, entries: Sequence[Entry], viewer: Viewer, *, shown_in: int | None = None
) -> Card | None:
    """Draw an entry, given with any later ones that add to its card. None if the viewer may see nothing of it.

    `shown_in` is the channel of a card that may have been posted again elsewhere.
    """
    first, told = entries[0], told_on_card(campaign, entries, viewer)
    if not told:
        return None
    campaign, facts = viewer.view_of(campaign), [fact for _entry, fact in told]
    heading, lines = _content(campaign, renderer, entries, told, viewer)
    if first.undone:
        return _taken_back(campaign, first, heading, lines)
    waiting = campaign.owing(first.number)
    for character in waiting:  # with no result yet, the phrases fall under the waiting line
        own = lines[character.id]
        place = len(own) if any(line.mark or line.sentence for line in own) else 0
        own[place:place] = _waiting_lines(campaign, renderer, character, first.number)
    card = _lay_out(campaign, _top_panel(campaign, renderer, first, heading, facts, viewer), lines)
    # A live table needs no ping at each turn. One that plays with deadlines is not watching.
    if first.number in campaign.deadlines or not any(isinstance(fact.event, events.TurnBegan) for fact in facts):
        card.pings = [*card.pings, *filter(None, (campaign.owner_of(character.id) for character in waiting))]
    card.pings = [person for person in dict.fromkeys(card.pings) if person != first.actor]
    why = card.size > CROWDED or _has_more_to_tell(heading, lines, facts)
    moved = shown_in not in (None, viewer.channel)
    facts += [fact for _entry, fact in _repeated(campaign, entries, told, viewer)]
    card.controls += card_controls(campaign, renderer, entries, facts, viewer, why=why, moved=moved)
    return card


def why_card(campaign: Campaign, renderer: Renderer, entries: Sequence[Entry], viewer: Viewer) -> Card:
    """Draw an entry with all its arithmetic and rules, the viewer's own characters first."""
    told, campaign = told_on_card(campaign, entries, viewer), viewer.view_of(campaign)
    heading, lines = _content(campaign, renderer, entries, told, viewer, sums=True)
    for character in campaign.owing(entries[0].number):
        lines[character.id] += _waiting_lines(campaign, renderer, character, entries[0].number)
    own_first = dict(sorted(lines.items(), key=lambda pair: campaign.owner_of(pair[0] or 0) != viewer.person))
    seen: set[str] = set()
    for own in own_first.values():  # a rule is given once, for the first to whom it applies
        own[:] = [replace(line, why="") if line.why in seen else line for line in own]
        seen.update(line.why for line in own)
    text = join_sections([heading.why or heading.text], in_full(campaign, own_first, rules=True), notes(lines))
    return Card([Panel(text or [_("There is nothing more to show.")], heading.title, renderer.colour)])


def results_card(campaign: Campaign, renderer: Renderer, entry: Entry, facts: Sequence[Fact], footer: str) -> Card:
    """Draw some facts of an entry by themselves, such as one player's part of a call."""
    lines = lines_by_character(campaign, renderer, ((entry, fact) for fact in facts))
    card = _lay_out(campaign, Panel([], colour=renderer.colour, footer=footer), lines)
    # A Trauma that a correction leaves as it was is no news.
    same = {f.character for f in facts if isinstance(f.event, events.RollReplaced) and not f.event.changed}
    concerned = {campaign.owner_of(character) for character in lines if character and character not in same}
    card.pings = [person for person in card.pings if person in concerned]
    return card


def told_on_card(campaign: Campaign, entries: Sequence[Entry], viewer: Viewer) -> Told:
    """Return the facts that stand on the first entry's card, as far as the viewer may see them."""
    number = entries[0].number
    return [(entry, f) for entry, f in _standing(campaign, entries, viewer) if (f.call or entry.number) == number]


def facts_on_card(campaign: Campaign, entries: Sequence[Entry], viewer: Viewer) -> list[Fact]:
    """Return all the facts that a card shows, with those that it repeats from earlier cards."""
    told = told_on_card(campaign, entries, viewer)
    return [fact for _entry, fact in (*told, *_repeated(campaign, entries, told, viewer))]


def needs_text(campaign: Campaign, renderer: Renderer, character: Character, owed: PendingCheck) -> str:
    """Say what an owed check takes, and the chance of it."""
    if not campaign.shows_target(character.id, owed.check):
        return _("still has to roll")
    if character.blind and owed not in campaign.due_checks(character):
        return _("no longer has to roll")
    context = campaign.rule_context(character)
    chance = chance_to_pass(campaign.ruleset, character.sheet, context, owed.check)
    needs = renderer.needs(character.sheet, context, owed.check)
    if chance is None:
        return needs
    return f"{needs} ({percent(chance)})" if chance else _("{needs} (cannot pass)", needs=needs)


def paused_text() -> str:
    return _("**The scene is paused.** Nobody can roll until a GM resumes it.")


def deadline_text(campaign: Campaign, call: int) -> str:
    """Say when a call's rolls are due, and what happens then. It is empty if the call has no deadline."""
    deadline = campaign.deadlines.get(call)
    if deadline is None:
        return ""
    if deadline.paused_at:
        return _("The deadline is on hold while the scene is paused.")
    time = f"<t:{deadline.due}:R>"
    if campaign.settings.at_deadline == "excuse":
        return _("Deadline: {time}. After that, anyone who has not rolled is excused.", time=time)
    return _("Deadline: {time}. After that, I roll for anyone who has not.", time=time)


def _top_panel(
    campaign: Campaign, renderer: Renderer, entry: Entry, heading: Heading, facts: Sequence[Fact], viewer: Viewer
) -> Panel:
    """Make a card's first panel, with what to roll and all else that those who still have to roll should know."""
    top = Panel([heading.text] if heading.text else [], heading.title, heading.colour or NEUTRAL, image=_picture(facts))
    if entry.undoable:
        top.colour, top.footer = heading.colour or renderer.colour, f"#{entry.number}"
    if waiting := campaign.owing(entry.number):
        if all(campaign.is_paused(character, viewer.channel) for character in waiting):
            top.lines.append(paused_text())
        elif viewer.person is None:  # only the public card has the button
            top.lines.append(_("Press **Roll** below."))
        if any(owed.blind and owed.call == entry.number for character in waiting for owed in character.owed):
            top.lines.append(_("**This is a blind roll:** only the GM sees how it goes."))
        if deadline := deadline_text(campaign, entry.number):
            top.lines.append(deadline)
    return top


def _has_more_to_tell(heading: Heading, lines: LinesByCharacter, facts: Sequence[Fact]) -> bool:
    """Return whether **Why?** would show anyone more than the card does."""
    if heading.why or any(line.why or line.arithmetic for own in lines.values() for line in own):
        return True
    return any(isinstance(fact.event, events.RolledBlind | events.Outcome) for fact in facts)


def _content(
    campaign: Campaign, renderer: Renderer, entries: Sequence[Entry], told: Told, viewer: Viewer, *, sums: bool = False
) -> tuple[Heading, LinesByCharacter]:
    first = entries[0]
    checks = [fact.event.check for _entry, fact in told if isinstance(fact.event, events.CheckRequested)]
    heading = renderer.heading(checks) if checks else Heading("")
    if turn := next((fact.event.turn for _entry, fact in told if isinstance(fact.event, events.TurnBegan)), None):
        title = _("{call} · turn {turn}", call=heading.title, turn=turn) if checks else _("Turn {turn}", turn=turn)
        heading = replace(heading, title=title)
    elif checks and any(isinstance(fact.event, events.CampaignCreated) for _entry, fact in told):
        heading = replace(heading, title=_("Campaign imported · {call}", call=heading.title))
    in_title = (events.TurnBegan, events.SourceAdded) if checks else events.TurnBegan
    lead = [(entry, fact) for entry, fact in told if isinstance(fact.event, _ROLLS_ON_EARLIER_CARDS)]
    body = [(entry, fact) for entry, fact in told if not isinstance(fact.event, (in_title, _ROLLS_ON_EARLIER_CARDS))]
    lines = lines_by_character(campaign, renderer, body)
    for entry in entries:
        if entry.reason and viewer.sees_reason(entry):
            reason = Line(f"*{escape(entry.reason)}*")
            roller = next((fact.character for adding, fact in told if adding is entry), None)
            if entry is first or roller is None:
                lines[None].insert(0, reason)
            else:
                lines[roller].append(reason)
    if not lead:
        return heading, lines
    block = lines_by_character(campaign, renderer, lead)[None]
    repeated = _repeated(campaign, entries, told, viewer)
    for title, on_card in by_earlier_call(renderer, [fact for _entry, fact in repeated]):
        block += [Line(title)]
        earlier = lines_by_character(campaign, renderer, (pair for pair in repeated if pair[1].call == on_card[0].call))
        for character, own in earlier.items():  # in a block of their own, apart from what is owed now
            plain = (line for line in own if not line.highlight)
            block += map(Line, paragraph(character_name(campaign, character or 0), plain, sums=sums))
            lines[character][:0] = [line for line in own if line.highlight]
    if block:  # they were rolled before time moved, so they are told before it
        lines[None][:0] = block
    return heading, lines


def _standing(campaign: Campaign, entries: Sequence[Entry], viewer: Viewer) -> Told:
    """Return the facts of a card's entries that nothing has replaced, as far as the viewer may see them."""
    marked = zip(entries, mark_replaced(campaign.ruleset, entries), strict=True)
    return [(entry, fact) for entry, each in marked for fact in viewer.sees(campaign, each) if not fact.replaced_by]


def _repeated(campaign: Campaign, entries: Sequence[Entry], told: Told, viewer: Viewer) -> Told:
    """Return the rolls that this entry made on earlier cards, as they are now. Its own card tells them too."""
    if not any(isinstance(fact.event, _ROLLS_ON_EARLIER_CARDS) for _entry, fact in told):
        return []
    first = entries[0]
    rolled = {(fact.call, fact.character) for fact in first.on_earlier_cards(first.facts)}
    changes = {(entry.number, fact.character) for entry, fact in told if isinstance(fact.event, events.RollReplaced)}
    return [
        (entry, fact)
        for entry, fact in _standing(campaign, entries, viewer)
        if (fact.call, fact.character) in rolled and (entry is first or (entry.number, fact.character) in changes)
    ]


def _picture(facts: Sequence[Fact]) -> str:
    """Return the picture of the threat that appears or is revealed on a card, unless it is hidden from the reader."""
    for fact in facts:
        if isinstance(fact.event, events.ThreatAppeared | events.SourceRevealed):
            image = fact.event.image  # which an erasure may have replaced, like a name
            return image if image.startswith("https://") and not isinstance(image, HiddenText) else ""
    return ""


def _waiting_lines(campaign: Campaign, renderer: Renderer, character: Character, call: int) -> list[Line]:
    name = character_name(campaign, character.id)
    return [
        Line(f"{name} · {needs_text(campaign, renderer, character, owed)}", mark=WAITING)
        for owed in character.owed
        if owed.call == call
    ]


def _lay_out(campaign: Campaign, top: Panel, lines: LinesByCharacter) -> Card:
    """Put the results under the top panel's text, and each kind of highlight in a panel of its own."""
    alone = len(lines.keys() - {None}) == 1
    body: list[str] = []
    highlights: dict[Highlight, list[str]] = defaultdict(list)
    pings = []
    for character, own in lines.items():
        if character:
            body += paragraph(character_name(campaign, character), (x for x in own if not x.highlight), sums=alone)
        for line in own:
            if line.highlight:
                highlights[line.highlight].append(line.text)
        owner = campaign.owner_of(character or 0)
        if owner and any(line.highlight or line.ping for line in own):
            pings.append(owner)
    general = paragraph("", (line for line in lines.get(None, []) if not line.highlight), sums=True)
    above = [general, top.lines] if len(general) > 2 else [[*general, *top.lines]]
    top.lines = join_sections(*above, body, notes(lines))
    panels = [top] if top.lines or top.title or top.image or not highlights else []
    for highlight, texts in highlights.items():
        paragraphs = [[text] for text in texts]
        panels.append(Panel(join_sections(*paragraphs), _(highlight.title), highlight.colour))
    panels[0].footer = top.footer
    card = Card(panels, pings=list(dict.fromkeys(pings)))
    if (size := card.size) > LARGEST:
        for panel in panels:
            share = Card([panel]).size * (LARGEST - 100 * len(panels)) // size
            panel.lines = truncate_lines(panel.lines, share, _("**Why?** has them all."))
    return card


def _taken_back(campaign: Campaign, entry: Entry, heading: Heading, lines: LinesByCharacter) -> Card:
    texts = [
        f"~~{text.strip()}~~"
        for character, own in lines.items()
        for text in paragraph(character_name(campaign, character) if character else "", own)
        if "\n" not in text and not text.startswith(">")
    ]
    notice = _("**Undone.**")
    return Card([Panel([notice, *truncate_lines(texts, 400)], heading.title, footer=f"#{entry.number}")])
