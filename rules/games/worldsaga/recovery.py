"""The way back: the end of the danger, rest, an ally's help, and treatment."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.dice.formula import Formula, parse_formula
from rules.games.worldsaga.courage import reserve, shifted
from rules.games.worldsaga.events import (
    Calmed,
    Comforted,
    CourageRecovered,
    DangerPassed,
    Obstacle,
    Slept,
    Treated,
    Unhelped,
)
from rules.games.worldsaga.sheet import Held, RuleContext, Settings, Sheet, Step, SuppressTrauma
from rules.games.worldsaga.tables import Recovery, Trauma
from rules.parsing.names import listed
from rules.refusal import Refusal


def danger_passes(sheet: Sheet, settings: Settings) -> Step:
    recap = DangerPassed(sheet.state, reserve(sheet, settings), sheet.fear, sheet.traumas, sheet.lost)
    return Step(replace(sheet, state="steady", faltered=False, latest=None), (recap,), _suppress_tests(sheet))


def sleep(sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
    return Step(replace(sheet, fear=0, latest=None), (Slept(sheet.fear, reserve(sheet, context.settings)),))


def obstacle(sheet: Sheet, settings: Settings, action: Recovery) -> Obstacle | None:
    """Why this action would do nothing for the character."""
    if action == "calm-ally":
        return None if sheet.state == "losing-control" else "steady" if sheet.state == "steady" else "beyond calm"
    if sheet.state != "steady":
        return "in danger"
    if action == "comfort-fears":
        return None if sheet.fear else "fearless"
    return None if sheet.courage_left(settings) < sheet.maximum(settings) else "full"


def recover(sheet: Sheet, context: RuleContext, dice: Dice, action: Recovery, amount: Formula | None = None) -> Step:
    settings, house = context.settings, amount is None
    if reason := obstacle(sheet, settings, action):
        return Step(sheet, (Unhelped(reason),))
    if action == "calm-ally":
        return Step(replace(sheet, state="steady", latest=None), (Calmed(),))
    if action == "comfort-fears":
        throw = (amount or parse_formula(str(settings.comfort))).roll(dice)
        fear = max(0, sheet.fear - max(0, throw.total))
        return Step(replace(sheet, fear=fear, latest=None), (Comforted(throw, house, sheet.fear - fear, fear),))
    throw = (amount or parse_formula(f"1d{settings.recovery_die}")).roll(dice)
    after = shifted(sheet, settings, max(0, throw.total))
    gained = after.courage - sheet.courage_left(settings)
    return Step(after, (CourageRecovered(action, throw, house, gained, reserve(after, settings)),))


def treat(sheet: Sheet, context: RuleContext, dice: Dice, trauma: Trauma, *, failed: bool = False) -> Step:
    """The maximum of Courage comes back at once. Current Courage is recovered as usual."""
    if Held(trauma) not in sheet.traumas:
        active = dict.fromkeys(held.trauma for held in sheet.traumas if not held.suppressed)
        cause = "{} is already suppressed." if Held(trauma, True) in sheet.traumas else "They do not have {}."
        advice = f"Choose {listed(active, 'or')}." if active else "They have no active Trauma to treat."
        raise Refusal(f"{cause} {advice}", trauma)
    if failed:
        return Step(sheet, (Treated(trauma, suppressed=False),))
    traumas = sheet.changing(Held(trauma), Held(trauma, suppressed=True))
    after = replace(sheet, traumas=traumas, courage=sheet.courage_left(context.settings), latest=None)
    return Step(after, (Treated(trauma, suppressed=True),))


def _suppress_tests(sheet: Sheet) -> tuple[SuppressTrauma, ...]:
    return tuple(SuppressTrauma(trauma=held.trauma) for held in sheet.traumas if sheet.faltered and held.suppressed)
