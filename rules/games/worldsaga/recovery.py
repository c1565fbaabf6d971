"""Regaining Courage, losing Fear, calming an ally, and treating a Trauma."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.dice.formula import Formula, parse_formula
from rules.games.worldsaga.courage import add_courage, reserve
from rules.games.worldsaga.events import Calmed, CourageRecovered, FearRemoved, Obstacle, TraumaTreated
from rules.games.worldsaga.sheet import Held, RuleContext, Settings, Sheet, Step
from rules.games.worldsaga.tables import Recovery, Trauma
from rules.refusal import Refusal, Term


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
    if Held(trauma) not in sheet.traumas:
        raise Refusal("{trauma} is not an active Trauma of theirs. /sheet lists their Traumas.", trauma=Term(trauma))
    if failed:
        return Step(sheet, (TraumaTreated(trauma, suppressed=False),))
    traumas = sheet.replace_trauma(Held(trauma), Held(trauma, suppressed=True))
    after = replace(sheet, traumas=traumas, courage=sheet.courage_left(context.settings), latest=None)
    return Step(after, (TraumaTreated(trauma, suppressed=True),))
