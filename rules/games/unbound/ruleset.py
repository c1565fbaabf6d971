"""Unbound: Emotion and Insanity Tracks."""

from collections.abc import Iterator, Mapping
from typing import assert_never

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.unbound import checks, composure, edits, emotions, events
from rules.games.unbound.afflictions import insanity, trauma
from rules.games.unbound.checks import AnyCheck, UnboundThreat
from rules.games.unbound.sheet import RuleContext, Settings, Sheet, Stats, Step
from rules.games.unbound.tables import INSANITIES
from rules.model.events import Event, Outcome
from rules.model.ruleset import Ruleset
from rules.parsing.durations import DAY
from rules.parsing.fields import fields_of

USUAL_DCS = (10, 15, 20, 25)


class Unbound(Ruleset[Sheet, AnyCheck, Settings, None]):
    key = "unbound"
    title = "Unbound"
    stats = Stats
    current_fields = fields_of(edits.Veteran)
    sheet = Sheet
    settings = Settings
    checks = AnyCheck
    events = events.UnboundEvent
    threat = UnboundThreat
    player_bonus = 0

    current_values = staticmethod(edits.current_values)
    with_current_values = staticmethod(edits.with_current_values)

    def edit(
        self,
        sheet: Sheet,
        context: RuleContext,
        dice: Dice,
        stats: Mapping[str, object],
        others: Mapping[str, object] = {},
    ) -> Step:
        """Whoever imports a file, it cannot change Composure under Psychosis."""
        return edits.edit(sheet, context, dice, stats, by_gm=False)

    def strain(self, sheet: Sheet, settings: Settings) -> float:
        """Weigh lost Health (or else strong emotions), Traumas and Insanity. Nobody is lost, so it stays below 1."""
        if settings.emotional_health:
            pressure = 1 - sheet.health / sheet.stats.full_health
        else:
            pressure = min(1, sum(sheet.felt.values()) / 20)
        return 0.6 * pressure + 0.03 * (min(5, len(sheet.traumas)) + min(5, sheet.public.corruption))

    def roll(self, sheet: Sheet, context: RuleContext, dice: Dice, check: AnyCheck) -> Step:
        if isinstance(check, checks.ComposureCheck) and checks.is_suppressed(sheet, check):
            return Step(sheet, (events.FearSuppressed(check.source, already=True),))
        if not self.due(sheet, context, check):
            return Step(sheet, (events.CheckNotNeeded(),))
        match check:
            case checks.ComposureCheck():
                return composure.composure_check(sheet, context, dice, check)
            case checks.UrgeCheck():
                return composure.urge_check(sheet, context, dice, check)
            case checks.SuppressCheck():
                return composure.suppress_check(sheet, context, dice, check)
            case checks.MindSave():
                return composure.mind_save(sheet, context, dice, check)
            case checks.TriggerCheck():
                return trauma.trigger_check(sheet, context, dice, check)
            case checks.ManiaCheck():
                return insanity.mania_check(sheet, context, dice, check)
            case checks.PersonalityCheck() | checks.ReturnCheck():
                return insanity.personality_check(sheet, context, dice, check)
        assert_never(check)

    def passes(self, sheet: Sheet, context: RuleContext, dice: Dice, check: AnyCheck) -> bool:
        return checks.is_suppressed(sheet, check) or checks.roll_for(sheet, context.settings, check).rolled(dice).passed

    def outcomes(self, step: Step) -> Iterator[str]:
        first = step.events[0]
        yield "fails" if isinstance(first, events.D20Rolled) and not first.roll.passed else "passes"
        for event in step.events:
            if isinstance(event, events.ManiaChanged):
                yield f"manic:{event.emotion}" if event.emotion else "mania-ends"
            elif isinstance(event, events.MindSaveFailed) or (isinstance(event, events.TriggerFired) and event.extreme):
                yield "risks-trauma"
        if any(isinstance(check, checks.MindSave) for check in step.owes):
            yield "mind-save"

    def without_numbers(self, event: Event) -> Event:
        if isinstance(event, events.D20Rolled):
            return Outcome("passes" if event.roll.passed else "fails")
        if isinstance(event, events.TraumaProposed | events.TraumaAccepted | events.TraumaDeclined):
            return event  # its card is where the player answers
        if isinstance(event, events.PsychosisRolled | events.PersonalitySwitched | events.FearSuppressed):
            return event
        return Outcome("risks-trauma" if isinstance(event, events.MindSaveFailed) else "")

    def usual_checks(self, sheet: Sheet, context: RuleContext) -> Iterator[tuple[str, RuleContext, AnyCheck]]:
        yield from ((f"dc:{dc}", context, checks.ComposureCheck(dc)) for dc in USUAL_DCS)
        yield from ((f"urge:{emotion}", context, checks.UrgeCheck(emotion)) for emotion in sheet.felt)
        if sheet.emotional.active:
            yield "mania", context, checks.ManiaCheck()
        if sheet.personality.active:
            yield "personality", context, checks.personality_check_for(sheet)

    def due(self, sheet: Sheet, context: RuleContext, check: AnyCheck) -> bool:
        return checks.is_due(sheet, context.settings, check)

    def has_turn_effects(self, sheet: Sheet, context: RuleContext) -> bool:
        return sheet.fleeing > 0

    def turn(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        return _flee(sheet, 1)

    def pass_time(self, sheet: Sheet, context: RuleContext, dice: Dice, rounds: int) -> Step:
        """Let time pass. A sheet on which nothing flees or counts days is left as it is."""
        step = _flee(sheet, rounds)
        if not _counts_days(sheet):
            return step
        days, clock = divmod(sheet.clock + rounds, DAY)
        if days:
            step = step.then(_pass_days(step.sheet, context, days))
        return step.then(Step(replace(step.sheet, clock=clock if _counts_days(step.sheet) else 0)))

    def move_clock(self, sheet: Sheet, rounds: int) -> Sheet:
        return replace(sheet, clock=max(0, min(DAY - 1, sheet.clock + rounds)))

    def end_scene(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        """End flight, suppression and any delusion. The recap is the same with and without a delusion."""
        health = (sheet.health, sheet.stats.full_health) if context.settings.emotional_health else None
        recap = events.SceneRecap(tuple(sheet.felt.items()), health, len(sheet.traumas), sheet.mania, sheet.switched)
        return Step(replace(sheet, fleeing=0, suppressing="", deluded=False, delusion=""), (recap,))

    def rest(self, sheet: Sheet, context: RuleContext, dice: Dice, nights: int = 1) -> Step:
        """Take Long Rests, each of which is a day. Only the last morning asks for waking checks."""
        step = emotions.recover(replace(sheet, clock=0, fleeing=0), context, nights)
        step = step.then(_pass_days(step.sheet, context, nights))
        return step.then(insanity.waking_checks(step.sheet))


def _flee(sheet: Sheet, rounds: int) -> Step:
    if not sheet.fleeing:
        return Step(sheet)
    left = max(0, sheet.fleeing - rounds)
    return Step(replace(sheet, fleeing=left), (events.RoundsFled(left),))


def _counts_days(sheet: Sheet) -> bool:
    """Whether a day could change the sheet. Psychosis always counts, since a sheet left alone would hint at a cure."""
    treatments = [trauma.treatment for trauma in sheet.traumas] + [sheet.insanity(t).treatment for t in INSANITIES]
    return (
        bool(sheet.psychosis.points or sheet.secretly_cured)
        or any(trauma.worsens for trauma in sheet.traumas)
        or any(treatment.fades or treatment.suppressed or treatment.addressed for treatment in treatments)
    )


def _pass_days(sheet: Sheet, context: RuleContext, days: int) -> Step:
    step = trauma.pass_days(sheet, context.settings, days)
    return step.then(insanity.pass_days(step.sheet, days))
