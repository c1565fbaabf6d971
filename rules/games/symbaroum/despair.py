"""Despair, and what follows a gain: Trauma, then Complete Despair."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.dice.formula import Formula
from rules.dice.result import RollResult
from rules.games.symbaroum import trauma
from rules.games.symbaroum.events import CharacterLost, DespairCleared, DespairGained, DespairRemoved, LeftAtMaximum
from rules.games.symbaroum.rolls import roll_fear_test
from rules.games.symbaroum.sheet import DespairTest, RuleContext, Sheet, Step
from rules.games.symbaroum.tables import Clearable
from rules.model.edits import amend_sheet
from rules.refusal import Refusal

CLEARED: dict[Clearable | None, dict[str, object]] = {
    None: {},
    "conditions": {"conditions": ()},
    "reactions": {"reactions": ()},
    "dread": {"dread": 0},
    "trauma": {"conditions": (), "reactions": (), "traumatised": False},
}
"""The values that `edit` sets in order to clear each thing."""


def despair_test(sheet: Sheet, context: RuleContext, dice: Dice, test: DespairTest) -> Step:
    """Roll a Despair test. A failure gives 1d6 temporary Despair."""
    rolled = roll_fear_test(sheet, context, dice, test)
    step = Step(sheet, (rolled,))
    if rolled.passed:
        return step
    amount = dice.named("despair").roll(6)
    return step.then(gain(sheet, context, dice, amount, rolled=True))


def inflict(sheet: Sheet, context: RuleContext, dice: Dice, amount: Formula, *, permanent: bool = False) -> Step:
    """Roll an amount of Despair, and gain it."""
    roll = amount.roll(dice)
    return gain(sheet, context, dice, max(0, roll.total), permanent=permanent, roll=roll if amount.has_dice else None)


def gain(
    sheet: Sheet,
    context: RuleContext,
    dice: Dice,
    amount: int,
    *,
    permanent: bool = False,
    rolled: bool = False,
    roll: RollResult | None = None,
) -> Step:
    """Add Despair, up to the Maximum. A gain that gets there by itself skips the Trauma table."""
    maximum, threshold = sheet.stats.maximum, sheet.stats.threshold
    kept = max(0, min(amount, maximum - sheet.despair))
    sheet = _add(sheet, kept, permanent=permanent)
    step = Step(sheet, (DespairGained(amount, sheet.despair, maximum, threshold, permanent, rolled, roll),))
    if not amount:
        return step
    if threshold <= sheet.despair < maximum and sheet.can_suffer_trauma(context.settings):
        step = step.then(trauma.strike(sheet, context, dice))
    if step.sheet.despair >= maximum:
        step = step.then(Step(replace(step.sheet, lost=True, final_action=True), (CharacterLost(maximum),)))
    return step


def heal(sheet: Sheet, context: RuleContext, dice: Dice, amount: Formula, *, permanent: bool = False) -> Step:
    """Roll an amount, and take up to that much temporary or permanent Despair away."""
    roll = amount.roll(dice)
    removed = max(0, min(roll.total, sheet.permanent if permanent else sheet.temporary))
    sheet = _add(sheet, -removed, permanent=permanent)
    event = DespairRemoved(removed, sheet.despair, sheet.stats.maximum, permanent, roll if amount.has_dice else None)
    return Step(sheet, (event,))


def end_scene(sheet: Sheet) -> Step:
    """Clear all but permanent Despair, and being lost."""
    cleared = DespairCleared(sheet.temporary, sheet.permanent, sheet.stats.maximum, sheet.lost)
    return Step(Sheet(sheet.stats, permanent=sheet.permanent, lost=sheet.lost), (cleared,))


def edit(
    sheet: Sheet, context: RuleContext, dice: Dice, stats: Mapping[str, object], others: Mapping[str, object] = {}
) -> Step:
    """Set stats and other values, with none of their consequences."""
    edited, edits = amend_sheet(sheet, stats, others)
    maximum = edited.stats.maximum
    if edited.despair > max(maximum, sheet.despair):
        raise Refusal(
            "That makes {total} Despair, and the Maximum is {maximum}.", total=edited.despair, maximum=maximum
        )
    step = Step(replace(edited, final_action=edited.final_action and edited.lost), edits)
    if step.events and edited.at_maximum:
        return step.then(Step(step.sheet, (LeftAtMaximum(edited.despair, maximum),)))
    return step


def _add(sheet: Sheet, amount: int, *, permanent: bool) -> Sheet:
    if permanent:
        return replace(sheet, permanent=sheet.permanent + amount)
    return replace(sheet, temporary=sheet.temporary + amount)
