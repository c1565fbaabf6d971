"""A system's events in words."""

from collections.abc import Iterator, Sequence

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.markdown import FAIL, PASS, escape, number, signed
from cogs.core.ui.renderer import LOSS_COLOUR, TRAUMA, Highlight, Line
from cogs.games.system.terms import held_name, label, lasting, meaning, outcome_name, text
from rules.games.system import sheet as events
from rules.games.system.definition import Definition
from rules.games.system.play import PASSING
from rules.games.system.sheet import Sum

LOST = Highlight(N_("Lost"), LOSS_COLOUR)


def event_lines(rules: Definition, told: Sequence[events.AnyEvent], name: str) -> Iterator[Line]:
    lost = any(isinstance(event, events.CharacterLost) for event in told)
    for event in told:
        match event:
            case events.Rolled():
                yield _rolled(rules, event, name)
            case events.AmountRolled(parameter=key, amount=amount) if amount.formula != str(amount.total):
                yield Line(arithmetic=f"{label(rules, key)}: {_sum(rules, amount)}")
            case events.Changed():
                yield _changed(rules, event)
            case events.Gained():
                yield _gained(rules, event, name)
            case events.Ended(held=held):
                yield Line(_("{condition} ends", condition=held_name(rules, held)))
            case events.ChoiceOwed(table=key) if not lost:
                yield _choice(rules, key, name)
            case events.ChoiceDropped(table=key):
                yield Line(_("{condition} ends", condition=label(rules, key)))
            case events.CharacterLost():
                yield Line(_("{name} is lost, and leaves play for good.", name=name), highlight=LOST)
            case events.FileReplaced(name=title, command=key):
                replaced = _("The campaign now plays by a new file: {name}, with /{key}.", name=escape(title), key=key)
                yield Line(replaced, sentence=True)


def _rolled(rules: Definition, event: events.Rolled, name: str) -> Line:
    roll, target = event.roll, event.target
    values = {"name": name, "outcome": outcome_name(rules, event.check, event.outcome), "roll": number(roll.total)}
    sums = [_sum(rules, roll)] * (roll.faces != (roll.total,))
    if target is None:
        return Line(_("{name} rolls {roll}", **values), arithmetic="".join(sums), sentence=True)
    if event.certain:
        words = _("{name} {outcome} · {roll}, could not fail", **values)
    elif event.at_most:
        words = _("{name} {outcome} · {roll}, needed {target} or less", target=number(target.total), **values)
    else:
        words = _("{name} {outcome} · {roll}, needed {target} or more", target=number(target.total), **values)
    if _is_arithmetic(target):
        sums.append(_("target: {sum}", sum=_sum(rules, target)))
    return Line(words, mark=PASS if event.outcome in PASSING else FAIL, arithmetic=" · ".join(sums))


def _changed(rules: Definition, event: events.Changed) -> Line:
    track, name = rules.tracks.get(event.key), label(rules, event.key)
    worked = f"{name}: {_sum(rules, event.amount)}" if _is_arithmetic(event.amount) else ""
    values = {"change": signed(event.after - event.before), "track": name, "value": number(event.after)}
    why = text(track.text) if track else ""
    if "(" in event.amount.formula:  # too much like code for the card itself
        why, worked = f"{why} {worked}".strip(), ""
    if track and track.quiet:
        return Line(why=_("{track} now {value}", **values))
    if event.after == event.before:
        return Line(_("{track} stays {value}", **values), why=why)
    if track and track.worst and not event.assigned:
        return Line(_("{change} {track}, {value}/{most}", most=event.maximum, **values), why=why, arithmetic=worked)
    return Line(_("{track} now {value}", **values), why=why, arithmetic=worked)


def _gained(rules: Definition, event: events.Gained, name: str) -> Line:
    held = event.held
    condition, means = held_name(rules, held), meaning(rules, held)
    sums = " · ".join(_sum(rules, roll) for roll in event.rolls if roll.faces)
    if event.major:
        headline = " · ".join(filter(None, [f"{name}: **{condition}**", lasting(rules, held)]))
        return Line(f"{headline}\n{means}".strip(), highlight=_highlight(rules, held.key), arithmetic=sums)
    words = ", ".join(filter(None, [f"**{condition}**", lasting(rules, held)]))
    return Line(words, arithmetic=sums, note=f"**{condition}**: {means}" if means else "")


def _choice(rules: Definition, key: str, name: str) -> Line:
    table = rules.tables.get(key)
    if table and table.major:
        return Line(f"{name}: {text(table.text or table.name)}", highlight=_highlight(rules, key))
    return Line(f"**{label(rules, key)}**", note=text(table.text) if table else "", ping=True)


def _highlight(rules: Definition, key: str) -> Highlight:
    found = rules.affliction(key)
    return Highlight(found.name, TRAUMA.colour) if found else TRAUMA


def _is_arithmetic(worked: Sum) -> bool:
    """Whether a formula has more to show than one number or name."""
    return bool(worked.faces) or not worked.formula.lstrip("-").replace("_", "").isalnum()


def _sum(rules: Definition, worked: Sum) -> str:
    """Write `1d20 + wisdom = 14 (dice 13, Wisdom 1)`."""
    parts = [f"{label(rules, key)} {number(value)}" for key, value in worked.values if value]
    if worked.faces and worked.faces != (worked.total,):
        parts.insert(0, _("dice {faces}", faces=" ".join(map(number, worked.faces))))
    total = f"{escape(worked.formula)} = {number(worked.total)}"
    return f"{total} ({', '.join(parts)})" if parts else total
