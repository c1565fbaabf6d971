"""The d20 test, and what follows from each of its outcomes."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.worldsaga.courage import add_courage, reserve
from rules.games.worldsaga.events import CharacterLost, CourageSurged, D20Rolled, StateChanged, Target, TraumaGained
from rules.games.worldsaga.sheet import (
    AnyCheck,
    BeforeRoll,
    ConfrontFear,
    HeldTrauma,
    LatestRoll,
    LosingControl,
    OrdinaryCheck,
    RuleContext,
    Settings,
    Sheet,
    Step,
    SuppressTrauma,
)
from rules.games.worldsaga.tables import HIGHEST_TARGET, MOST_TRAUMAS, PASSES, STATES, TRAUMAS, Outcome, State, Trauma
from rules.refusal import Refusal, Term


def target(sheet: Sheet, settings: Settings, check: AnyCheck) -> Target:
    frightened = sheet.fear > 0 or (isinstance(check, SuppressTrauma) and check.frightened)
    fear_banes = check.earlier if isinstance(check, ConfrontFear) else int(frightened)
    boons = check.boons - check.banes - fear_banes
    shift = boons * (settings.boon if boons > 0 else abs(settings.bane))
    if isinstance(check, OrdinaryCheck) and check.target is not None:
        return Target(check.target, 0, fear_banes, shift)
    return Target(sheet.stats.resolve, sheet.resolve_lost(settings), fear_banes, shift)


def roll_d20(sheet: Sheet, settings: Settings, dice: Dice, check: AnyCheck) -> D20Rolled:
    """Roll the d20 and judge it, without applying the consequences."""
    aim, face, outcome = target(sheet, settings, check), None, check.result
    if outcome is None:
        face = dice.roll(20, (1, aim.needed - 1, aim.needed, HIGHEST_TARGET))
        outcome = _outcome(face, aim.needed)
    return D20Rolled(check=check, target=aim, face=face, outcome=outcome, serial=(sheet.tests + 1) % 2**40)


def roll(sheet: Sheet, context: RuleContext, dice: Dice, check: AnyCheck) -> Step:
    """Roll a test and apply its consequences. The sheet keeps what a Valiant Action needs to take them back."""
    rolled = roll_d20(sheet, context.settings, dice, check)
    step = _consequences(sheet, context.settings, dice, check, rolled.outcome)
    latest = LatestRoll(
        check=replace(check, result=None),
        face=rolled.face,
        needed=rolled.target.needed,
        outcome=rolled.outcome,
        before=BeforeRoll(sheet.courage, sheet.traumas, sheet.state, sheet.faltered),
    )
    after = replace(step.sheet, tests=rolled.serial, latest=None if step.sheet.lost else latest)
    return Step(after, (rolled, *step.events))


def choose_trauma(sheet: Sheet, context: RuleContext, dice: Dice, old: TraumaGained, *, trauma: Trauma) -> Step:
    """Put another Trauma in place of the last new one. Courage ends up as if that had been rolled."""
    settings = context.settings
    if sheet.traumas[-1:] != (HeldTrauma(old.trauma),):
        raise Refusal(
            "Their Traumas have been treated or edited since {trauma} struck. /worldsaga edit adds and removes any.",
            trauma=Term(old.trauma),
        )
    if trauma is old.trauma:
        return Step(sheet)
    without = replace(sheet, traumas=sheet.traumas[:-1], courage=old.courage_before)
    then = _activate_trauma(without, settings, trauma, (*without.traumas, HeldTrauma(trauma)))
    left_by_old = max(0, old.courage_before - 1) if old.courage else old.courage_before
    change_since = sheet.courage_left(settings) - left_by_old
    after = replace(then.sheet, courage=max(0, min(then.sheet.courage + change_since, then.sheet.maximum(settings))))
    (gained,) = then.events
    assert isinstance(gained, TraumaGained)
    return Step(after, (replace(gained, courage=gained.courage and reserve(after, settings), chosen=True),))


def _outcome(face: int, needed: int) -> Outcome:
    if face > needed:
        return "critical failure" if face == 20 else "failure"
    return "critical success" if 1 < face == needed else "success"


def _consequences(sheet: Sheet, settings: Settings, dice: Dice, check: AnyCheck, outcome: Outcome) -> Step:
    match check, outcome:
        case ConfrontFear(), "critical success":
            face = dice.named("courage").roll(6)
            sheet = add_courage(sheet, settings, face)
            return Step(sheet, (CourageSurged(face, reserve(sheet, settings)),))
        case ConfrontFear(), "failure":
            return _fail_confront(sheet, settings, dice, "losing-control")
        case ConfrontFear(), "critical failure":
            return _fail_confront(sheet, settings, dice, "uncontrolled")
        case LosingControl(), "critical success" if sheet.state == "losing-control":
            return Step(replace(sheet, state="steady"), (StateChanged("steady"),))
        case LosingControl(), "failure":
            return _worsen(sheet, "uncontrolled")
        case LosingControl(), "critical failure":
            return _worsen(sheet, "unconscious")
        case SuppressTrauma(trauma=trauma), _ if outcome not in PASSES and HeldTrauma(trauma, True) in sheet.traumas:
            return _activate_trauma(
                sheet, settings, trauma, sheet.replace_trauma(HeldTrauma(trauma, True), HeldTrauma(trauma))
            )
    return Step(sheet)


def _fail_confront(sheet: Sheet, settings: Settings, dice: Dice, state: State) -> Step:
    if len(sheet.traumas) == MOST_TRAUMAS:
        return Step(replace(sheet, lost=True, state="steady", faltered=False), (CharacterLost(),))
    trauma = dice.named("trauma").pick(TRAUMAS)
    step = _activate_trauma(replace(sheet, faltered=True), settings, trauma, (*sheet.traumas, HeldTrauma(trauma)))
    return step.then(_worsen(step.sheet, state))


def _activate_trauma(sheet: Sheet, settings: Settings, trauma: Trauma, traumas: tuple[HeldTrauma, ...]) -> Step:
    """Apply a new or resurfaced Trauma. Current Courage falls by as much as its maximum."""
    after = replace(sheet, traumas=traumas)
    fall = sheet.maximum(settings) - after.maximum(settings)
    after = replace(after, courage=max(0, sheet.courage_left(settings) - fall))
    resolve = after.resolve_lost(settings) - sheet.resolve_lost(settings)
    courage = reserve(after, settings) if fall else None
    resurfaced = len(traumas) == len(sheet.traumas)
    before = 0 if resurfaced else sheet.courage_left(settings)
    return Step(after, (TraumaGained(trauma, len(traumas), resolve, courage, resurfaced, before),))


def _worsen(sheet: Sheet, state: State) -> Step:
    """Move to a state, unless the present one is as bad or worse."""
    if STATES.index(state) <= STATES.index(sheet.state):
        return Step(sheet)
    return Step(replace(sheet, state=state), (StateChanged(state),))
