"""How effects run down, and how they follow their source as it comes and goes."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.zamani.events import (
    EarlierHoursEnded,
    EffectEnded,
    EffectExpired,
    EffectResumed,
    HourEnded,
    SceneRecap,
    TimerTicked,
)
from rules.games.zamani.sheet import Encounter, FearRoll, RuleContext, Sheet, Step
from rules.model.events import Event
from rules.parsing.names import named


def update(sheet: Sheet, context: RuleContext, rounds: int = 0) -> Step:
    """Bring each encounter up to date, `rounds` from now. Those with nothing left leave the sheet."""
    later = [_advance(encounter, context, rounds) for encounter in sheet.encounters]
    pairs = list(zip(sheet.encounters, later, strict=True))
    panics_again = any(after.state == "M" and after.near and not before.near for before, after in pairs)
    serial = sheet.panic_serial + panics_again
    events = [event for before, after in pairs for event in _changes(before, after, serial)]
    events += _hours_ended([after for before, after in pairs if before.hour and not after.hour], context)
    sheet = replace(sheet, encounters=_lasting(later), panic_serial=serial)
    return Step(replace(sheet, cornered=sheet.cornered and sheet.panicking), tuple(events))


def elapse(sheet: Sheet, context: RuleContext, rounds: int) -> Step:
    """Let time pass. However long it is, X and a waking from C owe one roll each."""
    step = update(sheet, context, rounds)
    if sheet.shock:
        return step
    encounters = step.sheet.encounters
    owes = tuple(
        FearRoll(e.name, e.fear, again=True, paralysed=e.state == "X") for e in encounters if e.state in ("X", "woken")
    )
    asked = tuple(replace(e, state="spent") if e.state == "woken" else e for e in encounters)
    return step.then(Step(replace(step.sheet, encounters=_lasting(asked)), owes=owes))


def dispel(sheet: Sheet, context: RuleContext, dice: Dice, source: str) -> Step:
    """End a spell that would otherwise follow them out of its scene."""
    ended = named(sheet.encounters, source)
    encounters = tuple(replace(e, spell=0) if e is ended else e for e in sheet.encounters)
    return update(replace(sheet, encounters=encounters), context)


def end_scene(sheet: Sheet, context: RuleContext) -> Step:
    step = update(replace(sheet, encounters=tuple(replace(e, spell=0) for e in sheet.encounters)), context)
    return step.then(Step(step.sheet, (SceneRecap(step.sheet),)))


def _lasting(encounters: Iterable[Encounter]) -> tuple[Encounter, ...]:
    return tuple(e for e in encounters if e.hour or e.spell or e.in_force or e.state == "woken")


def _advance(encounter: Encounter, context: RuleContext, rounds: int) -> Encounter:
    fear, spell, present = encounter.fear, encounter.spell, False
    if source := named(context.sources, encounter.name):
        fear, present = source.detail, source.rounds is None or source.rounds > rounds
        spell = (source.rounds or 0) if fear.kind == "spell" else 0
    near = present or spell > rounds
    state, left = encounter.state, max(0, encounter.rounds - rounds)
    if state in ("H", "C") and not left:
        state = "L" if state == "H" else "woken"
    if state in ("X", "woken") and not near:
        state = "spent"
    return Encounter(encounter.name, fear, state, max(0, encounter.hour - rounds), left, max(0, spell - rounds), near)


def _changes(before: Encounter, after: Encounter, serial: int) -> Iterator[Event]:
    if before.state in ("H", "C"):
        if after.state != before.state:
            yield EffectExpired(before.state, after.near)
        elif after.rounds != before.rounds:
            yield TimerTicked(before.state, after.rounds)
    elif before.in_force and not after.in_force:
        yield EffectEnded(before.state, after.hour)
    elif after.in_force and not before.in_force:
        yield EffectResumed(after.name, after.state, serial)


def _hours_ended(ended: list[Encounter], context: RuleContext) -> Iterator[Event]:
    present = [encounter for encounter in ended if named(context.sources, encounter.name)]
    yield from (HourEnded(encounter.name, encounter.state == "immune") for encounter in present)
    if gone := len(ended) - len(present):
        yield EarlierHoursEnded(gone)
