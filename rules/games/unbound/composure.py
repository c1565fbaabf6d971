"""Composure checks, urges, Courage's suppression and the Mind Save."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.unbound import emotions
from rules.games.unbound.afflictions import trauma
from rules.games.unbound.checks import ComposureCheck, MindSave, SuppressCheck, UrgeCheck, roll_for
from rules.games.unbound.events import D20Rolled, FearSuppressed, MindSaveFailed, UrgeFailed
from rules.games.unbound.sheet import RuleContext, Sheet, Step, clamp
from rules.games.unbound.tables import flight_at


def composure_check(sheet: Sheet, context: RuleContext, dice: Dice, check: ComposureCheck) -> Step:
    roll = roll_for(sheet, context.settings, check).rolled(dice)
    step = Step(sheet, (D20Rolled("composure", roll),))
    if roll.passed:
        return step
    if check.emotion:
        step = step.then(
            emotions.feel(sheet, context, dice, check.emotion, check.steps, harmful=True, against=check.against)
        )
    return step.then(trauma.reset_quiet_days(step.sheet, check.trauma))


def urge_check(sheet: Sheet, context: RuleContext, dice: Dice, check: UrgeCheck) -> Step:
    """Roll against an emotion's urge. A failure forces the behaviour, and costs no Health."""
    roll, level = roll_for(sheet, context.settings, check).rolled(dice), sheet.felt.get(check.emotion, 0)
    checked = D20Rolled("urge", roll, check.emotion)
    if roll.passed:
        return Step(sheet, (checked,))
    if check.emotion == "fear":
        sheet = replace(sheet, fleeing=clamp(max(sheet.fleeing, flight_at(level))))
    return Step(sheet, (checked, UrgeFailed(check.emotion, level)))


def suppress_check(sheet: Sheet, context: RuleContext, dice: Dice, check: SuppressCheck) -> Step:
    roll = roll_for(sheet, context.settings, check).rolled(dice)
    checked = D20Rolled("suppress", roll, check.source)
    if roll.passed:
        return Step(replace(sheet, suppressing=check.source), (checked, FearSuppressed(check.source)))
    return Step(sheet, (checked,))


def mind_save(sheet: Sheet, context: RuleContext, dice: Dice, save: MindSave) -> Step:
    roll = roll_for(sheet, context.settings, save).rolled(dice)
    step = Step(sheet, (D20Rolled("mind-save", roll),))
    if roll.passed:
        return step
    sheet = sheet.with_offer()
    return step.then(Step(sheet, (MindSaveFailed(len(sheet.traumas), sheet.stats.breaking_point, sheet.offers),)))
