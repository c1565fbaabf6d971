"""Dismay auras, and what wears off as turns go by: the dread die and Reactions."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.symbaroum.attributes import resist, strongest
from rules.games.symbaroum.despair import gain
from rules.games.symbaroum.events import AlreadyFaced, DreadEased, Dreaded, ReactionsEnded
from rules.games.symbaroum.sheet import DismayTest, Reacting, RuleContext, Sheet, Step
from rules.games.symbaroum.tables import DISMAY, STEP_DOWN, DreadDie
from rules.model.events import Event


def face_auras(sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
    """One test a turn is owed, against the strongest aura in range."""
    test = strongest(context)
    if test is None:
        return Step(sheet)
    return Step(sheet, (AlreadyFaced(),)) if sheet.faced_dismay else Step(sheet, owes=(test,))


def dismay_test(sheet: Sheet, context: RuleContext, dice: Dice, test: DismayTest) -> Step:
    resisted = resist(sheet, context, dice, test)
    sheet = replace(sheet, faced_dismay=True)
    if resisted.passed:
        return Step(sheet, (resisted,))
    dismay = DISMAY[resisted.level or test.level]
    sheet = replace(sheet, dread=max(sheet.dread, dismay.dread), dread_held=dismay.dread if context.closing else 0)
    step = Step(sheet, (resisted,))
    if dismay.despair:
        step = step.then(gain(sheet, context, dice, dismay.despair))
    if step.sheet.lost:
        return step
    dreaded = Dreaded(_next_dread(sheet), held=True) if context.closing else Dreaded(sheet.dread)
    return step.then(Step(step.sheet, (dreaded,)))


def new_turn(sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
    reactions = tuple(r if r.turns is None else replace(r, turns=r.turns - 1) for r in sheet.reactions if r.turns != 1)
    step = _wear_off(sheet, _next_dread(sheet), reactions)
    return step.then(face_auras(step.sheet, context, dice))


def time_passes(sheet: Sheet) -> Step:
    return _wear_off(sheet, 0, ())


def _next_dread(sheet: Sheet) -> DreadDie:
    return max(STEP_DOWN[sheet.dread], sheet.dread_held)


def _wear_off(sheet: Sheet, dread: DreadDie, reactions: tuple[Reacting, ...]) -> Step:
    after = replace(sheet, dread=dread, dread_held=0, reactions=reactions, faced_dismay=False)
    events: list[Event] = [DreadEased(dread)] if sheet.dread else []
    if ended := tuple(r.reaction for r in sheet.reactions if not after.reacts(r.reaction)):
        events.append(ReactionsEnded(ended))
    return Step(after, tuple(events))
