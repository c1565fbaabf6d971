"""Courage: drained by Spiritual damage, which gives Fear at 0, or spent."""

from msgspec.structs import replace

from rules import limits
from rules.dice.base import Dice
from rules.games.worldsaga.events import Drained, Frightened, Reserve, Spent, Unfeeling
from rules.games.worldsaga.sheet import ConfrontFear, RuleContext, Settings, Sheet, Step
from rules.refusal import Refusal


def reserve(sheet: Sheet, settings: Settings) -> Reserve:
    return Reserve(sheet.courage_left(settings), sheet.maximum(settings))


def shifted(sheet: Sheet, settings: Settings, change: int) -> Sheet:
    """With more or less Courage, kept between 0 and the maximum. That closes the latest test."""
    courage = min(sheet.maximum(settings), max(0, sheet.courage_left(settings) + change))
    return replace(sheet, courage=courage, latest=None)


def damage(sheet: Sheet, context: RuleContext, dice: Dice, amount: int) -> Step:
    if sheet.state == "unconscious":
        return Step(sheet, (Unfeeling(),))
    if amount < 1:
        return Step(sheet, (Drained(0, reserve(sheet, context.settings)),))
    hurt = shifted(sheet, context.settings, -amount)
    drained = Drained(amount, reserve(hurt, context.settings))
    if hurt.courage:
        return Step(hurt, (drained,))
    hurt = replace(hurt, fear=min(limits.NUMBER, sheet.fear + 1))
    return Step(hurt, (drained, Frightened(hurt.fear)), (ConfrontFear(earlier=sheet.fear),))


def pay(sheet: Sheet, settings: Settings, cost: int) -> Sheet:
    if cost > (left := sheet.courage_left(settings)):
        raise Refusal("That takes {} Courage, and they have {}. /worldsaga recover brings Courage back.", cost, left)
    return shifted(sheet, settings, -cost)


def spend(sheet: Sheet, context: RuleContext, dice: Dice, amount: int) -> Step:
    """Unlike damage, this gives no Fear at 0."""
    sheet = pay(sheet, context.settings, amount)
    return Step(sheet, (Spent(amount, reserve(sheet, context.settings)),))
