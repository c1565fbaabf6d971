"""A Trauma from start to end: its proposal, firing a Trigger, treatment, and what passing days do to it."""

from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.dice.base import Dice
from rules.games.unbound import emotions, events
from rules.games.unbound.afflictions import treatment
from rules.games.unbound.checks import TriggerCheck, roll_for, terms_of
from rules.games.unbound.sheet import (
    MAX_PROPOSALS,
    TRAUMA_EXISTS,
    Proposal,
    RuleContext,
    Settings,
    Sheet,
    Step,
    Trauma,
    held,
    strongest_holds,
)
from rules.games.unbound.tables import Effect, Way, side_of, track_of
from rules.model.events import Event
from rules.parsing.names import find, named, normalize
from rules.refusal import N_, Refusal


def find_trauma(traumas: Iterable[Trauma], name: str) -> Trauma:
    return find(traumas, name, N_("There is no Trauma called “{name}”."))


def find_trigger(sheet: Sheet, name: str) -> Trauma:
    """Find a Trigger that can fire now."""
    trauma = find_trauma(sheet.traumas, name)
    if trauma.type != "trigger":
        raise Refusal(
            "{name} is not a Trigger. For a check related to it, use /unbound check with `trauma`.", name=trauma.name
        )
    if trauma.treatment.suppressed:
        raise Refusal("A remedy suppresses {name}, so it can't be set off. /sheet says for how long.", name=trauma.name)
    return trauma


def trigger_check(sheet: Sheet, context: RuleContext, dice: Dice, check: TriggerCheck) -> Step:
    trauma, roll = find_trauma(sheet.traumas, check.trauma), roll_for(sheet, context.settings, check).rolled(dice)
    step = Step(sheet, (events.D20Rolled("trigger", roll, trauma.name),))
    if roll.passed:
        return step
    return step.then(fire(sheet, context, dice, trauma.name, failed=True, against=check.against))


def fire(
    sheet: Sheet, context: RuleContext, dice: Dice, name: str, *, failed: bool = False, against: tuple[Effect, ...] = ()
) -> Step:
    """Fire a Trigger. It costs Emotional Health only if it fires through a `failed` check."""
    step = _set_emotion(sheet, context, find_trigger(sheet, name), failed=failed, against=against)
    return step.then(reset_quiet_days(step.sheet, name))


def reset_quiet_days(sheet: Sheet, name: str) -> Step:
    """Count a failure related to this Trauma, if the character has it."""
    trauma = named(sheet.traumas, name)
    return _apply(sheet, trauma, treatment.reset_quiet_days(trauma.treatment)) if trauma else Step(sheet)


def treat(sheet: Sheet, context: RuleContext, dice: Dice, name: str, attempt: treatment.Attempt) -> Step:
    trauma = find_trauma(sheet.traumas, name)
    if trauma.parts:
        raise Refusal(
            "{name} cannot be treated until the Traumas that it grew from are gone. Treat {parts} first.",
            name=trauma.name,
            parts=trauma.parts,
        )
    outcome = treatment.treat(trauma.treatment, sheet, context.settings, dice, attempt)
    step = _apply(sheet, trauma if attempt.way == "time" else replace(trauma, untreated=0), outcome)
    if outcome.cured:
        return step.then(_cure(step.sheet, trauma.name, attempt.way))
    if outcome.exposure_failed and trauma.type == "trigger" and not trauma.treatment.suppressed:
        return step.then(_set_emotion(step.sheet, context, trauma, failed=True, against=()))
    return step


def worsen(sheet: Sheet, context: RuleContext, dice: Dice, name: str, *, chronic: bool) -> Step:
    """Raise a Trauma's DC or, with `chronic`, turn an Acute one Chronic."""
    trauma = find_trauma(sheet.traumas, name)
    if not chronic:
        return _apply(sheet, trauma, treatment.worsen(trauma.treatment, context.settings, 1))
    if trauma.type != "acute":
        raise Refusal(
            "Only an Acute Trauma turns Chronic. Leave `chronic` empty to raise the DC of {name}.", name=trauma.name
        )
    changed = events.TraumaTypeChanged(trauma.name, chronic=True)
    return Step(with_trauma(sheet, replace(trauma, type="chronic")), (changed,))


