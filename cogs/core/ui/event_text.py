"""Facts in words: the common events, and the order in which a card tells them."""

from collections import defaultdict
from collections.abc import Iterable

from cogs.core.ui.markdown import bold, counted, escape
from cogs.core.ui.renderer import Line, Renderer
from rules.model import events
from rules.model.campaign import Campaign
from rules.model.journal import Entry, Fact, Viewer
from rules.parsing.durations import spoken
from rules.parsing.names import listed

LinesByCharacter = dict[int | None, list[Line]]
"""The lines about each character, in order. Those under None are about nobody in particular."""


def lines_by_character(campaign: Campaign, renderer: Renderer, told: Iterable[tuple[Entry, Fact]]) -> LinesByCharacter:
    lines: LinesByCharacter = defaultdict(list)
    for entry, fact in told:
        about = lines[fact.character]
        if not isinstance(fact.event, events.CommonEvent):
            about.append(renderer.render_event(fact.event))
        elif type(fact.event) is events.CheckRequested:
            continue  # it is told by the card's heading, and keeps the character's place in the order
        elif line := _about_character(entry, fact, renderer) if fact.character else None:
            about.append(line)
        elif text := _about_campaign(campaign, entry, fact, renderer):
            about.append(Line(text))
    return lines


def paragraph(name: str, lines: Iterable[Line]) -> list[str]:
    """A character's lines. The first, and each roll, names them; the rest hang under it."""
    return [
        f"{line.mark} {bold(name)} {line.text}".lstrip()
        if line.mark or index == 0
        else f"↳ {line.text[:1].upper()}{line.text[1:]}"
        for index, line in enumerate(lines)
    ]


def one_line(name: str, lines: list[Line]) -> str:
    mark = next((line.mark for line in reversed(lines) if line.mark), "")
    return f"{mark} {bold(name)} {'; '.join(line.brief for line in lines if line.brief)}".strip()


def in_full(campaign: Campaign, lines: LinesByCharacter) -> list[str]:
    """A story as running text, with no embeds of its own."""
    about = [text for who, own in lines.items() if who for text in paragraph(campaign.name_of(who), own)]
    return [line.text for line in lines.get(None, [])] + about


def log_lines(campaign: Campaign, renderer: Renderer, entry: Entry, facts: list[Fact], viewer: Viewer) -> list[str]:
    """An entry's lines in the log."""
    checks = [fact.event.check for fact in facts if isinstance(fact.event, events.CheckRequested)]
    lines = ["**Taken back.**"] if entry.undone else []
    if checks:
        asked = dict.fromkeys(f.character for f in facts if f.call and isinstance(f.event, events.CheckRequested))
        names = listed(escape(campaign.name_of(character)) for character in asked if character)
        lines.append(renderer.heading(checks).title + (f", asked of {names}" if names else ""))
    if entry.reason and viewer.sees_reason(entry):
        lines.append(f"*{escape(entry.reason)}*")
    return lines + in_full(campaign, lines_by_character(campaign, renderer, ((entry, fact) for fact in facts)))


def _about_character(entry: Entry, fact: Fact, renderer: Renderer) -> Line | None:
    match fact.event:
        case events.CheckDropped(excused=excused):
            return _short("is excused" if excused else "no longer owes this test")
        case events.CheckMoved():
            return _short("now rolls on a newer card")
        case events.StillOwed(call=call):
            return Line(f"still owes the one on card #{call}.")
        case events.RolledInSecret():
            return _short("rolls in secret")
        case events.ManualDiceUsed() as dice:
            return Line(_manual_dice(dice), "table dice")
        case events.Edited(field=field, before=before, after=after):
            return Line(f"has {escape(field)} changed from {escape(before)} to {bold(after)}.", "edited")
        case events.Created(benched=False):
            return _short("joins the party")
        case events.Created():
            return Line("starts on the bench. A GM brings them in with /party unbench.", "starts on the bench")
        case events.Renamed(before=before, after=after):
            return Line(f"was renamed from {escape(before)} to {escape(after)}.", "renamed")
        case events.Deleted():
            return Line("is deleted. A GM can bring them back with /undo.", "is deleted")
        case events.OwnerChanged(benched=benched):
            return Line(f"now belongs to {_person(entry.subject)}.{_BENCHED * benched}", "changes hands")
        case events.CharacterSelected(benched=benched):
            return Line(f"is now their player's active character.{_BENCHED * benched}", "is active")
        case events.Moved(benched=True):
            return _short("goes to the bench")
        case events.Moved(party=party):
            return _short("joins the party" if party else "joins the group in this channel")
        case events.RangeChanged(name=name, detail=detail, within=within):
            where = "comes within range" if within else "is out of range"
            return Line(f"{where} of {renderer.source(name, detail)}.", where)
    return None


def _about_campaign(campaign: Campaign, entry: Entry, fact: Fact, renderer: Renderer) -> str | None:
    match fact.event:
        case events.RolledFirst(count=count):
            return f"{counted(count, 'test')} still owed, and so rolled first."
        case events.SourceAdded(name=name, detail=detail):
            return f"Now in the scene: {renderer.source(name, detail)}."
        case events.SourceRemoved(name=name, detail=detail):
            return f"Gone from the scene: {renderer.source(name, detail)}."
        case events.HiddenName(name=name):
            return f"Hidden from the players: its name is {bold(name)}."
        case events.TurnBegan(turn=turn):
            return f"Turn {turn} begins."
        case events.TimePassed(rounds=rounds):
            return f"Time passes: {spoken(rounds)}."
        case events.Rested():
            return "A night's rest: 8 hours."
        case events.SceneEnded():
            return "**The scene ends.**"
        case events.SceneMoved():
            return "The party's scene has moved to this channel."
        case events.Paused():
            return "**The scene is paused.** Take a moment. Turns and calls wait until a GM resumes."
        case events.Resumed():
            return "The scene resumes."
        case events.Undone(entry=number, redone=redone):
            return f"Took back entry #{number}." + (f" Entry #{redone} stands again." if redone else "")
        case events.Edited(field=field, before=before, after=after):
            return f"The setting {bold(field)} changed from {escape(before)} to {bold(after)}."
        case events.Renamed(before=before, after=after):
            return f"The campaign {escape(before)} is now called {bold(after)}."
        case events.Erased(characters=count):
            return f"Someone had their data deleted, with {counted(count, 'character')}."
        case events.CampaignCreated(name=name, imported=imported):
            gm = f", with <@{entry.actor}> as its GM" if entry.actor else ""
            how = "goes on here from a file" if imported else "begins here"
            return f"{bold(name)} {how}. It plays {campaign.ruleset.title}{gm}."
        case events.ChannelChanged(added=added):
            return f"{bold(campaign.info.name)} is {'now' if added else 'no longer'} played in this channel."
        case events.GmChanged(added=added, role=role):
            holder = f"Everyone with <@&{role}>" if role else _person(entry.subject)
            return f"{holder} is {'now' if added else 'no longer'} a GM of {bold(campaign.info.name)}."
    return None


_BENCHED = " They are on the bench until a GM uses /party unbench."


def _short(words: str) -> Line:
    return Line(f"{words}.", words)


def _person(person: int | None) -> str:
    return f"<@{person}>" if person else "someone"


def _manual_dice(dice: events.ManualDiceUsed) -> str:
    text = f"used {dice.used} of the dice thrown at the table." if dice.unused else "threw real dice at the table."
    if dice.missing:
        text += f" The bot rolled {dice.missing} more."
    if dice.unused:
        text += f" Unused: {', '.join(map(str, dice.unused))}."
    return text
