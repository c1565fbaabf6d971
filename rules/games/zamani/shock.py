"""C!: complete shock, its lasting cost, and the checks that end it."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.zamani.events import Recovery, RecoveryRolled, ShockTookFitness, TimerTicked
from rules.games.zamani.sheet import RecoveryCheck, RuleContext, Settings, Sheet, Step
from rules.parsing.durations import MINUTE


def begin(sheet: Sheet) -> Step:
    """Put a character in shock, at the cost of a point of Fitness and with Nightmares."""
    stats = replace(sheet.stats, fitness=max(1, sheet.stats.fitness - 1))
    shocked = replace(sheet, stats=stats, nightmares=True, shock=MINUTE)
    return Step(shocked, (ShockTookFitness(sheet.stats.fitness, stats.fitness),))


def recovery(sheet: Sheet, settings: Settings, modifier: int = 0) -> Recovery:
    return Recovery(sheet.stats.fitness, modifier, settings.floors[1], settings.recovery)


def roll(sheet: Sheet, context: RuleContext, dice: Dice, check: RecoveryCheck) -> Step:
    needs = recovery(sheet, context.settings, check.modifier)
    if check.result is not None:
        return _apply(sheet, needs, (), check.result)
    face = dice.roll(100, (needs.needed,))
    return _apply(sheet, needs, (face,), face <= needs.needed)


def next_round(sheet: Sheet) -> Step:
    if sheet.shock == 1:
        return Step(replace(sheet, shock=MINUTE), owes=(RecoveryCheck(),))
    return _count_down(sheet, 1)


def jump(sheet: Sheet, context: RuleContext, dice: Dice, rounds: int) -> Step:
    """Let time pass, and roll each minute until a check passes. Some face always does, so any jump is quick."""
    if not 0 < sheet.shock <= rounds:
        return _count_down(sheet, rounds)
    needs, faces = recovery(sheet, context.settings), []
    for _ in range(sheet.shock, rounds + 1, MINUTE):
        faces.append(dice.roll(100, (needs.needed,)))
        if faces[-1] <= needs.needed:
            break
    later = replace(sheet, shock=MINUTE - (rounds - sheet.shock) % MINUTE)
    return _apply(later, needs, tuple(faces), faces[-1] <= needs.needed)


def _count_down(sheet: Sheet, rounds: int) -> Step:
    if not sheet.shock:
        return Step(sheet)
    return Step(replace(sheet, shock=sheet.shock - rounds), (TimerTicked("C!", sheet.shock - rounds),))


def _apply(sheet: Sheet, needs: Recovery, faces: tuple[int, ...], passed: bool) -> Step:
    sheet = replace(sheet, shock=0) if passed else sheet
    return Step(sheet, (RecoveryRolled(needs, faces, passed, sheet.shock),))
