"""The four Insanities in words, for cards and sheets."""

from typing import assert_never

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.markdown import bold
from cogs.core.ui.renderer import Highlight, Line
from cogs.games.unbound.afflictions.trauma_text import bullets, quoted, treatment_lines
from cogs.games.unbound.terms import at_level, name_of
from rules.games.unbound import events
from rules.games.unbound.sheet import Settings, Sheet
from rules.games.unbound.tables import INSANITY_DC, Emotion, InsanityTrack
from rules.model.events import Audience

INSANITY = Highlight(N_("Insanity"), 0x6A4C9C)

MEANINGS: dict[InsanityTrack, str] = {
    "corruptive": N_("The veil is thin: things of the Feywild, the Shadow plane or the Void are likelier to find them"),
    "emotional": N_("On waking they must pass DC {dc}, or a mania raises one of two emotions by {points}"),
    "personality": N_("When they face what caused it they must pass DC {dc}, or the other self takes over"),
    "psychosis": N_("Under stress the GM rolls in secret at DC {dc}, and does not say what is real"),
}


def insanity_line(event: events.InsanityEvent, name: str) -> Line:
    match event:
        case events.InsanityChanged():
            return _changed(event, name)
        case events.ManiaChanged(emotion=None):
            return Line(_("{name} is no longer manic.", name=name), sentence=True)
        case events.ManiaChanged(emotion=emotion, points=points, coin=coin):
            text = _(
                "{name} is manic with **{emotion}**, which is {points} higher until an Insanity check ends the mania.",
                name=name,
                emotion=name_of(str(emotion)),
                points=points,
            )
            return Line(text, highlight=INSANITY, arithmetic=_("The coin showed {coin}.", coin=coin) if coin else "")
        case events.PersonalitySwitched(forward=True):
            text = _(
                "{name} loses control to {other}. The higher the Insanity, the more extreme this self is, even in "
                "alignment. After each rest they can roll to regain control, and the GM can end it at any time.",
                name=name,
                other=other_self(event.other_self),
            )
            return Line("\n".join([text, *quoted(event.notes)]), highlight=INSANITY)
        case events.PersonalitySwitched():
            return Line(_("{name} is themselves again.", name=name), sentence=True)
        case events.DelusionChanged(deluded=True):
            text = _(
                "{name} is **deluded**. At a low level they hear things, and at higher levels they also see and feel "
                "them. Describe it all as real until the scene ends.",
                name=name,
            )
            return Line("\n".join([text, *quoted(event.delusion)]), sentence=True)
        case events.DelusionChanged():
            return Line(_("can tell what is real"))
        case events.TruePsychosis(points=points, known=known):
            return Line(_secret_cure(points, known) if points < known else _("still Psychosis {points}", points=points))
        case events.NotesSet(notes=notes):
            return Line("\n".join([_("A note on {name}'s Insanity:", name=name), *quoted(notes)]), sentence=True)
        case events.PsychosisRolled(treatment=True):
            return Line(_("{name} is treated for Psychosis. Only the GM learns how it went.", name=name), sentence=True)
        case events.PsychosisRolled():
            text = _("{name} is tested against Psychosis. Only the GM learns how it went.", name=name)
            return Line(text, sentence=True)
    assert_never(event)


def insanity_lines(sheet: Sheet, settings: Settings, reader: Audience, track: InsanityTrack) -> list[str]:
    """Describe one track for a sheet. Unless the reader is a GM, `sheet` must be the public one."""
    own = sheet.insanity(track)
    level = sheet.corruption if track == "corruptive" else own.points
    cured = sheet.secretly_cured if track == "psychosis" else 0
    if not level and not cured:
        return []
    lines = [_meaning(track, level)] if level else []
    if level > own.points:
        lines.append(_("This includes {points} from their highest other Insanity", points=level - own.points))
    if own.supernatural:
        lines.append(_("Supernatural: only the GM removes it"))
    if cured:
        lines.append(_("For GMs only: {secret}", secret=_secret_cure(level, level + cured)))
    notes = ""
    if own.points and (track != "psychosis" or reader is Audience.GMS):
        lines += _episode(sheet, track)
        lines += [] if own.supernatural else treatment_lines(own.treatment, settings)
        notes = "" if reader is Audience.EVERYONE else own.notes
    return [f"**{at_level(track, level)}**", *quoted(notes), *bullets(lines)]


def _changed(event: events.InsanityChanged, name: str) -> Line:
    if not event.after:
        return Line(_("{name} is free of {insanity}.", name=name, insanity=name_of(event.track)), sentence=True)
    values = {"name": name, "insanity": at_level(event.track, event.after), "before": event.before}
    if event.before in (0, event.after):
        text = _("{name} has **{insanity}**.", **values)
    else:
        text = _("{name} has **{insanity}** (was {before}).", **values)
    lines = [_meaning(event.track, event.after)]
    if event.track == "emotional":
        lines.append(_swings(event.extremes))
    if event.track == "personality" and event.other_self:
        lines.append(_("The other self is {other}", other=bold(event.other_self)))
    if event.supernatural:
        lines.append(_("Supernatural: only the GM removes it"))
    why = _(
        "Their Corruptive Insanity is now {level}: its own points + their highest other Insanity.",
        level=event.corruption,
    )
    highlight = INSANITY if event.after > event.before else None
    return Line("\n".join([text, *bullets(lines)]), why=why, sentence=True, highlight=highlight)


def _episode(sheet: Sheet, track: InsanityTrack) -> list[str]:
    if track == "emotional":
        return [_swings(sheet.extremes)]
    if track == "personality" and sheet.other_self:
        return [_("The other self is {other}", other=bold(sheet.other_self))]
    if track == "psychosis" and sheet.delusion:
        return [_("For GMs only: **deluded**, with {delusion}", delusion=bold(sheet.delusion))]
    if track == "psychosis":
        return [_("For GMs only: **deluded**") if sheet.deluded else _("For GMs only: not deluded")]
    return []


def _meaning(track: InsanityTrack, points: int) -> str:
    return _(MEANINGS[track], dc=INSANITY_DC + points, points=points)


def _swings(extremes: tuple[Emotion, ...]) -> str:
    return _("It swings between {first} and {second}", first=name_of(extremes[0]), second=name_of(extremes[1]))


def other_self(name: str) -> str:
    return bold(name) if name else _("the other self")


def _secret_cure(points: int, known: int) -> str:
    return _(
        "down to **Psychosis {points}**, but players see {known} until you use /unbound insanity set",
        points=points,
        known=known,
    )
