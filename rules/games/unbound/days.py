"""What rounds, days, a scene's end and a Long Rest do."""

from msgspec.structs import replace

from rules.games.unbound import emotions
from rules.games.unbound.afflictions import aging, insanity
from rules.games.unbound.events import RoundsFled, SceneRecap
from rules.games.unbound.sheet import RuleContext, Sheet, Step
from rules.games.unbound.tables import INSANITIES
from rules.parsing.durations import DAY


def flee(sheet: Sheet, rounds: int) -> Step:
    if not sheet.fleeing:
        return Step(sheet)
    left = max(0, sheet.fleeing - rounds)
    return Step(replace(sheet, fleeing=left), (RoundsFled(left),))


def pass_time(sheet: Sheet, context: RuleContext, rounds: int) -> Step:
    """Let time pass. A sheet on which nothing flees or counts days is left as it is."""
    step = flee(sheet, rounds)
    if not _counts_days(sheet):
        return step
    days, clock = divmod(sheet.clock + rounds, DAY)
    if days:
        step = step.then(_pass_days(step.sheet, context, days))
    return step.then(Step(replace(step.sheet, clock=clock if _counts_days(step.sheet) else 0)))


def move_clock(sheet: Sheet, rounds: int) -> Sheet:
    return replace(sheet, clock=max(0, min(DAY - 1, sheet.clock + rounds)))


def end_scene(sheet: Sheet, context: RuleContext) -> Step:
    """End flight, suppression and any delusion. The recap is the same with and without a delusion."""
    health = (sheet.health, sheet.stats.full_health) if context.settings.emotional_health else None
    recap = SceneRecap(tuple(sheet.felt.items()), health, len(sheet.traumas), sheet.mania, sheet.switched)
    return Step(replace(sheet, fleeing=0, suppressing="", deluded=False, delusion=""), (recap,))


def rest(sheet: Sheet, context: RuleContext, nights: int) -> Step:
    """Take Long Rests, each of which is a day. Only the last morning asks for waking checks."""
    step = emotions.recover(replace(sheet, clock=0, fleeing=0), context, nights)
    step = step.then(_pass_days(step.sheet, context, nights))
    return step.then(insanity.waking_checks(step.sheet))


def _counts_days(sheet: Sheet) -> bool:
    """Whether a day could change the sheet. Psychosis always counts, since a sheet left alone would hint at a cure."""
    treatments = [trauma.treatment for trauma in sheet.traumas] + [sheet.insanity(t).treatment for t in INSANITIES]
    return (
        bool(sheet.psychosis.points or sheet.secretly_cured)
        or any(trauma.worsens for trauma in sheet.traumas)
        or any(treatment.fades or treatment.suppressed or treatment.addressed for treatment in treatments)
    )


def _pass_days(sheet: Sheet, context: RuleContext, days: int) -> Step:
    step = aging.pass_days(sheet, context.settings, days)
    return step.then(insanity.pass_days(step.sheet, days))