def ease(sheet: Sheet, context: RuleContext, dice: Dice, name: str) -> Step:
    """Turn a Chronic Trauma Acute, or lower the DC of any other."""
    trauma = find_trauma(sheet.traumas, name)
    if trauma.type == "chronic":
        return _cure(sheet, trauma.name, None)
    return _apply(sheet, trauma, treatment.worsen(trauma.treatment, context.settings, -1))


def remove(sheet: Sheet, context: RuleContext, dice: Dice, name: str) -> Step:
    """Remove a Trauma outright, with no treatment."""
    return _remove(sheet, find_trauma(sheet.traumas, name).name, None)


def with_trauma(sheet: Sheet, changed: Trauma) -> Sheet:
    return replace(sheet, traumas=tuple(changed if old.name == changed.name else old for old in sheet.traumas))


def _without(traumas: Iterable[Trauma], names: Collection[str]) -> tuple[Trauma, ...]:
    """Leave out the Traumas with these normalized names, also as parts of Complex ones."""
    return tuple(
        replace(t, parts=tuple(part for part in t.parts if normalize(part) not in names)) if t.parts else t
        for t in traumas
        if normalize(t.name) not in names
    )


def _as_acute(chronic: Trauma) -> Trauma:
    return replace(
        chronic, type="acute", worsens=0, untreated=0, treatment=treatment.without_progress(chronic.treatment)
    )


def _apply(sheet: Sheet, trauma: Trauma, outcome: treatment.TreatmentChange) -> Step:
    after = with_trauma(sheet, replace(trauma, treatment=outcome.treatment))
    return Step(sheet, outcome.events_about(trauma.name)).then(emotions.apply_holds(sheet, after))


def _set_emotion(
    sheet: Sheet, context: RuleContext, trigger: Trauma, *, failed: bool, against: tuple[Effect, ...]
) -> Step:
    """Raise a Trigger's emotion to its level. It never calms someone who is past that, with or without their mania."""
    emotion = trigger.emotion
    assert emotion
    sheet = sheet.with_offer() if trigger.extreme else sheet
    step = Step(sheet, (events.TriggerFired(trigger.name, trigger.notes, trigger.extreme, sheet.offers),))
    level = max(sheet.felt.get(emotion, 0), sheet.tracks[track_of(emotion)] * side_of(emotion))
    if level >= trigger.level:
        return step.then(Step(sheet, (events.TriggerAlreadyFelt(emotion, level),)))
    return step.then(emotions.move_to(sheet, context, emotion, trigger.level, harmful=failed, against=against))


def _cure(sheet: Sheet, name: str, way: Way | None) -> Step:
    trauma = find_trauma(sheet.traumas, name)
    if trauma.type != "chronic":
        return _remove(sheet, name, way)
    return Step(with_trauma(sheet, _as_acute(trauma)), (events.TraumaTypeChanged(name, chronic=False),))


def _remove(sheet: Sheet, name: str, way: Way | None) -> Step:
    after = replace(sheet, traumas=_without(sheet.traumas, {normalize(name)}))
    return Step(sheet, (events.TraumaRemoved(name, way),)).then(emotions.apply_holds(sheet, after))


def proposal_named(sheet: Sheet, name: str) -> Proposal | None:
    return next((p for p in sheet.proposals if normalize(p.trauma.name) == normalize(name)), None)


def can_accept(sheet: Sheet) -> bool:
    return len(sheet.traumas) < limits.TRAITS


def propose(sheet: Sheet, context: RuleContext, dice: Dice, proposal: Proposal) -> Step:
    trauma = proposal.trauma
    if "," in trauma.name:
        raise Refusal("A Trauma's name can't have a comma in it. Please choose another name.")
    _require_room(sheet, trauma)
    others = [other for other in sheet.proposals if other.id != proposal.id]
    if len(others) >= MAX_PROPOSALS:
        raise Refusal(
            "A character can have {limit} unanswered Trauma offers at most. Withdraw one with /unbound trauma remove.",
            limit=MAX_PROPOSALS,
        )
    proposed = events.TraumaProposed(proposal.id, trauma, terms_of(trauma.treatment, context.settings))
    return Step(replace(sheet, proposals=(*others, proposal), offer_open=False), (proposed,))


def accept(sheet: Sheet, context: RuleContext, dice: Dice, proposal_id: int) -> Step:
    trauma, answered = _take(sheet, proposal_id)
    _require_room(sheet, trauma)
    trauma = replace(trauma, parts=tuple(part for part in trauma.parts if named(sheet.traumas, part)))
    after = replace(answered, traumas=(*sheet.traumas, trauma))
    accepted = events.TraumaAccepted(trauma.name, len(after.traumas), sheet.stats.breaking_point)
    return Step(sheet, (accepted,)).then(emotions.apply_holds(sheet, after))


