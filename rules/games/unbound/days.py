"""What rounds, days, a scene's end and a Long Rest do."""

from msgspec.structs import replace

from rules.games.unbound import emotions, insanity, trauma
from rules.games.unbound.events import Fled, Recapped
from rules.games.unbound.sheet import RuleContext, Sheet, Step
from rules.parsing.durations import DAY


def flee(sheet: Sheet, rounds: int) -> Step:
    left = max(0, sheet.fleeing - rounds)
    return Step(replace(sheet, fleeing=left), (Fled(left),) if sheet.fleeing else ())


def pass_time(sheet: Sheet, context: RuleContext, rounds: int) -> Step:
    days, clock = divmod(sheet.clock + rounds, DAY)
    step = flee(replace(sheet, clock=clock), rounds)
    return step.then(_pass_days(step.sheet, context, days)) if days else step


def end_scene(sheet: Sheet, context: RuleContext) -> Step:
    """A delusion ends without a word, so that the recap is the same with and without one."""
    health = (sheet.health, sheet.stats.full_health) if context.settings.emotional_health else None
    recap = Recapped(tuple(sheet.felt.items()), health, len(sheet.traumas), sheet.mania, sheet.switched)
    return Step(replace(sheet, fleeing=0, suppressing="", deluded=False, delusion=""), (recap,))


def rest(sheet: Sheet, context: RuleContext) -> Step:
    """A Long Rest, and a new day whatever hour it was."""
    step = emotions.long_rest(replace(sheet, clock=0, fleeing=0), context)
    step = step.then(_pass_days(step.sheet, context, 1))
    return step.then(insanity.waking_checks(step.sheet))


def _pass_days(sheet: Sheet, context: RuleContext, days: int) -> Step:
    step = trauma.pass_days(sheet, context.settings, days)
    return step.then(insanity.pass_days(step.sheet, days))
