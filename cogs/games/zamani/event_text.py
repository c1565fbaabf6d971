"""Zamani's events in words. The fear rolls the die, but every line is told from the character's side."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from msgspec.structs import replace

from cogs.core.ui.i18n import N_, _, format_duration, ngettext
from cogs.core.ui.markdown import FAIL, PASS, escape, number, signed
from cogs.core.ui.renderer import LOSS_COLOUR, TRAUMA, Highlight, Line
from cogs.games.zamani import sheet_text
from cogs.games.zamani.terms import LEVELS, MEANINGS, RULES, TRAITS, trait_effect, trait_name
from rules import limits
from rules.games.zamani import events

PHOBIA = Highlight(TRAITS["phobia"], TRAUMA.colour)
SHOCK = Highlight(N_("Complete shock"), LOSS_COLOUR)
MOST_FACES = 12

_OUTCOMES = {
    "resisted": N_("{name} resists"),
    "L": N_("{name} is shaken"),
    "M": N_("{name} panics"),
    "H": N_("{name} is hysterical"),
    "X": N_("{name} is paralysed"),
    "C": N_("{name} faints"),
    "C!": N_("{name} is in shock"),
}
_ENDINGS = {"L": N_("no longer shaken"), "M": N_("no longer panicking"), "X": N_("no longer paralysed")}
_CAUSES = {**TRAITS, "fear": N_("another fear"), "modifier": N_("modifier")}


def event_lines(told: Sequence[events.ZamaniEvent], name: str) -> Iterator[Line]:
    """Put one character's events into words, in order."""
    for index, event in enumerate(told):
        if isinstance(event, events.EffectStarted):
            yield _effect(event, name, after_roll=index > 0 and isinstance(told[index - 1], events.FearRolled))
        elif isinstance(event, events.FearRolled):
            yield from _fear_roll(event, name)
        elif isinstance(event, events.RecoveryRolled):
            yield from _recovery_roll(event, name)
        elif isinstance(event, events.SceneRecap):
            if index == len(told) - 1:  # in a rest, time passes after the scene's end and outdates it
                yield from map(Line, sheet_text.recap(event.sheet))
        elif isinstance(event, events.TraitEvent):
            yield _trait_line(event, name)
        elif isinstance(event, events.EarlierHoursEnded) and index and isinstance(told[index - 1], events.HourEnded):
            yield replace(_time_line(event), text="")  # the source that is present stands for them all
        elif _wakes(event) and any(map(_wakes, told[index + 1 :])):
            continue  # of several faints, they wake from the last
        elif isinstance(event, events.TimeEvent):
            yield _time_line(event)
        elif isinstance(event, events.EditEvent):
            yield Line(_edit_text(event))
        else:
            yield _fear_line(event, name)


def _wakes(event: events.ZamaniEvent) -> bool:
    return isinstance(event, events.EffectExpired) and event.state != "H"


def _effect(event: events.EffectStarted, name: str, *, after_roll: bool) -> Line:
    """Put a level of fear into words. After an open roll, whose line names the level, give only its meaning."""
    meaning, rule = _(MEANINGS[event.level]), _(RULES[event.level])
    if after_roll:
        return Line(why=rule, note=meaning)
    return Line(_(_OUTCOMES[event.level], name=name), why=rule, note=meaning, sentence=True, ping=True)


