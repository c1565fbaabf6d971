"""Trauma and its treatment in words, for cards and sheets."""

from typing import assert_never

from cogs.core.ui.i18n import N_, _, and_list, ngettext
from cogs.core.ui.markdown import FAIL, PASS, bold, escape
from cogs.core.ui.renderer import TRAUMA, Line
from cogs.games.unbound.terms import HOUSE_TERMS, at_level, field_name, name_of, roll_line
from rules.games.unbound import events
from rules.games.unbound.checks import terms_of
from rules.games.unbound.sheet import Settings, Trauma, Treatment
from rules.games.unbound.tables import TraumaType

MEANINGS: dict[TraumaType, str] = {
    "quirk": N_("A **Quirk** is a habit to roleplay, with no penalty."),
    "trigger": N_("A **Trigger** raises an emotion to a level when its situation comes up."),
    "acute": N_("An **Acute** Trauma comes from a single event, and can keep an emotion raised."),
    "chronic": N_("A **Chronic** Trauma is deep and lasting, and can get worse if it isn't treated."),
    "complex": N_("A **Complex** Trauma has grown from other Traumas, which must be cured first."),
}
ATTEMPTS = {
    "remedy": (N_("{name}'s remedy works on {affliction}"), N_("{name}'s remedy fails against {affliction}")),
    "addressing": (N_("{name} makes headway with {affliction}"), N_("{name} makes no headway with {affliction}")),
    "exposure": (N_("{name} faces {affliction} and passes"), N_("{name} faces {affliction} and fails")),
}
"""What a pass and a failure are called."""


def trauma_line(event: events.TraumaEvent, name: str, proposed: Trauma | None) -> Line:
    """Put an event into words. `proposed` is the Trauma that the same card offered, if it did."""
    match event:
        case events.TraumaProposed():
            return _proposal(event, name)
        case events.TraumaAccepted():
            text = _("{name} now carries the Trauma {trauma}.", name=name, trauma=bold(event.name))
            described = [*quoted(proposed.notes), *bullets(effects(proposed))] if proposed else []
            return Line("\n".join([text, *described]) + breaking_point(event), highlight=TRAUMA)
        case events.TraumaDeclined(withdrawn=True):
            text = _("The Trauma {trauma} is no longer offered to {name}.", name=name, trauma=bold(event.name))
            return Line(text, sentence=True)
        case events.TraumaDeclined():
            return Line(_("{name} declines the Trauma {trauma}.", name=name, trauma=bold(event.name)), sentence=True)
        case events.TriggerFired():
            lines = [_("{name} is triggered by {trauma}.", name=name, trauma=bold(event.name)), *quoted(event.notes)]
            note = _("It is extreme, so the GM may offer a further Trauma.") if event.extreme else ""
            return Line("\n".join(lines), sentence=True, note=note)
        case events.TriggerAlreadyFelt():
            text = _("already at {emotion}, and stays there", emotion=at_level(event.emotion, event.level))
            return Line(
                text, why=_("A Trigger never lowers an emotion, and costs no Health if the emotion doesn't rise.")
            )
        case events.TraumaEdited():
            show = escape if event.field == "notes" else name_of
            values = {"trauma": bold(event.name), "field": field_name(event.field), "after": show(event.after)}
            return Line(
                _("{trauma} · {field}: {after}", **values), why=_("It was: {before}", before=show(event.before))
            )
        case events.TraumaTypeChanged(chronic=True):
            return Line(_("{name}'s {trauma} deepens to Chronic.", name=name, trauma=bold(event.name)), sentence=True)
        case events.TraumaTypeChanged():
            text = _("{name}'s {trauma} eases to Acute.", name=name, trauma=bold(event.name))
            return Line(
                text,
                sentence=True,
                why=_("A Chronic Trauma must become Acute before it can be cured. Its treatment now starts over."),
            )
        case events.TraumaRemoved(way="time"):
            return Line(_("With time, {name} is free of {trauma}.", name=name, trauma=bold(event.name)), sentence=True)
        case events.TraumaRemoved():
            return Line(_("{name} is free of {trauma}.", name=name, trauma=bold(event.name)), sentence=True)
    assert_never(event)


def treatment_line(event: events.AnyTreatmentEvent, name: str) -> Line:
    if isinstance(event, events.TreatmentProgressed):
        note = _(HOUSE_TERMS) if event.terms.house else ""
        return Line(_progress(event.terms, event.passed, event.failed), note=note)
    affliction = f"**{name_of(event.track)}**" if event.track else bold(event.name)
    match event:
        case events.TreatmentAttempted(passed=passed):
            outcome = _(ATTEMPTS[event.way][not passed], name=name, affliction=affliction)
            if event.roll:
                return roll_line(outcome, event.roll)
            return Line(_("{outcome} · rolled by the book", outcome=outcome), mark=PASS if passed else FAIL)
        case events.QuietDaysSet(days=0):
            return Line(_("time alone will not heal {affliction}", affliction=affliction))
        case events.QuietDaysSet(days=days, reset=reset):
            text = ngettext(
                "{affliction} heals after {count} quiet day",
                "{affliction} heals after {count} quiet days",
                days,
                affliction=affliction,
            )
            return Line(text, note=_("Failing a related check restarts the count of quiet days.") if reset else "")
        case events.SuppressionChanged(days=0):
            return Line(_("{affliction} returns as the remedy wears off", affliction=affliction))
        case events.SuppressionChanged(days=days):
            return Line(_suppressed(days))
        case events.DcChanged(before=before, after=after):
            text = _("{affliction} is now DC {after} (was {before})", affliction=affliction, before=before, after=after)
            return Line(text, note=_("House rule: how much the DC changes."))
    assert_never(event)


