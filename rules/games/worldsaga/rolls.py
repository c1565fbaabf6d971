"""The d20 test, and the Valiant Actions that change the latest one."""

from msgspec.structs import asdict, replace

from rules.dice.base import Dice
from rules.games.worldsaga.consequences import follow
from rules.games.worldsaga.courage import pay, reserve
from rules.games.worldsaga.events import Offered, Rolled, Target, ValiantActionUsed
from rules.games.worldsaga.sheet import (
    Before,
    ConfrontFear,
    Latest,
    OrdinaryTest,
    RuleContext,
    SagaTest,
    Settings,
    Sheet,
    Step,
)
from rules.games.worldsaga.tables import PASSES, Outcome
from rules.refusal import Refusal

TOO_LATE = (
    "A Valiant Action changes a test that has just been rolled, before anything else happens to the character, "
    "and there is none. /worldsaga spend pays for any other use of Courage."
)


def target(sheet: Sheet, settings: Settings, test: SagaTest) -> Target:
    fear_banes = test.earlier if isinstance(test, ConfrontFear) else min(1, sheet.fear)
    boons = test.boons - test.banes - fear_banes
    shift = boons * (settings.boon if boons > 0 else abs(settings.bane))
    if isinstance(test, OrdinaryTest) and test.target is not None:
        return Target(test.target, 0, fear_banes, shift)
    return Target(sheet.stats.resolve, sheet.resolve_lost(settings), fear_banes, shift)


def throw(sheet: Sheet, settings: Settings, dice: Dice, test: SagaTest) -> Rolled:
    """The d20 and its outcome, without the consequences."""
    aim, serial = target(sheet, settings, test), (sheet.tests + 1) % 2**40
    if test.result:
        return Rolled(test, aim, None, test.result, serial)
    face = dice.roll(20, (1, aim.needed - 1, aim.needed, 19))
    return Rolled(test, aim, face, _outcome(face, aim.needed), serial)


def roll(sheet: Sheet, context: RuleContext, dice: Dice, test: SagaTest) -> Step:
    rolled = throw(sheet, context.settings, dice, test)
    step = follow(sheet, context.settings, dice, test, rolled.outcome)
    before = Before(sheet.courage, sheet.traumas, sheet.state, sheet.faltered)
    latest = Latest(replace(test, result=None), rolled.face, rolled.target.needed, rolled.outcome, before)
    after = replace(step.sheet, tests=rolled.serial, latest=None if step.sheet.lost else latest)
    offered = None if context.closing else offer(after, context.settings)
    return Step(after, (rolled, *step.events, *([offered] if offered else [])))


def offer(sheet: Sheet, settings: Settings) -> Offered | None:
    """The Valiant Actions that the character can afford, if their latest test failed."""
    latest = sheet.latest
    if latest is None or latest.outcome in PASSES:
        return None
    left = _taken_back(sheet, latest).courage_left(settings)
    costs = [c if c and c <= left else None for c in (_cost_to_pass(latest, settings), settings.reroll_cost)]
    return Offered(*costs) if any(costs) else None


def lower(sheet: Sheet, context: RuleContext, dice: Dice, most: int | None = None) -> Step:
    """Bring the die down to its target, for a plain success. Only the Courage that this takes is spent."""
    latest = _latest(sheet)
    if latest.outcome in PASSES:
        raise Refusal("That test has passed, and a lowered die gives no more than a plain success.")
    cost = _cost_to_pass(latest, context.settings)
    if cost is None:
        why = "A 20 cannot be lowered" if latest.face else "That result came from the book, with no die to lower"
        raise Refusal(why + ". A reroll costs {} Courage.", context.settings.reroll_cost)
    return _dare(sheet, context.settings, latest, cost, most, latest.needed)


def reroll(sheet: Sheet, context: RuleContext, dice: Dice, most: int | None = None) -> Step:
    latest = _latest(sheet)
    if latest.outcome == "critical success":
        raise Refusal("That test was a critical success, which no reroll can better.")
    step = _dare(sheet, context.settings, latest, context.settings.reroll_cost, most, None)
    return step.then(roll(step.sheet, context, dice, latest.test))


def _outcome(face: int, needed: int) -> Outcome:
    if face > needed:
        return "critical failure" if face == 20 else "failure"
    return "critical success" if 1 < face == needed else "success"


def _latest(sheet: Sheet) -> Latest:
    if sheet.latest is None:
        raise Refusal(TOO_LATE)
    return sheet.latest


def _cost_to_pass(latest: Latest, settings: Settings) -> int | None:
    if latest.face is None or not latest.needed < latest.face < 20:
        return None
    return (latest.face - latest.needed) * settings.lower_cost


def _taken_back(sheet: Sheet, latest: Latest) -> Sheet:
    return replace(sheet, **asdict(latest.before))


def _dare(sheet: Sheet, settings: Settings, latest: Latest, cost: int, most: int | None, lowered: int | None) -> Step:
    if most is not None and most < cost:
        raise Refusal("That takes {} Courage, not {}. Leave `courage` out to spend what it takes.", cost, most)
    after = pay(_taken_back(sheet, latest), settings, cost)
    spared = tuple(held.trauma for at, held in enumerate(sheet.traumas) if after.traumas[at : at + 1] != (held,))
    state = None if after.state == sheet.state else after.state
    return Step(
        after, (ValiantActionUsed(cost, reserve(after, settings), latest.test, latest.face, lowered, spared, state),)
    )
