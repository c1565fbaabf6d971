"""Dismay tests, and what wears off as turns go by: the dread die and Reactions."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.symbaroum import despair
from rules.games.symbaroum.events import (
    AlreadyOwed,
    AlreadyTested,
    DreadGained,
    DreadReduced,
    ReactionsApply,
    ReactionsEnded,
)
from rules.games.symbaroum.rolls import level_of, roll_fear_test, strongest_test
from rules.games.symbaroum.sheet import ActiveReaction, DismayTest, RuleContext, Sheet, Step
from rules.games.symbaroum.tables import DISMAY, STEP_DOWN, DreadDie
from rules.model.events import Event


def request_test(sheet: Sheet, context: RuleContext, dice: Dice, owed: DismayTest | None = None) -> Step:
    """Ask for this turn's one test, against the strongest aura in range.

    A test that is `owed` already stays on its card for as long as no aura in range is stronger than its own.
    """
    test = strongest_test(context)
    if test is None:
        return Step(sheet)
    if sheet.faced_dismay:
        return Step(sheet, (AlreadyTested(),))
    strongest = [(aura.detail.level, aura.name) for aura in context.sources if aura.detail.level == test.level]
    if owed and (owed.level, owed.creature) in strongest:
        return Step(sheet, (AlreadyOwed(),))
    return Step(sheet, owes=(test,))


def dismay_test(sheet: Sheet, context: RuleContext, dice: Dice, test: DismayTest) -> Step:
    """Roll a Dismay test. A failure gives the level's Despair and dread die."""
    rolled = roll_fear_test(sheet, context, dice, test)
    sheet = replace(sheet, faced_dismay=True)
    if rolled.passed:
        return Step(sheet, (rolled,))
    dismay = DISMAY[level_of(context, test)]
    sheet = replace(sheet, dread=max(sheet.dread, dismay.dread), dread_held=dismay.dread if context.closing else 0)
    step = Step(sheet, (rolled,))
    if dismay.despair:
        step = step.then(despair.gain(sheet, context, dice, dismay.despair))
    if step.sheet.lost:
        return step
    dread = DreadGained(_next_dread(sheet), held=True) if context.closing else DreadGained(sheet.dread)
    return step.then(Step(step.sheet, (dread,)))


def new_turn(sheet: Sheet) -> Step:
    """Step the dread die down, count Reactions down, and allow a new Dismay test."""
    lasting = [active for active in sheet.reactions if active.turns != 1]
    reactions = tuple(replace(active, turns=active.turns - 1) if active.turns else active for active in lasting)
    step = _wear_off(sheet, _next_dread(sheet), reactions)
    in_force = tuple(active.reaction for active in reactions if active.turns)
    return step.then(Step(step.sheet, (ReactionsApply(in_force),))) if in_force else step


def pass_time(sheet: Sheet) -> Step:
    """End the dread die and every Reaction."""
    return _wear_off(sheet, 0, ())


def _next_dread(sheet: Sheet) -> DreadDie:
    return max(STEP_DOWN[sheet.dread], sheet.dread_held)


def _wear_off(sheet: Sheet, dread: DreadDie, reactions: tuple[ActiveReaction, ...]) -> Step:
    after = replace(sheet, dread=dread, dread_held=0, reactions=reactions, faced_dismay=False)
    events: list[Event] = [DreadReduced(dread)] if sheet.dread else []
    if ended := tuple(r.reaction for r in sheet.reactions if not after.has_reaction(r.reaction)):
        events.append(ReactionsEnded(ended))
    return Step(after, tuple(events))