def trauma_lines(trauma: Trauma, settings: Settings, *, notes: bool) -> list[str]:
    """Describe a Trauma in full, with how far its treatment has come."""
    progress = [] if trauma.parts else treatment_lines(trauma.treatment, settings)
    return [_title(trauma), *quoted(trauma.notes if notes else ""), *bullets([*effects(trauma), *progress])]


def trauma_summary(trauma: Trauma, settings: Settings) -> str:
    """Describe a Trauma in one line."""
    treatment, parts = trauma.treatment, [_title(trauma)]
    if trauma.emotion:
        parts.append(at_level(trauma.emotion, trauma.level))
    if treatment.passed:
        parts.append(_progress(terms_of(treatment, settings), treatment.passed, 0))
    if treatment.fades:
        parts.append(_("quiet days {quiet}/{needed}", quiet=treatment.quiet, needed=treatment.fades))
    if treatment.suppressed:
        parts.append(_("suppressed"))
    return " · ".join(parts)


def treatment_lines(treatment: Treatment, settings: Settings) -> list[str]:
    lines = [_terms(terms_of(treatment, settings), treatment.passed, treatment.failed)]
    if treatment.fades:
        lines.append(_("Fades with time: quiet days {quiet}/{needed}", quiet=treatment.quiet, needed=treatment.fades))
    return [*lines, f"**{_suppressed(treatment.suppressed)}**"] if treatment.suppressed else lines


def effects(trauma: Trauma) -> list[str]:
    lines = []
    emotion = at_level(trauma.emotion, trauma.level) if trauma.emotion else ""
    if trauma.resistible:
        lines.append(_("Brings on {emotion}, unless a Composure check passes", emotion=emotion))
    elif trauma.type == "trigger":
        lines.append(_("Brings on {emotion}", emotion=emotion))
    elif emotion:
        lines.append(_("Keeps them at {emotion} or more", emotion=emotion))
    elif trauma.type == "quirk":
        lines.append(_("For roleplay, with no penalty"))
    if trauma.extreme:
        lines.append(_("Extreme: it may bring further Trauma"))
    if trauma.worsens:
        lines.append(_("Worsens with time: untreated days {days}/{limit}", days=trauma.untreated, limit=trauma.worsens))
    if trauma.type == "chronic":
        lines.append(_("Must ease to Acute before it can be cured"))
    if trauma.parts:
        lines.append(_("Cannot be treated until these are gone: {parts}", parts=and_list(map(escape, trauma.parts))))
    return lines


def breaking_point(event: events.MindSaveFailed | events.TraumaAccepted) -> str:
    """Return a further line, with its line break, if the character has Traumas enough for Insanity."""
    if event.traumas < event.breaking_point:
        return ""
    return "\n" + ngettext(
        "With {count} Trauma, they can now develop Insanity.",
        "With {count} Traumas, they can now develop Insanity.",
        event.traumas,
    )


def quoted(notes: str) -> list[str]:
    return [f"*“{escape(notes)}”*"] if notes else []


def bullets(lines: list[str]) -> list[str]:
    return [f"• {line}" for line in lines]


def _proposal(event: events.TraumaProposed, name: str) -> Line:
    trauma, fades = event.trauma, event.trauma.treatment.fades
    described = [*effects(trauma), _terms(event.terms, 0, 0)]
    if fades:
        described.append(ngettext("Fades after {count} quiet day", "Fades after {count} quiet days", fades))
    lines = [_("{name} is offered a Trauma: {trauma}", name=name, trauma=_title(trauma)), *quoted(trauma.notes)]
    note = _("It's the player's choice: press **Accept** or **Decline**.")
    return Line("\n".join(lines + bullets(described)), sentence=True, ping=True, note=note)


def _title(trauma: Trauma) -> str:
    return _("{trauma} ({type})", trauma=bold(trauma.name), type=name_of(trauma.type))


def _terms(terms: events.Terms, passed: int, failed: int) -> str:
    values = {"dc": terms.dc, "progress": _progress(terms, passed, failed)}
    if terms.house:
        return _("Treatment: DC {dc} · {progress} (house rule)", **values)
    return _("Treatment: DC {dc} · {progress}", **values)


def _progress(terms: events.Terms, passed: int, failed: int) -> str:
    parts = [_("passes to cure {passed}/{needed}", passed=passed, needed=terms.passes)]
    if failed:
        parts.append(_("failures to worsen {failed}/{limit}", failed=failed, limit=terms.failures))
    return " · ".join(parts)


def _suppressed(days: int) -> str:
    return ngettext("suppressed for {count} day", "suppressed for {count} days", days)
