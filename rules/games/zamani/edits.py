"""Changing a sheet by hand, with no consequences set off."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.zamani import timers
from rules.games.zamani.events import EncounterForgotten, NightmaresEdited, ShockEdited
from rules.games.zamani.sheet import RuleContext, Sheet, Step
from rules.model.edits import amend
from rules.parsing.durations import MINUTE
from rules.parsing.names import NO_SOURCE, find


def edit(sheet: Sheet, context: RuleContext, dice: Dice, stats: dict[str, object], others: dict[str, object]) -> Step:
    """Set stats. `others` may hold `shock`, on or off, and `forget`, a source whose effect and hour are wiped."""
    amended, events = amend(sheet.stats, **stats)
    step = Step(replace(sheet, stats=amended), events)
    if (shock := others.get("shock")) is not None and shock != bool(sheet.shock):
        step = step.then(Step(replace(step.sheet, shock=MINUTE if shock else 0), (ShockEdited(bool(shock)),)))
    if (source := others.get("forget")) is not None:
        name = find(sheet.encounters, str(source), NO_SOURCE).name
        step = step.then(Step(step.sheet.without(name), (EncounterForgotten(name),)))
    return step.then(timers.update(step.sheet, context))


def set_nightmares(sheet: Sheet, context: RuleContext, dice: Dice, nightmares: bool) -> Step:
    changed = nightmares != sheet.nightmares
    return Step(replace(sheet, nightmares=nightmares), (NightmaresEdited(nightmares),) if changed else ())
