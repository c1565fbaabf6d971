"""The four Insanity tracks.

Of Psychosis, players learn only the points that a GM last set. Everything else goes into one `PsychosisDetails`
event, and the public events beside it are the same whatever the dice showed.
"""

from typing import Any

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.unbound import emotions, events
from rules.games.unbound.afflictions import treatment
from rules.games.unbound.checks import ManiaCheck, ReturnCheck, UnboundCheck, insanity_roll
from rules.games.unbound.events import D20Rolled, DelusionChanged, PsychosisDetails, PsychosisRolled
from rules.games.unbound.sheet import NEEDS_TWO_EMOTIONS, Insanity, RuleContext, Sheet, Step
from rules.games.unbound.tables import INSANITIES, TRACK_NAMES, Emotion, InsanityTrack
from rules.refusal import Refusal, Term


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
    """Change what is given of a track. Setting `points` reveals a cure of Psychosis, and a `gain` does not."""
    step, old, secretly_cured = Step(sheet), sheet.insanity(track), 0
    if points is None:
        points, secretly_cured = old.points + gain, sheet.public.insanity(track).points - old.points
        if not gain:
            _require_points(sheet.public, track)
    if (extremes and track != "emotional") or (other_self and track != "personality"):
        raise Refusal(
            "`first` and `second` are only for Emotional Insanity, and `other-self` is only for Personality Insanity."
        )
    if track == "emotional" and (points or extremes) and len(set(extremes or sheet.extremes)) != 2:
        raise Refusal(NEEDS_TWO_EMOTIONS)
    if extremes and sheet.mania not in extremes:
        step = _end_episode(sheet, track)
    named = replace(step.sheet, extremes=extremes or sheet.extremes, other_self=other_self or sheet.other_self)
    if points + secretly_cured > sheet.public.insanity(track).points:
        named = replace(named, offer_open=False)
    supernatural = old.supernatural if supernatural is None else supernatural
    new = replace(old, points=points, supernatural=supernatural, notes=old.notes if notes is None else notes)
    step = step.then(_change_openly(named, track, new, announce=True, secretly_cured=secretly_cured))
    noted = (events.NotesSet(notes),) if notes and points + secretly_cured else ()
    return step.then(Step(step.sheet, (PsychosisDetails(noted),) if noted and track == "psychosis" else noted))


def require_active(sheet: Sheet, track: InsanityTrack) -> None:
    _require_points(sheet, track)
    if not sheet.insanity(track).active:
        raise Refusal(
            "A remedy suppresses their {track}, so there is no check. /sheet says for how long.",
            track=Term(TRACK_NAMES[track]),
        )


def mania_check(sheet: Sheet, context: RuleContext, dice: Dice, check: ManiaCheck) -> Step:
    """Roll to keep a mania off or, while manic, to end it and then not to flip to the other emotion."""
    roll = insanity_roll(sheet, "emotional", check).rolled(dice)
    step = Step(sheet, (D20Rolled("calm" if sheet.mania else "mania", roll, sheet.mania or ""),))
    if sheet.mania is None and not roll.passed:
        coin = dice.named("coin").roll(2)
        step = step.then(_set_mania(sheet, sheet.extremes[coin - 1], coin))
    elif sheet.mania and roll.passed:
        roll = roll.rolled(dice.named("second"))
        other = next(emotion for emotion in sheet.extremes if emotion != sheet.mania)
        step = step.then(Step(sheet, (D20Rolled("flip", roll, other),)))
        step = step.then(_set_mania(sheet, None if roll.passed else other))
    return step if roll.passed else step.then(_reset_quiet_days(step.sheet, "emotional"))


def personality_check(sheet: Sheet, context: RuleContext, dice: Dice, check: UnboundCheck) -> Step:
    roll = insanity_roll(sheet, "personality", check).rolled(dice)
    step = Step(sheet, (D20Rolled("return" if sheet.switched else "switch", roll),))
    if roll.passed:
        return step.then(_end_episode(sheet, "personality"))
    if not sheet.switched:
        forward = events.PersonalitySwitched(sheet.other_self, forward=True, notes=sheet.personality.notes)
        step = step.then(Step(replace(sheet, switched=True), (forward,)))
    return step.then(_reset_quiet_days(step.sheet, "personality"))


def psychosis_check(sheet: Sheet, context: RuleContext, dice: Dice, modifier: int, delusion: str) -> Step:
    """Roll against a delusion. If the Psychosis is secretly cured or suppressed, the die is rolled only for show."""
    _require_points(sheet.public, "psychosis")
    roll = insanity_roll(sheet, "psychosis", UnboundCheck(modifier=modifier)).rolled(dice)
    old, failed = sheet.psychosis, not roll.passed
    if not old.active:
        suppressed = events.SuppressionChanged(old.treatment.suppressed, name="", track="psychosis")
        why = suppressed if old.points else events.TruePsychosis(0, sheet.secretly_cured)
        return Step(sheet, (PsychosisRolled(treatment=False), PsychosisDetails((events.CheckNotNeeded(), why))))
    outcome = treatment.reset_quiet_days(old.treatment) if failed else treatment.TreatmentChange(old.treatment)
    delusion = (delusion or sheet.delusion) if failed else ""
    details = (
        D20Rolled("psychosis", roll),
        DelusionChanged(failed, delusion),
        *outcome.events_about(track="psychosis"),
    )
    sheet = replace(sheet, psychosis=replace(old, treatment=outcome.treatment), deluded=failed, delusion=delusion)
    return Step(sheet, (PsychosisRolled(treatment=False), PsychosisDetails(details)))


