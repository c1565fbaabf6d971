"""Unbound: Emotion and Insanity Tracks."""

from collections.abc import Iterator
from typing import assert_never

from rules.dice import Dice
from rules.games.unbound import checks, composure, days, events, insanity, trauma
from rules.games.unbound.checks import AnyCheck
from rules.games.unbound.sheet import Around, Settings, Sheet, Stats, Step
from rules.ruleset import Ruleset

USUAL_DCS = (10, 15, 20, 25)


class Unbound(Ruleset[Sheet, AnyCheck, Settings, None]):
    key = "unbound"
    title = "Unbound"
    stats = Stats
    sheet = Sheet
    settings = Settings
    tests = AnyCheck
    events = events.UnboundEvent

    def new_sheet(self, stats: Stats) -> Sheet:
        return Sheet(stats)

    def lost(self, sheet: Sheet) -> bool:
        """Nothing in these rules takes a character out of play."""
        return False

    def roll(self, sheet: Sheet, around: Around, dice: Dice, test: AnyCheck) -> Step:
        if not self.due(sheet, around, test):
            return Step(sheet, (events.Lapsed(),))
        match test:
            case checks.ComposureCheck():
                return composure.composure_check(sheet, around, dice, test)
            case checks.UrgeCheck():
                return composure.urge_check(sheet, around, dice, test)
            case checks.SuppressCheck():
                return composure.suppress_check(sheet, around, dice, test)
            case checks.MindSave():
                return composure.mind_save(sheet, around, dice, test)
            case checks.TriggerCheck():
                return trauma.trigger_check(sheet, around, dice, test)
            case checks.ManiaCheck():
                return insanity.mania_check(sheet, around, dice, test)
            case checks.PersonalityCheck() | checks.ReturnCheck():
                return insanity.personality_check(sheet, around, dice, test)
        assert_never(test)

    def passes(self, sheet: Sheet, around: Around, dice: Dice, test: AnyCheck) -> bool:
        return checks.is_braved(sheet, test) or checks.roll_for(sheet, around.settings, test).thrown(dice).passed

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

    def usual_tests(self, sheet: Sheet, around: Around) -> Iterator[tuple[str, Around, AnyCheck]]:
        yield from ((f"DC {dc}", around, checks.ComposureCheck(dc)) for dc in USUAL_DCS)
        yield from ((f"{emotion.title()}'s urge", around, checks.UrgeCheck(emotion)) for emotion in sheet.felt)
        if sheet.emotional.active:
            yield "Mania", around, checks.ManiaCheck()
        if sheet.personality.active:
            yield "Personality", around, checks.contest_of(sheet)

    def due(self, sheet: Sheet, around: Around, test: AnyCheck) -> bool:
        return checks.is_due(sheet, around.settings, test)

    def recurs(self, sheet: Sheet, around: Around) -> bool:
        return sheet.fleeing > 0

    def turn(self, sheet: Sheet, around: Around, dice: Dice) -> Step:
        return days.flee(sheet, 1)

    def pass_time(self, sheet: Sheet, around: Around, dice: Dice, rounds: int) -> Step:
        return days.pass_time(sheet, around, rounds)

    def end_scene(self, sheet: Sheet, around: Around, dice: Dice) -> Step:
        return days.end_scene(sheet, around)

    def rest(self, sheet: Sheet, around: Around, dice: Dice) -> Step:
        return days.rest(sheet, around)