def _fear_line(event: events.FearEvent, name: str) -> Line:
    match event:
        case events.ImmunityGained():
            return Line(note=_("Whoever resists is immune to it for an hour."))
        case events.RollSkipped(why="shock"):
            return Line(
                _("is in shock and doesn't roll"), why=_("A character in shock can't be frightened any further.")
            )
        case events.RollSkipped(why="immune", rounds=rounds):
            text = _("{name} is immune for {duration} more", name=name, duration=format_duration(rounds))
            return Line(text, why=_("Whoever resists a source is immune to it for an hour."), mark=PASS)
        case events.RollSkipped(rounds=rounds):
            text = _("has already faced it, and doesn't roll again for {duration}", duration=format_duration(rounds))
            return Line(
                text, why=_("Once a source has frightened someone, they don't roll against it again for an hour.")
            )
        case events.ShockTookFitness():
            return Line(_shock_text(event, name), highlight=SHOCK)
        case events.CorneredChanged(cornered=True):
            return Line(_("{name} is cornered: −4 on every skill roll and defence.", name=name), sentence=True)
        case events.CorneredChanged():
            return Line(_("{name} has a way out, and must flee. The −4 ends.", name=name), sentence=True)
        case events.Calmed():
            why = _(
                "A GM ended every effect of fear on them. They keep their traits, and a source that they have faced "
                "still can't frighten them until its hour is over."
            )
            return Line(_("{name} is calm again.", name=name), why=why, sentence=True)
        case events.RolledOnBench():
            return Line(
                note=_(
                    "They are on the bench, so the source doesn't stay near them. A GM can bring them back with "
                    "/party unbench."
                )
            )
    assert_never(event)


def _fear_roll(event: events.FearRolled, name: str) -> list[Line]:
    defence, face = event.defence, event.face
    outcome, mark = _(_OUTCOMES[event.result], name=name), PASS if event.result == "resisted" else FAIL
    if face is None:
        return [Line(outcome, mark=mark), Line(_("rolled by the book"))]
    if defence.least_to_resist > 100:
        die = _("{face}, too strong to resist", face=face)
    else:
        die = _("{face}, needed {least} or more", face=face, least=defence.least_to_resist)
    arithmetic = _(
        "Target {base} + {step} × (strength {strength} − Spirit {spirit}) = {target}. Margin {margin}.",
        base=defence.base,
        step=defence.step,
        strength=defence.strength,
        spirit=number(defence.total),
        target=number(defence.target),
        margin=number(defence.target - face),
    )
    if defence.changes:
        changes = ", ".join(f"{signed(change)} {_(_CAUSES[cause])}" for cause, change in defence.changes)
        arithmetic = " ".join([_("Spirit {spirit}, {changes}.", spirit=defence.spirit, changes=changes), arithmetic])
    why = "" if event.result == "resisted" else _("The book calls this level of fear {level}.", level=event.result)
    return [Line(outcome, mark=mark), Line(die, why=why, arithmetic=arithmetic)]


def _recovery_roll(event: events.RecoveryRolled, name: str) -> list[Line]:
    needs, mark = event.recovery, PASS if event.passed else FAIL
    outcome = _("{name} recovers from shock", name=name) if event.passed else _("{name} stays in shock", name=name)
    following = "" if event.passed else _(MEANINGS["C!"])
    if not event.faces:
        return [Line(outcome, mark=mark, note=following), Line(_("rolled by the book"))]
    die = ngettext(
        "{face}, needed {most} or less",
        "{face} on the last of {count} checks, needed {most} or less",
        len(event.faces),
        face=event.faces[-1],
        most=needs.needed,
    )
    arithmetic = _(
        "Fitness {fitness} × 5 − {margin} = {earned}, and {sure} or less always passes (house rule).",
        fitness=f"({needs.fitness} {signed(needs.modifier)})" if needs.modifier else needs.fitness,
        margin=needs.margin,
        earned=number(needs.earned),
        sure=needs.sure,
    )
    faces = ", ".join(map(str, event.faces[-MOST_FACES:]))
    if len(event.faces) > MOST_FACES:
        faces = f"…, {faces}"
    why = _("One check a minute: {faces}.", faces=faces) if event.faces[1:] else ""
    return [Line(outcome, mark=mark, note=following), Line(die, why=why, arithmetic=arithmetic)]


