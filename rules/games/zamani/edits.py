"""Changing a sheet by hand, with no consequences set off."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.zamani import timers
from rules.games.zamani.sheet import RuleContext, Sheet, Step
from rules.model.edits import amend
from rules.model.events import Edited
from rules.parsing.durations import MINUTE
from rules.parsing.fields import shown
from rules.parsing.names import find


def edit(sheet: Sheet, context: RuleContext, dice: Dice, stats: dict[str, object], others: dict[str, object]) -> Step:
    """`others` may hold `shock`, on or off, and `forget`, a source whose effect and hour are wiped."""
    amended, events = amend(sheet.stats, **stats)
    sheet = replace(sheet, stats=amended)
    if (shock := others.get("shock")) is not None and shock != bool(sheet.shock):
        events += (Edited("shock", shown(not shock), shown(shock)),)
        sheet = replace(sheet, shock=MINUTE if shock else 0)
    if (source := others.get("forget")) is not None:
        met = find(sheet.encounters, str(source), "source on their sheet")
        events += (Edited(f"the effect of {met.name}", met.state, "none"),)
        sheet = sheet.without(met.name)
    return Step(sheet, events).then(timers.settle(sheet, context))


def set_nightmares(sheet: Sheet, context: RuleContext, dice: Dice, nightmares: bool) -> Step:
    return Step(*amend(sheet, nightmares=nightmares))
