"""The four Insanity tracks.

Of Psychosis, the table learns only the points that a GM last set. Everything else goes into one `Confided`
event, and the public events beside it are the same whatever any die has shown.
"""

from typing import Any

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.unbound import care, emotions, events
from rules.games.unbound.checks import ManiaCheck, ReturnCheck, UnboundCheck, insanity_roll
from rules.games.unbound.events import Checked, Confided, Deluded, Manic, Switched, Veiled
from rules.games.unbound.sheet import Insanity, RuleContext, Sheet, Step
from rules.games.unbound.tables import INSANITIES, Emotion, InsanityTrack
from rules.refusal import Refusal


def set_track(
    sheet: Sheet,
    context: RuleContext,
    dice: Dice,
    track: InsanityTrack,
    points: int | None,
    *,
    gain: int = 0,
    supernatural: bool | None = None,
    notes: str | None = None,
    extremes: tuple[Emotion, ...] = (),
    other_self: str | None = None,
) -> Step:
    """What is left out stays as it was. Only `points` tells the table of a cured Psychosis: a `gain` does not."""
    step, old, untold = Step(sheet), sheet.insanity(track), 0
    if points is None:
        points, untold = old.points + gain, sheet.as_known.insanity(track).points - old.points
        if not gain:
            _require_points(sheet.as_known, track)
    if (extremes and track != "emotional") or (other_self and track != "personality"):
        raise Refusal("Two emotions go with Emotional Insanity, and another self with Personality. Leave them out.")
    if track == "emotional" and (points or extremes) and len(set(extremes or sheet.extremes)) != 2:
        raise Refusal(
            "Emotional Insanity swings between two different emotions. "
            "Name them as `first` and `second` in /unbound insanity set."
        )
    if extremes and sheet.mania not in extremes:
        step = _close(sheet, track)
    named = replace(step.sheet, extremes=extremes or sheet.extremes, other_self=other_self or sheet.other_self)
    supernatural = old.supernatural if supernatural is None else supernatural
    new = replace(old, points=points, supernatural=supernatural, notes=old.notes if notes is None else notes)
    step = step.then(_put(named, track, new, told=True, untold=untold))
    noted = (events.Noted(notes),) if notes and points + untold else ()
    return step.then(Step(step.sheet, (Confided(noted),) if noted and track == "psychosis" else noted))


def require_active(sheet: Sheet, track: InsanityTrack) -> None:
    _require_points(sheet, track)
    if not sheet.insanity(track).active:
        raise Refusal("A remedy suppresses their {}, so there is no check. /sheet says for how long.", name_of(track))


def mania_check(sheet: Sheet, context: RuleContext, dice: Dice, check: ManiaCheck) -> Step:
    roll = insanity_roll(sheet, "emotional", check).thrown(dice)
    step = Step(sheet, (Checked("calm" if sheet.mania else "mania", roll, sheet.mania or ""),))
    if sheet.mania is None and not roll.passed:
        coin = dice.roll(2)
        step = step.then(_turn_manic(sheet, sheet.extremes[coin - 1], coin))
    elif sheet.mania and roll.passed:
        roll, other = roll.thrown(dice), sheet.extremes[sheet.extremes[0] == sheet.mania]
        step = step.then(Step(sheet, (Checked("flip", roll, other),)))
        step = step.then(_turn_manic(sheet, None if roll.passed else other))
    return step if roll.passed else step.then(_stir(step.sheet, "emotional"))


def personality_check(sheet: Sheet, context: RuleContext, dice: Dice, check: UnboundCheck) -> Step:
    roll = insanity_roll(sheet, "personality", check).thrown(dice)
    step = Step(sheet, (Checked("return" if sheet.switched else "switch", roll),))
    if roll.passed:
        return step.then(_close(sheet, "personality"))
    if not sheet.switched:
        forward = Switched(sheet.other_self, forward=True, notes=sheet.personality.notes)
        step = step.then(Step(replace(sheet, switched=True), (forward,)))
    return step.then(_stir(step.sheet, "personality"))


def psychosis_check(sheet: Sheet, context: RuleContext, dice: Dice, modifier: int, delusion: str) -> Step:
    """A Psychosis that is secretly cured or suppressed is still tested for show, with a die that decides nothing."""
    _require_points(sheet.as_known, "psychosis")
    roll = insanity_roll(sheet, "psychosis", UnboundCheck(modifier=modifier)).thrown(dice)
    old, failed = sheet.psychosis, not roll.passed
    if not old.active:
        why = (
            events.Dulled(name_of("psychosis"), old.care.suppressed) if old.points else events.Receded(0, sheet.untold)
        )
        return Step(sheet, (Veiled(treatment=False), Confided((events.Lapsed(), why))))
    course = care.stir(name_of("psychosis"), old.care) if failed else care.Course(old.care)
    delusion = (delusion or sheet.delusion) if failed else ""
    confided = Confided((Checked("psychosis", roll), Deluded(failed, delusion), *course.events))
    sheet = replace(sheet, psychosis=replace(old, care=course.care), deluded=failed, delusion=delusion)
    return Step(sheet, (Veiled(treatment=False), confided))


