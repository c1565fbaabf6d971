"""Composure checks, urges, Courage's suppression and the Mind Save."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.unbound import emotions, trauma
from rules.games.unbound.checks import ComposureCheck, MindSave, SuppressCheck, UrgeCheck, is_braved, roll_for
from rules.games.unbound.events import Braved, Broke, Checked, Urged
from rules.games.unbound.sheet import RuleContext, Sheet, Step, bounded
from rules.games.unbound.tables import BOON_LEVEL, Emotion, flight_at
from rules.refusal import Refusal


def composure_check(sheet: Sheet, context: RuleContext, dice: Dice, check: ComposureCheck) -> Step:
    if is_braved(sheet, check):
        return Step(sheet, (Braved(check.source, already=True),))
    roll = roll_for(sheet, context.settings, check).thrown(dice)
    step = Step(sheet, (Checked("composure", roll),))
    if roll.passed:
        return step
    if check.emotion:
        step = step.then(
            emotions.feel(sheet, context, dice, check.emotion, check.steps, harmful=True, against=check.against)
        )
    return step.then(trauma.stir(step.sheet, check.trauma))


def urge_check(sheet: Sheet, context: RuleContext, dice: Dice, check: UrgeCheck) -> Step:
    """A failure forces the behaviour, and costs nothing else."""
    roll, level = roll_for(sheet, context.settings, check).thrown(dice), sheet.felt.get(check.emotion, 0)
    checked = Checked("urge", roll, check.emotion)
    if roll.passed:
        return Step(sheet, (checked,))
    if check.emotion == "fear":
        sheet = replace(sheet, fleeing=bounded(max(sheet.fleeing, flight_at(level))))
    return Step(sheet, (checked, Urged(check.emotion, level)))


def suppress_check(sheet: Sheet, context: RuleContext, dice: Dice, check: SuppressCheck) -> Step:
    roll = roll_for(sheet, context.settings, check).thrown(dice)
    checked = Checked("suppress", roll, check.source)
    if roll.passed:
        return Step(replace(sheet, suppressing=check.source), (checked, Braved(check.source)))
    return Step(sheet, (checked,))


def mind_save(sheet: Sheet, context: RuleContext, dice: Dice, save: MindSave) -> Step:
    roll = roll_for(sheet, context.settings, save).thrown(dice)
    broke = () if roll.passed else (Broke(len(sheet.traumas), sheet.stats.breaking_point),)
    return Step(sheet, (Checked("mind-save", roll), *broke))


def require_urge(sheet: Sheet, emotion: Emotion) -> None:
    if emotion not in sheet.felt:
        raise Refusal("They feel no {}, so it has no urge to resist. /sheet shows what they feel.", emotion.title())


def require_courage(sheet: Sheet) -> None:
    courage = sheet.felt.get("courage", 0)
    if courage < BOON_LEVEL:
        raise Refusal(
            "Suppressing a Fear source takes Courage {}, and they have {}. Face it with /unbound check.",
            BOON_LEVEL,
            courage,
        )
    if sheet.suppressing:
        raise Refusal("They already suppress {}. It is one source a scene, until /scene end.", sheet.suppressing)
