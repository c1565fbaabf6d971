"""Valiant Actions: spending Courage to change the latest test."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import asdict, replace

from rules.dice.base import Dice
from rules.games.worldsaga import events, rolls
from rules.games.worldsaga.courage import pay, reserve
from rules.games.worldsaga.sheet import LatestRoll, RuleContext, Settings, Sheet, Step
from rules.games.worldsaga.tables import PASSES, ValiantAction
from rules.model.events import CheckRolled, Event, ManualDiceUsed
from rules.refusal import N_, Refusal

NO_TEST_TO_CHANGE = N_(
    "There is no test for you to change. A Valiant Action must follow its roll, before anything else happens to the "
    "character. /worldsaga spend pays for any other use of Courage."
)

_PART_OF_A_RESULT = (
    CheckRolled,
    ManualDiceUsed,
    events.D20Rolled,
    events.CourageSurged,
    events.TraumaGained,
    events.StateChanged,
    events.ValiantActionOffered,
)


def affordable(sheet: Sheet, settings: Settings) -> dict[ValiantAction, int]:
    """Return the cost of each Valiant Action that the character can pay for, if their latest test failed."""
    latest = sheet.latest
    if latest is None or latest.outcome in PASSES:
        return {}
    left = _before_roll(sheet, latest).courage_left(settings)
    costs: dict[ValiantAction, int | None] = {"lower": _cost_to_pass(latest, settings), "reroll": settings.reroll_cost}
    return {action: cost for action, cost in costs.items() if cost and cost <= left}


def lower(sheet: Sheet, context: RuleContext, dice: Dice, most: int | None = None) -> Step:
    """Bring the die down to its target, for a plain success. Only the Courage that this takes is spent."""
    latest = _latest(sheet)
    if latest.outcome in PASSES:
        raise Refusal("That test has already passed, and lowering the die can't make it a critical success.")
    cost = _cost_to_pass(latest, context.settings)
    if cost is None:
        problem = (
            N_("A 20 cannot be lowered. A reroll costs {cost} Courage.")
            if latest.face
            else N_("That result came from the book, with no die to lower. A reroll costs {cost} Courage.")
        )
        raise Refusal(problem, cost=context.settings.reroll_cost)
    return _take_back(sheet, context.settings, latest, cost, most, latest.needed)


def give_up(sheet: Sheet, context: RuleContext, dice: Dice, most: int | None = None) -> Step:
    """Pay for a reroll, and take the latest test's result back."""
    latest = _latest(sheet)
    if latest.outcome == "critical success":
        raise Refusal("That test was a critical success, so a reroll can't improve it.")
    return _take_back(sheet, context.settings, latest, context.settings.reroll_cost, most, None)


def reroll(sheet: Sheet, context: RuleContext, dice: Dice, most: int | None = None) -> Step:
    """Roll the latest test again. The new result stands, even if it is worse."""
    step = give_up(sheet, context, dice, most)
    return step.then(rolls.roll(step.sheet, context, dice, _latest(sheet).check))


def replaced_events(earlier: Sequence[Event], event: Event) -> list[Event]:
    """A Valiant Action replaces the latest roll with all that it brought, and a GM's choice the latest new Trauma."""
    if isinstance(event, events.TraumaGained) and event.chosen:
        return [old for old in earlier if events.is_new_trauma(old)][-1:]
    if not isinstance(event, events.ValiantActionUsed):
        return []
    results = [place for place, old in enumerate(earlier) if isinstance(old, events.D20Rolled)]
    if not results:
        return []
    start = results[-1]
    if start and isinstance(earlier[start - 1], CheckRolled):
        start -= 1
    return [old for old in earlier[start:] if isinstance(old, _PART_OF_A_RESULT)]


def _latest(sheet: Sheet) -> LatestRoll:
    if sheet.latest is None:
        raise Refusal(NO_TEST_TO_CHANGE)
    return sheet.latest


def _cost_to_pass(latest: LatestRoll, settings: Settings) -> int | None:
    if latest.face is None or not latest.needed < latest.face < 20:
        return None
    return (latest.face - latest.needed) * settings.lower_cost


def _before_roll(sheet: Sheet, latest: LatestRoll) -> Sheet:
    return replace(sheet, **asdict(latest.before))


def _take_back(
    sheet: Sheet, settings: Settings, latest: LatestRoll, cost: int, most: int | None, lowered: int | None
) -> Step:
    """Undo the latest test's consequences, and pay for that."""
    if most is not None and most < cost:
        raise Refusal(
            "That takes {cost} Courage, not {most}. Leave `courage` empty to pay the full cost.", cost=cost, most=most
        )
    after = pay(_before_roll(sheet, latest), settings, cost)
    spared = [old.trauma for old, new in zip_longest(sheet.traumas, after.traumas) if old and old != new]
    used = events.ValiantActionUsed(
        cost=cost,
        courage=reserve(after, settings),
        check=latest.check,
        face=latest.face,
        lowered=lowered,
        spared=tuple(spared),
        state=None if after.state == sheet.state else after.state,
    )
    return Step(after, (used,))
