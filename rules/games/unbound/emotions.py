"""Moving the five tracks, and what that costs in Emotional Health."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.unbound.checks import MindSave
from rules.games.unbound.events import HealthChanged, Held, Shifted
from rules.games.unbound.sheet import RuleContext, Sheet, Step, bounded
from rules.games.unbound.tables import MIND_SAVE_DC, Effect, Emotion, side_of, track_of


def feel(
    sheet: Sheet,
    context: RuleContext,
    dice: Dice,
    emotion: Emotion,
    steps: int,
    *,
    harmful: bool = False,
    against: tuple[Effect, ...] = (),
) -> Step:
    """Move towards an emotion, through 0 if need be. A failed check or a direct attack is harmful."""
    level = sheet.tracks[track_of(emotion)] * side_of(emotion) + steps
    return move_to(sheet, context, emotion, level, harmful=harmful, against=against)


def move_to(
    sheet: Sheet, context: RuleContext, emotion: Emotion, level: int, *, harmful: bool, against: tuple[Effect, ...] = ()
) -> Step:
    track, wanted = track_of(emotion), bounded(level * side_of(emotion))
    step = settle(sheet, replace(sheet, tracks=(*sheet.tracks[:track], wanted, *sheet.tracks[track + 1 :])))
    reached, hold = step.sheet.tracks[track], sheet.hold(track)
    if hold and hold.emotion and reached != wanted:
        step = step.then(Step(step.sheet, (Held(hold.name, hold.emotion, hold.level),)))
    moved = abs(reached - sheet.tracks[track])
    if harmful and moved and context.settings.emotional_health:
        step = step.then(_hurt(step.sheet, moved, against))
    return step


def settle(before: Sheet, after: Sheet) -> Step:
    """Let a changed sheet's holds take effect, and tell of each track that now counts differently."""
    after = replace(after, tracks=tuple(after.held(track, position) for track, position in enumerate(after.tracks)))
    pairs = enumerate(zip(before.positions, after.positions, strict=True))
    return Step(after, tuple(Shifted(track, old, new) for track, (old, new) in pairs if old != new))


def long_rest(sheet: Sheet, context: RuleContext) -> Step:
    healed = min(sheet.stats.recovery, sheet.stats.full_health - sheet.health)
    return _change_health(sheet, healed) if healed and context.settings.emotional_health else Step(sheet)


def _hurt(sheet: Sheet, amount: int, against: tuple[Effect, ...]) -> Step:
    step = _change_health(sheet, -amount)
    if step.sheet.health:
        return step
    save = MindSave(MIND_SAVE_DC + sum(sheet.felt.values()), against=against)
    return step.then(Step(step.sheet, owes=(save,)))


def _change_health(sheet: Sheet, change: int) -> Step:
    full = sheet.stats.full_health
    health = max(0, sheet.health + change)
    return Step(replace(sheet, strain=full - health), (HealthChanged(change, health, full),))