def end_episode(sheet: Sheet, context: RuleContext, dice: Dice, track: InsanityTrack) -> Step:
    """Ending a delusion is recorded even if there was none, since a gap in the entries' numbers would tell."""
    step = _close(sheet, track)
    if track == "psychosis":
        return step.then(Step(step.sheet, (Confided((Deluded(deluded=False),)),)))
    if not step.events:
        raise Refusal("They are in no episode of {}. /unbound insanity set changes the track.", name_of(track))
    return step


def treat(sheet: Sheet, context: RuleContext, dice: Dice, track: InsanityTrack, treatment: care.Treatment) -> Step:
    _require_points(sheet.as_known, track)
    old = sheet.insanity(track)
    if old.supernatural:
        raise Refusal("Their {} is supernatural, so only a GM removes it, with /unbound insanity set.", name_of(track))
    course = care.treat(name_of(track), old.care, sheet, context.settings, dice, treatment)
    veiled = (Veiled(treatment=True),) if track == "psychosis" else ()
    return Step(sheet, veiled).then(_follow(sheet, track, course, course.cured))


def pass_days(sheet: Sheet, days: int) -> Step:
    """The GM hears of Psychosis whenever time is set to work on it, so that no card tells of the day it does."""
    step = Step(sheet)
    for track in INSANITIES:
        old = sheet.insanity(track)
        course, cures = care.elapse(name_of(track), old.care, days)
        later = _follow(step.sheet, track, course, 0 if old.supernatural else cures)
        step = step.then(Step(later.sheet) if track == "psychosis" and not old.care.fades else later)
    return step


def waking_checks(sheet: Sheet) -> Step:
    mania = (ManiaCheck(waking=True),) if sheet.emotional.active else ()
    returning = (ReturnCheck(),) if sheet.personality.active and sheet.switched else ()
    return Step(sheet, owes=(*mania, *returning))


def name_of(track: InsanityTrack) -> str:
    return "Psychosis" if track == "psychosis" else f"{track.title()} Insanity"


def _require_points(sheet: Sheet, track: InsanityTrack) -> None:
    if not sheet.insanity(track).points:
        raise Refusal("They have no points in {}. A GM gives `points` with /unbound insanity set.", name_of(track))


def _follow(sheet: Sheet, track: InsanityTrack, course: care.Course, cures: int = 0) -> Step:
    old = sheet.insanity(track)
    new = replace(old, points=max(0, old.points - cures), care=course.care)
    if track != "psychosis":
        return Step(sheet, course.events).then(_put(sheet, track, new))
    known = sheet.as_known.psychosis.points
    sheet = replace(sheet if new.active else _close(sheet, track).sheet, psychosis=new, untold=known - new.points)
    return Step(sheet, (Confided((*course.events, events.Receded(new.points, known))),))


def _put(sheet: Sheet, track: InsanityTrack, new: Insanity, *, told: bool = False, untold: int = 0) -> Step:
    """Change a track in the open. An episode ends with its last point, or under a remedy."""
    closed = Step(sheet) if new.active else _close(sheet, track)
    before, shown = sheet.as_known.insanity(track).points, new.points + untold
    change: dict[str, Any] = {track: new if shown else Insanity()}
    after = replace(closed.sheet, **change, untold=untold if track == "psychosis" else sheet.untold)
    changed = events.InsanityChanged(
        track, before, shown, new.supernatural, after.as_known.corruption, after.extremes, after.other_self
    )
    step = Step(sheet, (changed,) if told or before != shown else ())
    return step.then(closed).then(emotions.settle(closed.sheet, after))


def _stir(sheet: Sheet, track: InsanityTrack) -> Step:
    return _follow(sheet, track, care.stir(name_of(track), sheet.insanity(track).care))


def _turn_manic(sheet: Sheet, emotion: Emotion | None, coin: int = 0) -> Step:
    manic = Step(sheet, (Manic(emotion, sheet.emotional.points, coin),))
    return manic.then(emotions.settle(sheet, replace(sheet, mania=emotion)))


def _close(sheet: Sheet, track: InsanityTrack) -> Step:
    if track == "emotional" and sheet.mania:
        return _turn_manic(sheet, None)
    if track == "personality" and sheet.switched:
        return Step(replace(sheet, switched=False), (Switched(sheet.other_self, forward=False),))
    return Step(replace(sheet, deluded=False, delusion="") if track == "psychosis" else sheet)
