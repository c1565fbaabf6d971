"""What follows from each outcome of Confront Fear, Losing Control and Suppress Trauma."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.worldsaga.courage import reserve, shifted
from rules.games.worldsaga.events import CharacterLost, Emboldened, StateChanged, Traumatised
from rules.games.worldsaga.sheet import (
    ConfrontFear,
    Held,
    LosingControl,
    SagaTest,
    Settings,
    Sheet,
    Step,
    SuppressTrauma,
)
from rules.games.worldsaga.tables import MOST_TRAUMAS, PASSES, STATES, TRAUMAS, Outcome, State, Trauma


def follow(sheet: Sheet, settings: Settings, dice: Dice, test: SagaTest, outcome: Outcome) -> Step:
    match test, outcome:
        case ConfrontFear(), "critical success":
            face = dice.roll(6)
            sheet = shifted(sheet, settings, face)
            return Step(sheet, (Emboldened(face, reserve(sheet, settings)),))
        case ConfrontFear(), "failure":
            return _falter(sheet, settings, dice, "losing-control")
        case ConfrontFear(), "critical failure":
            return _falter(sheet, settings, dice, "uncontrolled")
        case LosingControl(), "critical success" if sheet.state == "losing-control":
            return Step(replace(sheet, state="steady"), (StateChanged("steady"),))
        case LosingControl(), "failure":
            return _worsen(sheet, "uncontrolled")
        case LosingControl(), "critical failure":
            return _worsen(sheet, "unconscious")
        case SuppressTrauma(trauma=trauma), _ if outcome not in PASSES and Held(trauma, True) in sheet.traumas:
            return _afflict(sheet, settings, trauma, sheet.changing(Held(trauma, True), Held(trauma)))
    return Step(sheet)


def _falter(sheet: Sheet, settings: Settings, dice: Dice, state: State) -> Step:
    if len(sheet.traumas) == MOST_TRAUMAS:
        return Step(replace(sheet, lost=True, state="steady", faltered=False), (CharacterLost(),))
    trauma = dice.pick(TRAUMAS)
    step = _afflict(replace(sheet, faltered=True), settings, trauma, (*sheet.traumas, Held(trauma)))
    return step.then(_worsen(step.sheet, state))


def _afflict(sheet: Sheet, settings: Settings, trauma: Trauma, traumas: tuple[Held, ...]) -> Step:
    """Current Courage falls by as much as its maximum."""
    after = replace(sheet, traumas=traumas)
    fall = sheet.maximum(settings) - after.maximum(settings)
    after = replace(after, courage=max(0, sheet.courage_left(settings) - fall))
    resolve = after.resolve_lost(settings) - sheet.resolve_lost(settings)
    courage = reserve(after, settings) if fall else None
    return Step(after, (Traumatised(trauma, len(traumas), resolve, courage, len(traumas) == len(sheet.traumas)),))


def _worsen(sheet: Sheet, state: State) -> Step:
    """A further failure never leads to a milder state."""
    if STATES.index(state) <= STATES.index(sheet.state):
        return Step(sheet)
    return Step(replace(sheet, state=state), (StateChanged(state),))
