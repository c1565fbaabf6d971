"""Moving the five tracks, and what that costs in Emotional Health."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.dice.formula import Formula
from rules.games.unbound.checks import MindSave
from rules.games.unbound.events import EmotionHeld, EmotionMoved, HealthChanged, HealthRolled
from rules.games.unbound.sheet import RuleContext, Sheet, Step, clamp, held
from rules.games.unbound.tables import MIND_SAVE_DC, Effect, Emotion, side_of, track_of, usual_effects
from rules.refusal import Refusal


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
    return move_to(sheet, context, emotion, level, harmful=harmful, against=against or usual_effects(emotion))


def move_to(
    sheet: Sheet, context: RuleContext, emotion: Emotion, level: int, *, harmful: bool, against: tuple[Effect, ...] = ()
) -> Step:
    """Set an emotion's level, as far as holds allow. A harmful move costs Health for each step."""
    track, wanted = track_of(emotion), clamp(level * side_of(emotion))
    step = apply_holds(sheet, replace(sheet, tracks=(*sheet.tracks[:track], wanted, *sheet.tracks[track + 1 :])))
    reached, hold = step.sheet.tracks[track], sheet.holds.get(track)
    if hold and hold.emotion and reached != wanted:
        step = step.then(Step(step.sheet, (EmotionHeld(hold.name, hold.emotion, hold.level),)))
    moved = abs(reached - sheet.tracks[track])
    if harmful and moved and context.settings.emotional_health:
        step = step.then(_hurt(step.sheet, moved, against))
    return step


def apply_holds(before: Sheet, after: Sheet) -> Step:
    """Let a changed sheet's holds move its tracks, with an event for each track that differs from `before`."""
    after = replace(after, tracks=held(after.tracks, after.holds))
    pairs = enumerate(zip(before.positions, after.positions, strict=True))
    return Step(after, tuple(EmotionMoved(track, old, new) for track, (old, new) in pairs if old != new))


def recover(sheet: Sheet, context: RuleContext, nights: int) -> Step:
    """Restore the Emotional Health of so many Long Rests."""
    if context.settings.emotional_health and sheet.health < sheet.stats.full_health:
        return _change_health(sheet, nights * sheet.stats.recovery)
    return Step(sheet)


def change_health(sheet: Sheet, context: RuleContext, dice: Dice, amount: Formula, *, heal: bool) -> Step:
    """Harm or heal Emotional Health by a rolled amount, with no emotion moved."""
    if not context.settings.emotional_health:
        raise Refusal("This campaign doesn't use Emotional Health. The setting `emotional-health` turns it on.")
    roll = amount.roll(dice)
    step, total = Step(sheet, (HealthRolled(roll),) if amount.has_dice else ()), max(0, roll.total)
    return step.then(_change_health(sheet, total) if heal or not total else _hurt(sheet, total, ()))


def _hurt(sheet: Sheet, amount: int, against: tuple[Effect, ...]) -> Step:
    step = _change_health(sheet, -amount)
    if step.sheet.health:
        return step
    save = MindSave(MIND_SAVE_DC + sum(sheet.felt.values()), against=against)
    return step.then(Step(step.sheet, owes=(save,)))


def _change_health(sheet: Sheet, change: int) -> Step:
    full = sheet.stats.full_health
    health = max(0, min(full, sheet.health + change))
    return Step(replace(sheet, strain=full - health), (HealthChanged(health - sheet.health, health, full),))
