"""A system's events in words."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from cogs.core.ui.i18n import N_, _, and_list, ngettext, translate
from cogs.core.ui.markdown import FAIL, PASS, bold, escape, number, signed
from cogs.core.ui.renderer import LOSS_COLOUR, TRAUMA, Highlight, Line
from cogs.games.system.arithmetic import has_arithmetic, is_plain, write_faces, write_sum
from cogs.games.system.terms import counts_successes, held_name, label, lasting, meaning, outcome_name, text
from rules.games.system import sheet as events
from rules.games.system.definition import Definition, Row
from rules.games.system.play import PASSING
from rules.games.system.sheet import Sum

LOST = Highlight(N_("Lost"), LOSS_COLOUR)
_DIVIDED_BY_ZERO = N_(
    "A formula in this system's file divided by zero, so it counted as 0. To avoid that, a GM can write `a / b` as "
    "`a / max(1, b)`."
)
FEW_ROWS = 4
"""A choice among this many rows, or fewer, is made with a button for each."""


def event_lines(rules: Definition, told: Sequence[events.AnyEvent], name: str) -> Iterator[Line]:
    lost = any(isinstance(event, events.CharacterLost) for event in told)
    for event in told:
        match event:
            case events.Rolled():
                yield _rolled(rules, event, name)
                if counts_successes(event.roll.formula):
                    yield Line(write_faces(rules, event.roll))
            case events.Reacted():
                yield _reacted(rules, event)
            case events.AmountRolled(parameter=key, amount=amount) if amount.formula != str(amount.total):
                yield _with_sum(Line(), rules, amount, label(rules, key))
            case events.Changed():
                yield _changed(rules, event)
            case events.MaximumMoved(key=key, maximum=maximum) if key in rules.tracks and rules.tracks[key].worst:
                words = _("maximum {track} now {sum}", track=label(rules, key), sum=number(maximum.total))
                yield _with_sum(Line(words), rules, maximum, on_card=False)
            case events.EntryChanged():
                yield _entry(rules, event)
            case events.Gained():
                yield _gained(rules, event, name)
            case events.Ended(held=held):
                yield Line(_("{condition} ends", condition=held_name(rules, held)))
            case events.ChoiceOwed(table=key) if not lost and key not in rules.effects:
                yield _choice(rules, key, name)
            case events.ChoiceDropped(table=key) if key not in rules.effects:
                yield Line(_("{condition} ends", condition=label(rules, key)))
            case events.Spread(key=key, reached=reached):
                sentence = _for_those_near(rules, key, name)
                yield Line(sentence if reached else _("Nobody else was near {name}.", name=name), sentence=True)
            case events.DividedByZero():
                yield Line(note=_(_DIVIDED_BY_ZERO))
            case events.CharacterLost():
                yield Line(_("{name} is lost, and leaves play for good.", name=name), highlight=LOST)
            case events.FileReplaced(name=title, command=key):
                replaced = _(
                    "The campaign now uses a new file: {name}, played with /{key}.", name=escape(title), key=key
                )
                yield Line(replaced, sentence=True)
    for event in told:  # last, so that they are not taken for the character's own consequences
        if isinstance(event, events.ChoiceOwed) and event.table in rules.effects and not lost:
            note = _("The GM picks who is near enough to be affected.")
            yield Line(_for_those_near(rules, event.table, name), note=note, sentence=True)


def _rolled(rules: Definition, event: events.Rolled, name: str) -> Line:
    roll, target = event.roll, event.target
    total = number(roll.total)
    is_pool = counts_successes(roll.formula)
    if is_pool:
        total = ngettext("{count} success", "{count} successes", roll.total)
    if event.totals:
        total = _("{roll} (rolled {totals})", roll=total, totals=and_list(map(number, event.totals)))
    values = {"name": name, "outcome": outcome_name(rules, event.check, event.outcome), "roll": total}
    if target is None:
        words = _("{name} rolls {roll}", **values)
    elif event.certain:
        words = _("{name} {outcome} · {roll}, could not fail", **values)
    elif event.impossible:
        words = _("{name} {outcome} · {roll}, could not pass", **values)
    elif is_pool and target.total == 1 and not event.at_most:
        words = _("{name} {outcome} · {roll}", **values)
    elif event.at_most:
        words = _("{name} {outcome} · {roll}, needed {target} or less", target=number(target.total), **values)
    else:
        words = _("{name} {outcome} · {roll}, needed {target} or more", target=number(target.total), **values)
    line = Line(words, mark=PASS if event.outcome in PASSING else FAIL) if target else Line(words, sentence=True)
    if roll.faces != (roll.total,):
        line = _with_sum(line, rules, roll, on_card=not is_pool)
    return _with_sum(line, rules, target, _("Target")) if target else line


def _reacted(rules: Definition, event: events.Reacted) -> Line:
    reaction = rules.reactions.get(event.reaction)
    before = _("Before that: {sum}", sum=write_sum(rules, event.before.roll)) if event.before else ""
    return Line(f"**{label(rules, event.reaction)}**", why=text(reaction.text) if reaction else "", details=before)


def _changed(rules: Definition, event: events.Changed) -> Line:
    track, name = rules.tracks.get(event.key), label(rules, event.key)
    values = {"change": signed(event.after - event.before), "track": name, "value": number(event.after)}
    if event.key in rules.values:
        return _with_sum(Line(), rules, event.amount, name, on_card=bool(event.amount.faces))
    if track and track.quiet:
        return Line(why=_("{track} now {value}", **values) if event.after != event.before else "")
    if event.after == event.before:
        words = _("{track} stays {value}", **values)
    elif track and track.worst and not event.assigned:
        words = _("{change} {track}, {value}/{most}", most=event.maximum, **values)
    else:
        words = _("{track} now {value}", **values)
    return _with_sum(Line(words, why=_explained(name, track.text) if track else ""), rules, event.amount, name)


def _entry(rules: Definition, event: events.EntryChanged) -> Line:
    found, title = rules.lists.get(event.key), label(rules, event.key)
    why = _explained(title, found.text) if found else ""
    if not event.name:
        return Line(details=_("{track} now {value}", track=title, value=number(event.after or 0)), why=why)
    entry = f"{bold(event.name)} ({title})"
    if event.after is None:
        return Line(_("{entry} is gone", entry=entry), why=why)
    if found and not found.has_scores:
        return Line(_("gains {entry}", entry=entry))
    return Line(_("{track} now {value}", track=entry, value=number(event.after)), why=why)


def _explained(name: str, explanation: str) -> str:
    return f"{name}: {text(explanation)}" if explanation else ""


def _gained(rules: Definition, event: events.Gained, name: str) -> Line:
    held = event.held
    condition, means = held_name(rules, held), meaning(rules, held)
    purposes = [label(rules, held.key)] * len(event.rolls)
    if held.rounds is not None and purposes:
        purposes[-1] = _("How long")
    rolls = zip(purposes, event.rolls, strict=True)
    sums = " · ".join(f"{purpose}: {write_sum(rules, roll)}" for purpose, roll in rolls if roll.faces)
    if event.major:
        headline = " · ".join(filter(None, [f"{name}: **{condition}**", lasting(rules, held)]))
        return Line(f"{headline}\n{means}".strip(), highlight=_highlight(rules, held.key), arithmetic=sums)
    words = ", ".join(filter(None, [f"**{condition}**", lasting(rules, held)]))
    return Line(words, arithmetic=sums, note=f"**{condition}**: {means}" if means else "")


def _for_those_near(rules: Definition, key: str, name: str) -> str:
    return _("For those near {name}: {effect}", name=name, effect=label(rules, key))


def _choice(rules: Definition, key: str, name: str) -> Line:
    found = rules.tables.get(key) or rules.lists.get(key)
    to_choose = _("{table}: to be chosen", table=f"**{label(rules, key)}**")
    if found is None or not getattr(found, "major", False):
        return Line(to_choose, note=text(found.text) if found else "", ping=True)
    words = f"{name}: {text(found.text or found.name)}"
    if rules.tables[key].chooser == "gm":
        words += " " + _("The GM chooses which.")
    else:
        words += " " + _("You choose which.")
    rows = rules.tables[key].rows
    meanings = row_lines(rows) if len(rows) <= FEW_ROWS else []
    return Line(words, why="\n".join(meanings), details=to_choose, highlight=_highlight(rules, key))


def row_lines(rows: Iterable[Row]) -> list[str]:
    return [" · ".join(filter(None, [bold(translate(row.name)), text(row.text)])) for row in rows]


def _highlight(rules: Definition, key: str) -> Highlight:
    found = rules.affliction(key)
    return Highlight(found.name, TRAUMA.colour) if found else TRAUMA


def _with_sum(line: Line, rules: Definition, worked: Sum, name: str = "", *, on_card: bool = True) -> Line:
    """Add a formula's arithmetic to a line: for the card if it is plain, and otherwise for **Why?** alone."""
    if not has_arithmetic(worked):
        return line
    written = f"{name}: {write_sum(rules, worked)}" if name else write_sum(rules, worked)
    if on_card and is_plain(worked):
        return replace(line, arithmetic=f"{line.arithmetic} · {written}".removeprefix(" · "))
    return replace(line, details=f"{line.details} · {written}".removeprefix(" · "))
