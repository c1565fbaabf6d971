"""Courage: drained by Spiritual damage, spent and regained. The other ways to recover are here too."""

from msgspec.structs import replace

from rules import limits
from rules.dice.base import Dice
from rules.dice.formula import Formula, parse_formula
from rules.games.worldsaga.events import (
    Calmed,
    CourageRecovered,
    CourageSpent,
    DamageIgnored,
    DamageTaken,
    FearGained,
    FearRemoved,
    Obstacle,
    Reserve,
    TraumaTreated,
)
from rules.games.worldsaga.sheet import ConfrontFear, HeldTrauma, RuleContext, Settings, Sheet, Step
from rules.games.worldsaga.tables import Recovery, Trauma
from rules.refusal import Refusal, Term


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


def obstacle(sheet: Sheet, settings: Settings, action: Recovery) -> Obstacle | None:
    """Say why this action would do nothing for the character."""
    if action == "calm-ally":
        if sheet.state == "losing-control":
            return None
        return "steady" if sheet.state == "steady" else "beyond calm"
    if sheet.state != "steady" and action != "restore":
        return "in danger"
    if action == "comfort-fears":
        return None if sheet.fear else "fearless"
    return None if sheet.courage_left(settings) < sheet.maximum(settings) else "full"


def recover(sheet: Sheet, context: RuleContext, dice: Dice, action: Recovery, amount: Formula | None = None) -> Step:
    """Apply a recovery action that has no obstacle. Without an amount, the house rule gives one."""
    settings, house = context.settings, amount is None
    if action == "calm-ally":
        return Step(replace(sheet, state="steady", latest=None), (Calmed(),))
    if action == "comfort-fears":
        roll = (amount or parse_formula(str(settings.comfort))).roll(dice)
        fear = max(0, sheet.fear - max(0, roll.total))
        return Step(
            replace(sheet, fear=fear, latest=None),
            (FearRemoved(roll=roll, house=house, removed=sheet.fear - fear, fear=fear),),
        )
    roll = (amount or parse_formula(f"1d{settings.recovery_die}")).roll(dice)
    after = add_courage(sheet, settings, max(0, roll.total))
    gained = after.courage - sheet.courage_left(settings)
    return Step(
        after,
        (CourageRecovered(action=action, roll=roll, house=house, gained=gained, courage=reserve(after, settings)),),
    )


def treat(sheet: Sheet, context: RuleContext, dice: Dice, trauma: Trauma, *, failed: bool = False) -> Step:
    """Suppress an active Trauma. Maximum Courage comes back at once, and current Courage by recovery."""
    if HeldTrauma(trauma) not in sheet.traumas:
        raise Refusal("{trauma} is not an active Trauma of theirs. /sheet lists their Traumas.", trauma=Term(trauma))
    if failed:
        return Step(sheet, (TraumaTreated(trauma, suppressed=False),))
    traumas = sheet.replace_trauma(HeldTrauma(trauma), HeldTrauma(trauma, suppressed=True))
    after = replace(sheet, traumas=traumas, courage=sheet.courage_left(context.settings), latest=None)
    return Step(after, (TraumaTreated(trauma, suppressed=True),))
