"""Trauma: how one is proposed and accepted, how a Trigger fires, and how one worsens, eases and goes."""

from msgspec.structs import replace

from rules import limits
from rules.dice.base import Dice
from rules.games.unbound import care, emotions, events
from rules.games.unbound.checks import TriggerCheck, roll_for, terms_of
from rules.games.unbound.sheet import PROPOSALS, Proposal, RuleContext, Settings, Sheet, Step, Trauma
from rules.games.unbound.tables import Effect, Way
from rules.parsing.names import find, listed, named, normalize
from rules.refusal import Refusal


def trauma_called(sheet: Sheet, name: str) -> Trauma:
    return find(sheet.traumas, name, "Trauma")


def propose(sheet: Sheet, context: RuleContext, dice: Dice, proposal: Proposal) -> Step:
    """A proposal takes the place of an unanswered one of the same name."""
    trauma = proposal.trauma
    _require_room(sheet, trauma)
    others = [p for p in sheet.proposals if p.id != proposal.id and normalize(p.trauma.name) != normalize(trauma.name)]
    if len(others) >= PROPOSALS:
        raise Refusal("{} proposals can wait at most. Withdraw one with /unbound trauma remove.", PROPOSALS)
    proposed = events.Proposed(proposal.id, trauma, terms_of(trauma.care, context.settings))
    return Step(replace(sheet, proposals=(*others, proposal)), (proposed,))


def accept(sheet: Sheet, context: RuleContext, dice: Dice, proposal_id: int) -> Step:
    trauma, answered = _answer(sheet, proposal_id)
    _require_room(sheet, trauma)
    trauma = replace(trauma, parts=tuple(part for part in trauma.parts if named(sheet.traumas, part)))
    marked = replace(answered, traumas=(*sheet.traumas, trauma))
    accepted = events.Accepted(trauma.name, len(marked.traumas), sheet.stats.breaking_point)
    return Step(sheet, (accepted,)).then(emotions.settle(sheet, marked))


def decline(sheet: Sheet, context: RuleContext, dice: Dice, proposal_id: int, *, withdrawn: bool) -> Step:
    trauma, answered = _answer(sheet, proposal_id)
    return Step(answered, (events.Declined(trauma.name, withdrawn),))


def trigger_called(sheet: Sheet, name: str) -> Trauma:
    """A Trigger that can fire now."""
    trauma = trauma_called(sheet, name)
    if trauma.type != "trigger":
        raise Refusal("{} is not a Trigger. For a check related to it, use /unbound check with `trauma`.", trauma.name)
    if trauma.care.suppressed:
        raise Refusal("A remedy suppresses {}, so it does not fire. /sheet says for how long.", trauma.name)
    return trauma


def trigger_check(sheet: Sheet, context: RuleContext, dice: Dice, check: TriggerCheck) -> Step:
    trauma, roll = trauma_called(sheet, check.trauma), roll_for(sheet, context.settings, check).thrown(dice)
    step = Step(sheet, (events.Checked("trigger", roll, trauma.name),))
    if roll.passed:
        return step
    return step.then(fire(sheet, context, dice, trauma.name, failed=True, against=check.against))


def fire(
    sheet: Sheet, context: RuleContext, dice: Dice, name: str, *, failed: bool = False, against: tuple[Effect, ...] = ()
) -> Step:
    """Only a Trigger that fires through a failed check costs Emotional Health."""
    step = _set_off(sheet, context, trigger_called(sheet, name), failed=failed, against=against)
    return step.then(stir(step.sheet, name))


def stir(sheet: Sheet, name: str) -> Step:
    """A failure related to this Trauma, if the character has it."""
    trauma = named(sheet.traumas, name)
    return _follow(sheet, trauma, care.stir(trauma.name, trauma.care)) if trauma else Step(sheet)


def treat(sheet: Sheet, context: RuleContext, dice: Dice, name: str, treatment: care.Treatment) -> Step:
    trauma = trauma_called(sheet, name)
    if trauma.parts:
        raise Refusal(
            "{} cannot be treated until its parts are gone. Treat {} first.", trauma.name, listed(trauma.parts)
        )
    course = care.treat(trauma.name, trauma.care, sheet, context.settings, dice, treatment)
    step = _follow(sheet, trauma if treatment.way == "time" else replace(trauma, untreated=0), course)
    if course.cured:
        return step.then(_cure(step.sheet, trauma.name, treatment.way))
    if course.gave_way and trauma.type == "trigger" and not trauma.care.suppressed:
        return step.then(_set_off(step.sheet, context, trauma, failed=True, against=()))
    return step


