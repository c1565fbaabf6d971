"""Facts in words: a game's events through its renderer, and those that every game shares."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from cogs.core.ui.i18n import _, and_list, format_duration, ngettext, translate
from cogs.core.ui.layout import LinesByCharacter, character_name, in_full, note_text, struck_through
from cogs.core.ui.markdown import bold, escape
from cogs.core.ui.renderer import Line, Renderer
from rules.dice.base import Die
from rules.model import events
from rules.model.campaign import Campaign, SheetNote
from rules.model.journal import Entry, Fact, Viewer
from rules.model.secrets import HiddenText, mentions
from rules.parsing.durations import MINUTE
from rules.parsing.names import normalize

_TOLD_FIRST = events.Created | events.Moved | events.RangeChanged | events.Edited | events.Outcome


def lines_by_character(campaign: Campaign, renderer: Renderer, told: Iterable[tuple[Entry, Fact]]) -> LinesByCharacter:
    """Render facts, grouped by whom they are about, in the order in which each character first appears."""
    grouped: dict[int | None, list[tuple[Entry, events.Event]]] = defaultdict(list)
    hearers = []
    for entry, fact in told:
        if isinstance(fact.event, events.WhisperSent):
            hearers.append(character_name(campaign, fact.character or 0))
        if not isinstance(fact.event, events.WhisperText):
            grouped[fact.character].append((entry, fact.event))
        elif not entry.undone and (entry, fact.event) not in grouped[None]:  # once, however many it is for
            grouped[None].append((entry, fact.event))
    lines: LinesByCharacter = defaultdict(list)
    for character, pairs in grouped.items():
        name = character_name(campaign, character) if character else ""
        first: list[Line] = []
        last: list[Line] = []
        own = []
        for entry, event in pairs:
            if not isinstance(event, events.CommonEvent):
                own.append(event)
            elif not character:
                first.append(Line(_about_campaign(campaign, renderer, entry, event), sentence=True))
            elif isinstance(event, events.RolledBlind) and not campaign.is_blind(character, entry.number):
                continue
            elif line := _about_character(renderer, entry, event, name):
                if isinstance(event, events.CheckDropped | events.RolledBlind) and line in last:
                    continue
                (first if isinstance(event, _TOLD_FIRST) else last).append(line)
        rendered = renderer.render_events(own, name) if own else ()
        lines[character] = [*first, *rendered, *last]
        if not lines[character] and any(isinstance(event, events.Outcome) for _entry, event in pairs):
            lines[character] = [Line(_("numbers hidden"))]
        if not lines[character]:
            lines[character] = _what_became_of_it(pairs)
    if hearers:
        text = _("The GM whispers to {names}. Other players cannot read it.", names=and_list(hearers))
        lines[None].insert(0, Line(text, sentence=True))
    return lines


def log_lines(campaign: Campaign, renderer: Renderer, entry: Entry, facts: list[Fact], viewer: Viewer) -> list[str]:
    """Return an entry's lines in the log. What no longer counts comes last, struck through."""

    def in_words(some: Iterable[Fact]) -> list[str]:
        return in_full(campaign, lines_by_character(campaign, renderer, ((entry, fact) for fact in some)))

    facts = [fact for fact in facts if not isinstance(fact.event, events.RollReplaced)]
    standing = [fact for fact in facts if not fact.replaced_by]
    lines = [_("**Undone.**")] if entry.undone else []
    if entry.repeats_rolls:
        lead = [fact for fact in standing if isinstance(fact.event, events.RolledFirst | events.DeadlinePassed)]
        earlier = entry.on_earlier_cards(standing)
        lines += in_words(lead)
        for title, on_card in by_earlier_call(renderer, earlier):
            lines += [title, *in_words(on_card)] if title else in_words(on_card)
        standing = [fact for fact in standing if fact.call in (None, entry.number) and fact not in lead]
    if requests := [fact for fact in facts if isinstance(fact.event, events.CheckRequested)]:
        title = renderer.heading([fact.event.check for fact in requests]).title
        names = dict.fromkeys(character_name(campaign, f.character) for f in requests if f.call and f.character)
        lines.append(_("{call}, for {names}", call=title, names=and_list(names)) if names else title)
    if entry.reason and viewer.sees_reason(entry):
        lines.append(f"*{escape(entry.reason)}*")
    lines += in_words(standing)
    for later in sorted({fact.replaced_by for fact in facts if fact.replaced_by}):
        if replaced := in_words(fact for fact in facts if fact.replaced_by == later):
            lines += [_("**No longer counts, since #{entry}:**", entry=later), *struck_through(replaced)]
    return lines