def decline(sheet: Sheet, context: RuleContext, dice: Dice, proposal_id: int, *, withdrawn: bool) -> Step:
    trauma, answered = _take(sheet, proposal_id)
    return Step(answered, (events.TraumaDeclined(trauma.name, withdrawn),))


def dismiss_offer(sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
    """Close what a failed Mind Save or an extreme Trigger offered the GM, with neither Trauma nor Insanity."""
    if not sheet.offer_open:
        raise Refusal("That choice has already been made.")
    return Step(replace(sheet, offer_open=False), (events.OfferDismissed(),))


def _take(sheet: Sheet, proposal_id: int) -> tuple[Trauma, Sheet]:
    """Return a proposal's Trauma, and the sheet without the proposal."""
    for proposal in sheet.proposals:
        if proposal.id == proposal_id:
            return proposal.trauma, replace(sheet, proposals=tuple(p for p in sheet.proposals if p is not proposal))
    raise Refusal("That card is outdated: the offer has been answered or withdrawn.")


def _require_room(sheet: Sheet, trauma: Trauma) -> None:
    if named(sheet.traumas, trauma.name):
        raise Refusal(TRAUMA_EXISTS, name=trauma.name)
    if not can_accept(sheet):
        raise Refusal(
            "A character's Traumas are limited to {limit}. /unbound trauma remove makes room.", limit=limits.TRAITS
        )


class _Hold(Struct, frozen=True):
    """The days on which a Trauma holds its emotion."""

    trauma: Trauma
    days: range


def pass_days(sheet: Sheet, settings: Settings, days: int) -> Step:
    """Let remedies wear off, Chronic Traumas worsen and quiet days cure. The work doesn't grow with `days`."""
    aged: list[Trauma] = []
    happened: list[Event] = []
    holds: list[_Hold] = []
    removed_on: dict[str, int] = {}
    for old in sheet.traumas:
        # A Complex Trauma's days count from when its last part went. Parts are older, so that day is known.
        start = max(removed_on.get(normalize(part), days) for part in old.parts) if old.parts else 0
        trauma, lasted = _age(old, settings, days - start, happened)
        aged.append(trauma)
        if lasted is not None:
            removed_on[normalize(old.name)] = start + lasted
        if old.holds:
            first = start + old.treatment.suppressed if old.treatment.suppressed else 0
            holds.append(_Hold(old, range(first, days + 1 if lasted is None else start + lasted)))
    after = replace(sheet, traumas=_without(aged, removed_on), tracks=_follow_holds(sheet.tracks, holds, days))
    return Step(sheet, tuple(happened)).then(emotions.apply_holds(sheet, after))


def _age(trauma: Trauma, settings: Settings, days: int, happened: list[Event]) -> tuple[Trauma, int | None]:
    """Age one Trauma, adding to `happened`. If time removes it, also return after how many days."""
    passed = 0
    while passed < days:  # at most twice: a Chronic Trauma eases to Acute before it goes
        old = trauma.treatment
        span = min(days - passed, max(1, old.fades - old.quiet) if old.fades else days)
        passed += span
        outcome, cures = treatment.pass_days(old, span)
        untreated = trauma.untreated
        if trauma.worsens:
            times, untreated = divmod(untreated + max(0, span - old.suppressed), trauma.worsens)
            outcome = outcome.then(treatment.worsen(outcome.treatment, settings, times)) if times else outcome
        trauma = replace(trauma, untreated=untreated, treatment=outcome.treatment)
        happened += outcome.events_about(trauma.name)
        if cures and trauma.type != "chronic":
            happened.append(events.TraumaRemoved(trauma.name, "time"))
            return trauma, passed
        if cures:
            happened.append(events.TraumaTypeChanged(trauma.name, chronic=False))
            trauma = _as_acute(trauma)
    return trauma, None


def _follow_holds(tracks: tuple[int, ...], holds: list[_Hold], days: int) -> tuple[int, ...]:
    """Move the tracks on each day that a hold began or ended, since a track stays where a hold left it."""
    for day in sorted({day for hold in holds for day in (hold.days.start, hold.days.stop) if 0 < day < days}):
        tracks = held(tracks, strongest_holds(hold.trauma for hold in holds if day in hold.days))
    return tracks