def worsen(sheet: Sheet, context: RuleContext, dice: Dice, name: str, *, chronic: bool) -> Step:
    trauma = trauma_called(sheet, name)
    if not chronic:
        return _follow(sheet, trauma, care.regrade(trauma.name, trauma.care, context.settings, 1))
    if trauma.type != "acute":
        raise Refusal("Only an Acute Trauma turns Chronic. Leave out `chronic` to raise the DC of {}.", trauma.name)
    return Step(with_trauma(sheet, replace(trauma, type="chronic")), (events.Retyped(trauma.name, chronic=True),))


def ease(sheet: Sheet, context: RuleContext, dice: Dice, name: str) -> Step:
    trauma = trauma_called(sheet, name)
    if trauma.type == "chronic":
        return _cure(sheet, trauma.name, None)
    return _follow(sheet, trauma, care.regrade(trauma.name, trauma.care, context.settings, -1))


def remove(sheet: Sheet, context: RuleContext, dice: Dice, name: str) -> Step:
    """The GM's word, which needs no treatment. It also withdraws a proposal."""
    trauma = find([*sheet.traumas, *(proposal.trauma for proposal in sheet.proposals)], name, "Trauma")
    for proposal in sheet.proposals:
        if proposal.trauma is trauma:
            return decline(sheet, context, dice, proposal.id, withdrawn=True)
    return _remove(sheet, trauma.name, None)


def pass_days(sheet: Sheet, settings: Settings, days: int) -> Step:
    """Parts are older than their Complex Trauma, so it is known from which day each one's time counts."""
    step, gone_on = Step(sheet), dict[str, int]()
    for trauma in sheet.traumas:
        day = max((gone_on.get(normalize(part), days) for part in trauma.parts), default=0)
        while day < days and (now := named(step.sheet.traumas, trauma.name)):
            span = min(days - day, max(1, now.care.fades - now.care.quiet) if now.care.fades else days)
            step, day = step.then(_age(step.sheet, settings, now, span)), day + span
        gone_on[normalize(trauma.name)] = day
    return step


def with_trauma(sheet: Sheet, changed: Trauma) -> Sheet:
    return replace(sheet, traumas=tuple(changed if old.name == changed.name else old for old in sheet.traumas))


def _age(sheet: Sheet, settings: Settings, trauma: Trauma, days: int) -> Step:
    course, cures = care.elapse(trauma.name, trauma.care, days)
    if trauma.worsens:
        times, untreated = divmod(trauma.untreated + max(0, days - trauma.care.suppressed), trauma.worsens)
        trauma = replace(trauma, untreated=untreated)
        course = course.then(care.regrade(trauma.name, course.care, settings, times)) if times else course
    step = _follow(sheet, trauma, course)
    return step.then(_cure(step.sheet, trauma.name, "time")) if cures else step


def _follow(sheet: Sheet, trauma: Trauma, course: care.Course) -> Step:
    cared_for = with_trauma(sheet, replace(trauma, care=course.care))
    return Step(sheet, course.events).then(emotions.settle(sheet, cared_for))


def _set_off(sheet: Sheet, context: RuleContext, trauma: Trauma, *, failed: bool, against: tuple[Effect, ...]) -> Step:
    assert trauma.emotion
    fired = Step(sheet, (events.Fired(trauma.name, trauma.notes, trauma.extreme),))
    return fired.then(emotions.move_to(sheet, context, trauma.emotion, trauma.level, harmful=failed, against=against))


def _cure(sheet: Sheet, name: str, way: Way | None) -> Step:
    trauma = trauma_called(sheet, name)
    if trauma.type != "chronic":
        return _remove(sheet, name, way)
    eased = replace(trauma, type="acute", worsens=0, untreated=0, care=care.afresh(trauma.care))
    return Step(with_trauma(sheet, eased), (events.Retyped(name, chronic=False),))


def _remove(sheet: Sheet, name: str, way: Way | None) -> Step:
    left = tuple(
        replace(trauma, parts=tuple(part for part in trauma.parts if normalize(part) != normalize(name)))
        for trauma in sheet.traumas
        if trauma.name != name
    )
    return Step(sheet, (events.Removed(name, way),)).then(emotions.settle(sheet, replace(sheet, traumas=left)))


def _answer(sheet: Sheet, proposal_id: int) -> tuple[Trauma, Sheet]:
    for proposal in sheet.proposals:
        if proposal.id == proposal_id:
            return proposal.trauma, replace(sheet, proposals=tuple(p for p in sheet.proposals if p is not proposal))
    raise Refusal("That card is outdated: its proposal has been answered or withdrawn.")


def _require_room(sheet: Sheet, trauma: Trauma) -> None:
    if named(sheet.traumas, trauma.name):
        raise Refusal("They already have a Trauma called {}. Choose another name.", trauma.name)
    if len(sheet.traumas) >= limits.TRAITS:
        raise Refusal("A character has {} Traumas at most. /unbound trauma remove makes room.", limits.TRAITS)
