"""Despair, and the chain that follows a gain: Trauma, then Complete Despair."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.symbaroum.attributes import resist
from rules.games.symbaroum.events import Despaired, Lost, Recovered, Traumatised
from rules.games.symbaroum.sheet import DespairTest, Reacting, RuleContext, Sheet, Step
from rules.games.symbaroum.tables import CONDITIONS, DISFAVORS, REACTIONS
from rules.model.edits import amend
from rules.refusal import Refusal


def despair_test(sheet: Sheet, context: RuleContext, dice: Dice, test: DespairTest) -> Step:
    resisted = resist(sheet, context, dice, test)
    step = Step(sheet, (resisted,))
    return step if resisted.passed else step.then(gain(sheet, context, dice, dice.roll(6), rolled=True))


def gain(
    sheet: Sheet, context: RuleContext, dice: Dice, amount: int, *, permanent: bool = False, rolled: bool = False
) -> Step:
    """The total stops at the Maximum. A gain that gets there by itself skips the Trauma table."""
    maximum, threshold = sheet.stats.maximum, sheet.stats.threshold
    kept = max(0, min(amount, maximum - sheet.despair))
    if permanent:
        sheet = replace(sheet, permanent=sheet.permanent + kept)
    else:
        sheet = replace(sheet, temporary=sheet.temporary + kept)
    step = Step(sheet, (Despaired(amount, sheet.despair, maximum, threshold, permanent, rolled),))
    if threshold <= sheet.despair < maximum and (context.settings.trauma == "every" or not sheet.traumatised):
        step = step.then(_trauma(sheet, dice))
    if step.sheet.despair >= maximum:
        step = step.then(Step(replace(step.sheet, lost=True), (Lost(maximum),)))
    return step


def recover(sheet: Sheet) -> Step:
    """Only permanent Despair, and being lost, outlast a scene."""
    recap = Recovered(sheet.temporary, sheet.permanent, sheet.stats.maximum, sheet.lost)
    return Step(Sheet(sheet.stats, permanent=sheet.permanent, lost=sheet.lost), (recap,))


def edit(sheet: Sheet, context: RuleContext, dice: Dice, stats: dict[str, object], pools: dict[str, object]) -> Step:
    """Set values, with none of their consequences."""
    new_stats, stat_edits = amend(sheet.stats, **stats)
    edited, pool_edits = amend(replace(sheet, stats=new_stats), **pools)
    if edited.despair > max(new_stats.maximum, sheet.despair):
        raise Refusal("That makes {} Despair, and the Maximum is {}.", edited.despair, new_stats.maximum)
    return Step(edited, stat_edits + pool_edits)


def _trauma(sheet: Sheet, dice: Dice) -> Step:
    reaction, condition = dice.pick(REACTIONS), dice.pick(CONDITIONS)
    reacting = Reacting(reaction, None if reaction in DISFAVORS.values() else 2)
    sheet = replace(
        sheet,
        permanent=sheet.permanent + 1,
        traumatised=True,
        reactions=(*(r for r in sheet.reactions if r.reaction is not reaction), reacting),
        conditions=sheet.conditions if condition in sheet.conditions else (*sheet.conditions, condition),
    )
    stats = sheet.stats
    return Step(sheet, (Traumatised(reaction, condition, sheet.despair, stats.maximum, stats.threshold),))
