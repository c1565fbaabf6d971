"""Unbound: Emotion and Insanity Tracks."""

from collections.abc import Iterator
from typing import assert_never

from rules.dice.base import Dice
from rules.games.unbound import checks, composure, days, events, insanity, trauma
from rules.games.unbound.checks import AnyCheck
from rules.games.unbound.sheet import RuleContext, Settings, Sheet, Stats, Step
from rules.model.ruleset import Ruleset

USUAL_DCS = (10, 15, 20, 25)


class Unbound(Ruleset[Sheet, AnyCheck, Settings, None]):
    key = "unbound"
    title = "Unbound"
    stats = Stats
    sheet = Sheet
    settings = Settings
    checks = AnyCheck
    events = events.UnboundEvent

    def new_sheet(self, stats: Stats) -> Sheet:
        return Sheet(stats)

    def lost(self, sheet: Sheet) -> bool:
        """Nothing in these rules takes a character out of play."""
        return False

    def roll(self, sheet: Sheet, context: RuleContext, dice: Dice, test: AnyCheck) -> Step:
        if not self.due(sheet, context, test):
            return Step(sheet, (events.Lapsed(),))
        match test:
            case checks.ComposureCheck():
                return composure.composure_check(sheet, context, dice, test)
            case checks.UrgeCheck():
                return composure.urge_check(sheet, context, dice, test)
            case checks.SuppressCheck():
                return composure.suppress_check(sheet, context, dice, test)
            case checks.MindSave():
                return composure.mind_save(sheet, context, dice, test)
            case checks.TriggerCheck():
                return trauma.trigger_check(sheet, context, dice, test)
            case checks.ManiaCheck():
                return insanity.mania_check(sheet, context, dice, test)
            case checks.PersonalityCheck() | checks.ReturnCheck():
                return insanity.personality_check(sheet, context, dice, test)
        assert_never(test)

    def passes(self, sheet: Sheet, context: RuleContext, dice: Dice, test: AnyCheck) -> bool:
        return checks.is_braved(sheet, test) or checks.roll_for(sheet, context.settings, test).thrown(dice).passed

    def outcomes(self, step: Step) -> Iterator[str]:
        first = step.events[0]
        yield "fails" if isinstance(first, events.Checked) and not first.roll.passed else "passes"
        for event in step.events:
            if isinstance(event, events.Manic):
                yield f"manic with {event.emotion.title()}" if event.emotion else "mania ends"
            elif isinstance(event, events.Broke) or (isinstance(event, events.Fired) and event.extreme):
                yield "risks Trauma"
        if any(isinstance(test, checks.MindSave) for test in step.owes):
            yield "Mind Save"

    def usual_checks(self, sheet: Sheet, context: RuleContext) -> Iterator[tuple[str, RuleContext, AnyCheck]]:
        yield from ((f"DC {dc}", context, checks.ComposureCheck(dc)) for dc in USUAL_DCS)
        yield from ((f"{emotion.title()}'s urge", context, checks.UrgeCheck(emotion)) for emotion in sheet.felt)
        if sheet.emotional.active:
            yield "Mania", context, checks.ManiaCheck()
        if sheet.personality.active:
            yield "Personality", context, checks.contest_of(sheet)

    def due(self, sheet: Sheet, context: RuleContext, test: AnyCheck) -> bool:
        return checks.is_due(sheet, context.settings, test)

    def has_turn_effects(self, sheet: Sheet, context: RuleContext) -> bool:
        return sheet.fleeing > 0

    def turn(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        return days.flee(sheet, 1)

    def pass_time(self, sheet: Sheet, context: RuleContext, dice: Dice, rounds: int) -> Step:
        return days.pass_time(sheet, context, rounds)

    def end_scene(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        return days.end_scene(sheet, context)

    def rest(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        return days.rest(sheet, context)