def by_earlier_call(renderer: Renderer, facts: Sequence[Fact]) -> Iterator[tuple[str, list[Fact]]]:
    """Group facts by the call that they belong to, each group with that call's title if something was rolled on it."""
    for call in dict.fromkeys(fact.call for fact in facts):
        on_card = [fact for fact in facts if fact.call == call]
        checks = [fact.event.check for fact in on_card if isinstance(fact.event, events.CheckRolled)]
        title = _("From #{number}, {call}:", number=call, call=renderer.heading(checks).title) if checks else ""
        yield title, on_card


def _what_became_of_it(told: Sequence[tuple[Entry, events.Event]]) -> list[Line]:
    """Say why a card has nothing to tell of a character whose result it once showed."""
    for entry, event in reversed(told):
        match event:
            case events.RollReplaced(cause="taken back"):
                return [Line(_("earlier roll undone in #{entry}", entry=entry.number))]
            case events.RollReplaced(cause="earlier call"):
                return [Line(_("no longer counts, since #{entry}", entry=entry.number))]
    return []


def _about_character(renderer: Renderer, entry: Entry, event: events.Event, name: str) -> Line | None:
    text = ""
    match event:
        case events.CheckDropped(excused=excused):
            return Line(_("excused") if excused else _("no longer has to roll"))
        case events.CheckMoved():
            return Line(_("rolls on a newer card"))
        case events.CheckRolled(dice=dice) if any(die.typed for die in dice):
            return _real_dice(renderer, dice)
        case events.ManualDiceUsed(dice=dice, unused=unused):
            return _real_dice(renderer, dice, unused)
        case events.RollReplaced(cause="corrected", changed=changed):
            note = _("**Corrected** by the GM in #{entry}. The dice were not rolled again.", entry=entry.number)
            return Line(note=note, ping=changed)
        case events.RollTakenBack(call=call):
            text = _("The roll of {name} on #{call} is undone, so they have to roll again.", name=name, call=call)
        case events.RolledBlind():
            return Line(_("rolled blind"), note=_("A GM can read the results under **Why?**."))
        case events.ResultsRevealed():
            note = _("The results are now on the card of that roll, and on /sheet.")
            return Line(_("blind roll revealed"), note=note, ping=True)
        case events.Outcome(key=key, major=major) if key:
            return Line(f"**{renderer.term(key)}**" if major else renderer.term(key), ping=major)
        case events.RolledInSecret():
            return Line(_("rolled in secret"))
        case events.Edited():
            return Line(_edited(renderer, event))
        case events.NoteAdded(name=title, text=text, until_scene_ends=brief):
            note = note_text(SheetNote(title, text, isinstance(event, events.GmNoteAdded), brief))
            return Line(note, note=_("A note is only a reminder: it does not change any roll."))
        case events.NoteRemoved(name=title):
            return Line(_("no longer has {note}", note=bold(title)))
        case events.RangeChanged(name=source, detail=detail, within=within):
            source = renderer.source(source, detail)
            return Line(
                _("in range of {source}", source=source) if within else _("out of range of {source}", source=source)
            )
        case events.WhisperSent():
            return Line(ping=True)
        case events.SkippedAsAway():
            return Line(_("away, so no roll"))
        case events.LeftOwed(blind=True):
            text = _(
                "{name} has a blind roll that the GM has not revealed, and their player has not pressed anything in "
                "this scene. This roll waits until they press **Roll**, or a GM decides in /gm.",
                name=name,
            )
        case events.LeftOwed():
            text = _(
                "This roll could take {name} out of the game, and their player has not pressed anything in this "
                "scene. It waits until they press **Roll**, or a GM decides in /gm.",
                name=name,
            )
        case events.AwayChanged(away=True, owing=True):
            text = _(
                "{name} is away, and will not be asked for new rolls. They still have to make the roll that is "
                "waiting.",
                name=name,
            )
        case events.AwayChanged(away=True):
            text = _("{name} is away, and will not be asked to roll. /away brings them back.", name=name)
        case events.AwayChanged():
            text = _("{name} is back.", name=name)
        case events.StillOwed(call=call):
            text = _("That was a separate roll. {name} still has to roll on #{call}.", name=name, call=call)
        case events.Created(benched=False) | events.Moved(benched=False, party=True):
            text = _("{name} joins the party.", name=name)
        case events.Created():
            text = _("{name} starts on the bench, until a GM uses /party unbench.", name=name)
        case events.Moved(benched=True):
            text = _("{name} goes to the bench.", name=name)
        case events.Moved():
            text = _("{name} joins the group in this channel.", name=name)
        case events.Renamed(before=before, after=after):
            text = _("{before} is now called {after}.", before=bold(before), after=bold(after))
        case events.Deleted():
            text = _("{name} is deleted. A GM can bring them back with /undo.", name=name)
        case events.OwnerChanged(benched=False):
            text = _("{name} now belongs to {player}.", name=name, player=_mention(entry.subject))
        case events.OwnerChanged():
            text = _(
                "{name} now belongs to {player}, and is on the bench until a GM uses /party unbench.",
                name=name,
                player=_mention(entry.subject),
            )
        case events.CharacterSelected(benched=False):
            text = _("{name} is now their player's active character.", name=name)
        case events.CharacterSelected():
            text = _(
                "{name} is now their player's active character, on the bench until a GM uses /party unbench.", name=name
            )
    return Line(text, sentence=True) if text else None