def end_episode(sheet: Sheet, context: RuleContext, dice: Dice, track: InsanityTrack) -> Step:
    """End a mania, a delusion or the other self's control."""
    step = _end_episode(sheet, track)
    if track == "psychosis":
        # Recorded even if there was no delusion, since a gap in the entries' numbers would give that away.
        return step.then(Step(step.sheet, (PsychosisDetails((DelusionChanged(deluded=False),)),)))
    if not step.events:
        raise Refusal(
            "They aren't having an episode of {track}. To change its points, use /unbound insanity set.",
            track=Term(TRACK_NAMES[track]),
        )
    return step


def treat(sheet: Sheet, context: RuleContext, dice: Dice, track: InsanityTrack, attempt: treatment.Attempt) -> Step:
    _require_points(sheet.public, track)
    old = sheet.insanity(track)
    if old.supernatural:
        raise Refusal(
            "Their {track} is supernatural, so only a GM removes it, with /unbound insanity set.",
            track=Term(TRACK_NAMES[track]),
        )
    outcome = treatment.treat(old.treatment, sheet, context.settings, dice, attempt)
    public = (PsychosisRolled(treatment=True),) if track == "psychosis" else ()
    return Step(sheet, public).then(_apply(sheet, track, outcome, outcome.cured))


def pass_days(sheet: Sheet, days: int) -> Step:
    """Let days pass on each track.

    While quiet days count against Psychosis, the GM always gets its details, so no card marks the day of a cure.
    """
    step = Step(sheet)
    for track in INSANITIES:
        old = sheet.insanity(track)
        if old != Insanity():
            outcome, cures = treatment.pass_days(old.treatment, days)
            later = _apply(step.sheet, track, outcome, 0 if old.supernatural else cures)
            step = step.then(Step(later.sheet) if track == "psychosis" and not old.treatment.fades else later)
    return step


def waking_checks(sheet: Sheet) -> Step:
    mania = (ManiaCheck(waking=True),) if sheet.emotional.active else ()
    returning = (ReturnCheck(),) if sheet.personality.active and sheet.switched else ()
    return Step(sheet, owes=(*mania, *returning))


def _require_points(sheet: Sheet, track: InsanityTrack) -> None:
    if not sheet.insanity(track).points:
        raise Refusal(
            "They have no points in {track}. A GM gives `points` with /unbound insanity set.",
            track=Term(TRACK_NAMES[track]),
        )


def _apply(sheet: Sheet, track: InsanityTrack, outcome: treatment.TreatmentChange, cures: int = 0) -> Step:
    """Keep a treatment's outcome, and take off a point for each cure."""
    old, happened = sheet.insanity(track), outcome.events_about(track=track)
    new = replace(old, points=max(0, old.points - cures), treatment=outcome.treatment)
    if track != "psychosis":
        return Step(sheet, happened).then(_change_openly(sheet, track, new))
    known = old.points + sheet.secretly_cured
    sheet = sheet if new.active else _end_episode(sheet, track).sheet
    sheet = replace(sheet, psychosis=new, secretly_cured=known - new.points)
    return Step(sheet, (PsychosisDetails((*happened, events.TruePsychosis(new.points, known))),))


def _change_openly(
    sheet: Sheet, track: InsanityTrack, new: Insanity, *, announce: bool = False, secretly_cured: int = 0
) -> Step:
    """Change a track in front of the players. An episode ends with its last point, or under a remedy."""
    if new == sheet.insanity(track) and not announce:
        return Step(sheet)
    ended = Step(sheet) if new.active else _end_episode(sheet, track)
    before, shown = sheet.public.insanity(track).points, new.points + secretly_cured
    changes: dict[str, Any] = {track: new if shown else Insanity()}
    if track == "psychosis":
        changes["secretly_cured"] = secretly_cured
    after = replace(ended.sheet, **changes)
    changed = events.InsanityChanged(
        track, before, shown, new.supernatural, after.public.corruption, after.extremes, after.other_self
    )
    step = Step(sheet, (changed,) if announce or before != shown else ())
    return step.then(ended).then(emotions.apply_holds(ended.sheet, after))


def _reset_quiet_days(sheet: Sheet, track: InsanityTrack) -> Step:
    return _apply(sheet, track, treatment.reset_quiet_days(sheet.insanity(track).treatment))


def _set_mania(sheet: Sheet, emotion: Emotion | None, coin: int = 0) -> Step:
    step = Step(sheet, (events.ManiaChanged(emotion, sheet.emotional.points, coin),))
    return step.then(emotions.apply_holds(sheet, replace(sheet, mania=emotion)))


def _end_episode(sheet: Sheet, track: InsanityTrack) -> Step:
    if track == "emotional" and sheet.mania:
        return _set_mania(sheet, None)
    if track == "personality" and sheet.switched:
        return Step(replace(sheet, switched=False), (events.PersonalitySwitched(sheet.other_self, forward=False),))
    return Step(replace(sheet, deluded=False, delusion="") if track == "psychosis" else sheet)