def _shock_text(event: events.ShockTookFitness, name: str) -> str:
    if event.after == event.before:
        return _(
            "{name} stands staring, unaware of everything and remembering nothing. "
            "Their Fitness cannot fall below 1. From now on they have **Nightmares**.",
            name=name,
        )
    return _(
        "{name} stands staring, unaware of everything and remembering nothing. Their Fitness falls from {before} "
        "to {after} for good, which also lowers the wounds they can take. From now on they have **Nightmares**.",
        name=name,
        before=event.before,
        after=event.after,
    )


def _trait_line(event: events.TraitEvent, name: str) -> Line:
    trait = event.trait
    match event:
        case events.TraitGained(by_hand=True, change=change):
            text = _("{name} gains {trait}.", name=name, trait=trait_effect(trait, change))
            note = _("It applies to any source with those words in its name or likeness, singular or plural.")
            return Line(text, sentence=True, note=note if trait.like else "")
        case events.TraitGained(change=change) if trait.kind == "phobia":
            text = _(
                "{name} gains a lasting {trait}. From now on they dread anything like it, "
                "and face it at {change} Spirit (house rule).",
                name=name,
                trait=trait_name(trait),
                change=signed(change),
            )
            return Line(text, highlight=PHOBIA)
        case events.TraitGained(change=change):
            note = _("Hardened: {change} Spirit against similar things from now on.", change=signed(change))
            return Line(_("now Hardened ({likeness})", likeness=escape(trait.like)), note=note)
        case events.TraitBlocked(held=None):
            text = _("no room for {trait}", trait=trait_name(trait))
            return Line(text, why=_("A sheet holds {limit} traits.", limit=limits.TRAITS))
        case events.TraitBlocked():
            why = _(
                "Nobody can be both Hardened to a thing and have a Phobia of it. They keep the trait that they got "
                "first."
            )
            return Line(_("doesn't gain {trait}", trait=_(TRAITS[trait.kind])), why=why)
        case events.TraitRemoved():
            return Line(_("{name} no longer has {trait}.", name=name, trait=trait_name(trait)), sentence=True)
    assert_never(event)


def _time_line(event: events.TimeEvent) -> Line:
    match event:
        case events.EffectExpired(state="H", near=True):
            return Line(_("can act again, but is shaken"), why=_(RULES["L"]), note=_(MEANINGS["L"]))
        case events.EffectExpired(state="H"):
            return Line(_("no longer hysterical"))
        case events.EffectExpired(near=near):
            return Line(_("wakes, still near the source of fear") if near else _("wakes"))
        case events.EffectEnded(state=state, hour=hour):
            resumes = _(
                "The fear comes back if they meet the source again within {duration}.", duration=format_duration(hour)
            )
            return Line(_(_ENDINGS[state]), why=resumes if hour and state != "X" else "")
        case events.EffectResumed(source=source, state=state):
            why = _("They met {source} again within an hour, so the fear comes back.", source=escape(source))
            return Line(_("{level} again", level=_(LEVELS[state])), why=why, note=_(MEANINGS[state]))
        case events.HourEnded(source=source, immune=True):
            return Line(_("no longer immune to {source}", source=escape(source)))
        case events.HourEnded(source=source):
            return Line(_("can be frightened by {source} again", source=escape(source)))
        case events.EarlierHoursEnded(count=count):
            why = ngettext(
                "An hour has passed since they faced {count} source of fear.",
                "An hour has passed since they faced {count} sources of fear.",
                count,
            )
            return Line(_("can be frightened again by what they faced an hour ago"), why=why)
        case events.TimerTicked(level=level, rounds=rounds):
            return Line(sheet_text.countdown(level, rounds))
    assert_never(event)


def _edit_text(event: events.EditEvent) -> str:
    match event:
        case events.ShockEdited(shock=shock):
            return _("now in shock") if shock else _("no longer in shock")
        case events.NightmaresEdited(nightmares=nightmares):
            return _("now has **Nightmares**") if nightmares else _("no longer has **Nightmares**")
        case events.EncounterForgotten(source=source):
            return _("free of {source}, as if they had never met", source=escape(source))
    assert_never(event)