def _about_campaign(campaign: Campaign, renderer: Renderer, entry: Entry, event: events.Event) -> str:
    match event:
        case events.RolledFirst(count=count) if isinstance(entry.facts[-1].event, events.RolledFirst):
            return ngettext("{count} waiting roll was made.", "{count} waiting rolls were made.", count)
        case events.RolledFirst(count=count):
            return ngettext("{count} waiting roll was made first.", "{count} waiting rolls were made first.", count)
        case events.DeadlinePassed(call=call):
            return _("**The deadline of #{call} has passed.**", call=call)
        case events.DeadlineChanged(call=call, seconds=0):
            return _("The call #{call} now has no deadline.", call=call)
        case events.DeadlineChanged(call=call, seconds=seconds):
            duration = format_duration(seconds // 60 * MINUTE)
            return _("The call #{call} has a new deadline: {duration} from now.", call=call, duration=duration)
        case events.SourceAdded(name=name, detail=detail):
            return _("Now in the scene: {source}.", source=renderer.source(name, detail))
        case events.SourceRemoved(name=name, detail=detail):
            return _("Gone from the scene: {source}.", source=renderer.source(name, detail))
        case events.HiddenName(name=name):
            return _("Its name, {name}, is hidden from the players.", name=bold(name))
        case events.ThreatAppeared(name=name):
            return _threat_name(campaign, entry, name)
        case events.SourceRevealed(name=name):
            return _("The hidden threat is revealed: {name}.", name=bold(name))
        case events.ReadAloud(text=text):
            return f"> *{escape(text)}*\n"
        case events.WhisperText(text=text):
            return f"> {escape(text)}"
        case events.TurnBegan(turn=turn):
            return _("Turn {turn} begins.", turn=turn)
        case events.TimePassed(rounds=rounds):
            return _("Time passes: {duration}.", duration=format_duration(rounds))
        case events.Rested(nights=nights):
            return ngettext(
                "**{count} night of rest** ends the scene.", "**{count} nights of rest** end the scene.", nights
            )
        case events.SceneEnded():
            return "" if any(isinstance(f.event, events.Rested) for f in entry.facts) else _("**The scene ends.**")
        case events.SceneMoved():
            return _("The party's scene has moved to this channel.")
        case events.Paused() if entry.number in campaign.pauses.values():
            return _("**The scene is paused.** Take a moment. Turns and rolls wait until a GM resumes.")
        case events.Paused():
            return _("The scene was paused here, and has resumed.")
        case events.Resumed():
            return _("The scene resumes.")
        case events.Undone(entry=number, redone=None):
            return _("Undid #{entry}.", entry=number)
        case events.Undone(entry=number, redone=redone):
            return _("Reversed undo #{entry}, so #{redone} counts again.", entry=number, redone=redone)
        case events.CallCorrected(call=call, changes=changes):
            edits = " · ".join(_edited(renderer, change) for change in changes)
            return _("Corrected #{call}. The new results are on its card.\n{changes}", call=call, changes=edits)
        case events.RecapPosted():
            return _("The recap is posted, and the next one starts here.")
        case events.ThreatPrepared(name=name, options=options):
            stored = _("{name} is in the bestiary. /frighten unleashes it.", name=bold(name))
            return f"{stored}\n{renderer.threat_options(options)}".strip()
        case events.ThreatRemoved(name=name):
            return _("{name} is no longer in the bestiary.", name=bold(name))
    return _about_setup(campaign, entry, event)


def _threat_name(campaign: Campaign, entry: Entry, name: str) -> str:
    """Name the threat that an entry brought in, unless it is hidden from the reader or stands in the card's title."""
    if isinstance(name, HiddenText):
        return ""
    if normalize(name) in campaign.hidden_names:
        return _("Its name, {name}, is hidden from the players.", name=bold(name))
    others = tuple(fact.event for fact in entry.facts if not isinstance(fact.event, events.ThreatAppeared))
    return "" if mentions(others, {normalize(name)}) else f"*{escape(name)}*"


def _about_setup(campaign: Campaign, entry: Entry, event: events.Event) -> str:
    name = bold(campaign.info.name)
    match event:
        case events.Edited(field=field, before=before, after=after):
            return _(
                "The setting `{setting}` is now `{after}`. It was `{before}`.",
                setting=field,
                after=after,
                before=before,
            )
        case events.Renamed(before=before, after=after):
            return _("The campaign {before} is now called {after}.", before=bold(before), after=bold(after))
        case events.Erased(characters=count):
            return ngettext(
                "Someone had their data deleted, with {count} character.",
                "Someone had their data deleted, with {count} characters.",
                count,
            )
        case events.CampaignCreated():
            return _campaign_created(campaign, entry, event)
        case events.ChannelChanged(added=True, forum=True):
            return _("{campaign} is now played in every post of this forum.", campaign=name)
        case events.ChannelChanged(forum=True):
            return _("{campaign} is no longer played in this whole forum.", campaign=name)
        case events.ChannelChanged(added=True):
            return _("{campaign} is now played in this channel.", campaign=name)
        case events.ChannelChanged():
            return _("{campaign} is no longer played in this channel.", campaign=name)
        case events.GmChanged(added=added, role=role):
            holder = f"<@&{role}>" if role else _mention(entry.subject)
            if added:
                return _("{holder} is now a GM of {campaign}.", holder=holder, campaign=name)
            return _("{holder} is no longer a GM of {campaign}.", holder=holder, campaign=name)
    return ""


def _campaign_created(campaign: Campaign, entry: Entry, event: events.CampaignCreated) -> str:
    values = {"campaign": bold(event.name), "game": translate(campaign.ruleset.title), "gm": _mention(entry.actor)}
    if event.imported:
        return _(
            "{campaign} has been imported, and continues here. The game is {game}, and {gm} is the GM.\n"
            "All the characters belong to the GM for now. Use /character give to hand them to their players.",
            **values,
        )
    return _(
        "{campaign} begins here. The game is {game}, and {gm} is the GM.\n"
        "**Players:** make a character with /{key} create, and then use /sheet.\n"
        "**GM:** run the game from /gm.",
        key=campaign.ruleset.key,
        **values,
    )


def _edited(renderer: Renderer, event: events.Edited) -> str:
    words = {"on": _("yes"), "off": _("no"), "none": _("none")}
    before, after = (words.get(value) or renderer.term(value) for value in (event.before, event.after))
    return _("{field}: **{after}** (was {before})", field=renderer.term(event.field), before=before, after=after)


def _real_dice(renderer: Renderer, dice: Sequence[Die], unused: Sequence[int] = ()) -> Line:
    """Mark a roll that was made with real dice, and name any of its dice that the bot rolled."""

    def name(die: Die) -> str:
        return renderer.die_label(die.role, die.sides).name

    def faces(some: Iterable[Die]) -> str:
        return ", ".join(f"{name(die)} = {die.face}" for die in some)

    real, bots = [die for die in dice if die.typed], [die for die in dice if not die.typed]
    text, details = _("real dice"), []
    if real:
        details.append(_("Real dice: {faces}.", faces=faces(real)))
    if bots:
        details.append(_("The bot's dice: {faces}.", faces=faces(bots)))
        names = list(dict.fromkeys(map(name, bots)))
        if not real:
            text = _("rolled by the bot")
        elif len(names) == 1 and names[0] not in map(name, real):
            text = _("real dice, and {die} by the bot", die=names[0])
        else:
            text = ngettext("real dice, and {count} by the bot", "real dice, and {count} by the bot", len(bots))
    if unused:
        text += " · " + _("not needed: {faces}", faces=", ".join(map(str, unused)))
    return Line(text, details=" ".join(details))


def _mention(person: int | None) -> str:
    return f"<@{person}>" if person else _("someone")
