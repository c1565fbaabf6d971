"""Courage: drained by Spiritual damage, which gives Fear at 0, or spent."""

from msgspec.structs import replace

from rules import limits
from rules.dice.base import Dice
from rules.games.worldsaga.events import CourageSpent, DamageIgnored, DamageTaken, FearGained, Reserve
from rules.games.worldsaga.sheet import ConfrontFear, RuleContext, Settings, Sheet, Step
from rules.refusal import Refusal


def reserve(sheet: Sheet, settings: Settings) -> Reserve:
    return Reserve(sheet.courage_left(settings), sheet.maximum(settings))


def add_courage(sheet: Sheet, settings: Settings, change: int) -> Sheet:
    """Change Courage, within 0 and the maximum. A Valiant Action can then no longer change the latest test."""
    courage = min(sheet.maximum(settings), max(0, sheet.courage_left(settings) + change))
    return replace(sheet, courage=courage, latest=None)


def damage(sheet: Sheet, context: RuleContext, dice: Dice, amount: int) -> Step:
    """Take Spiritual damage. A hit that leaves no Courage gives a Fear, which must be confronted."""
    if sheet.state == "unconscious":
        return Step(sheet, (DamageIgnored(),))
    if amount < 1:
        return Step(sheet, (DamageTaken(0, reserve(sheet, context.settings)),))
    hurt = add_courage(sheet, context.settings, -amount)
    drained = DamageTaken(amount, reserve(hurt, context.settings))
    if hurt.courage:
        return Step(hurt, (drained,))
    hurt = replace(hurt, fear=min(limits.NUMBER, sheet.fear + 1))
    return Step(hurt, (drained, FearGained(hurt.fear)), (ConfrontFear(earlier=hurt.fear - 1),))


def pay(sheet: Sheet, settings: Settings, cost: int) -> Sheet:
    if cost > (left := sheet.courage_left(settings)):
        raise Refusal(
            "That takes {cost} Courage, and they have {left}. /worldsaga recover brings Courage back.",
            cost=cost,
            left=left,
        )
    return add_courage(sheet, settings, -cost)


def spend(sheet: Sheet, context: RuleContext, dice: Dice, amount: int) -> Step:
    """Spend Courage. Unlike damage, this gives no Fear at 0."""
    sheet = pay(sheet, context.settings, amount)
    return Step(sheet, (CourageSpent(amount, reserve(sheet, context.settings)),))
