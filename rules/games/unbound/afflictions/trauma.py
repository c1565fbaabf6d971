"""Firing a Trigger, and treating, worsening, easing and removing a Trauma."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.unbound import emotions, events
from rules.games.unbound.afflictions import treatment
from rules.games.unbound.checks import TriggerCheck, roll_for
from rules.games.unbound.sheet import RuleContext, Sheet, Step, Trauma
from rules.games.unbound.tables import Effect, Way, side_of, track_of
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
            "Only an Acute Trauma turns Chronic. Leave out `chronic` to raise the DC of {name}.", name=trauma.name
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


def without(traumas: Iterable[Trauma], names: Collection[str]) -> tuple[Trauma, ...]:
    """Leave out the Traumas with these normalized names, also as parts of Complex ones."""
    return tuple(
        replace(t, parts=tuple(part for part in t.parts if normalize(part) not in names)) if t.parts else t
        for t in traumas
        if normalize(t.name) not in names
    )


def as_acute(chronic: Trauma) -> Trauma:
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
    return Step(with_trauma(sheet, as_acute(trauma)), (events.TraumaTypeChanged(name, chronic=False),))


def _remove(sheet: Sheet, name: str, way: Way | None) -> Step:
    after = replace(sheet, traumas=without(sheet.traumas, {normalize(name)}))
    return Step(sheet, (events.TraumaRemoved(name, way),)).then(emotions.apply_holds(sheet, after))
