"""Zamani: Fear and Sanity, after the rules by Joseph Teller and Kiralee McCauley."""

from collections.abc import Iterator

from rules.dice.base import Dice
from rules.games.zamani import fear, shock, timers
from rules.games.zamani.events import Faced, RecoveryTried, Shielded, TraitGained, ZamaniEvent
from rules.games.zamani.sheet import (
    Fear,
    FearRoll,
    RecoveryCheck,
    RuleContext,
    Settings,
    Sheet,
    Stats,
    Step,
    ZamaniTest,
)
from rules.model.ruleset import Ruleset

USUAL_STRENGTHS = (1, 3, 5, 7, 10, 15)


class Zamani(Ruleset[Sheet, ZamaniTest, Settings, Fear]):
    key = "zamani"
    title = "Zamani"
    stats = Stats
    sheet = Sheet
    settings = Settings
    checks = ZamaniTest
    events = ZamaniEvent
    detail = Fear

    def new_sheet(self, stats: Stats) -> Sheet:
        return Sheet(stats)

    def lost(self, sheet: Sheet) -> bool:
        return False

    def roll(self, sheet: Sheet, context: RuleContext, dice: Dice, test: ZamaniTest) -> Step:
        if isinstance(test, RecoveryCheck):
            return shock.check(sheet, context, dice, test)
        return fear.roll(sheet, context, dice, test)

    def passes(self, sheet: Sheet, context: RuleContext, dice: Dice, test: ZamaniTest) -> bool:
        if isinstance(test, RecoveryCheck):
            return not shock.check(sheet, context, dice, test).sheet.shock
        return bool(fear.shield(sheet, test)) or fear.throw(sheet, context.settings, dice, test).result == "resisted"

    def outcomes(self, step: Step) -> Iterator[str]:
        for event in step.events:
            match event:
                case Faced(result=result):
                    yield "resists" if result == "resisted" else result
                case Shielded():
                    yield "unaffected"
                case RecoveryTried(passed=passed):
                    yield "recovers" if passed else "stays in shock"
                case TraitGained(trait=trait) if trait.kind == "phobia":
                    yield "Phobia"

    def usual_checks(self, sheet: Sheet, context: RuleContext) -> Iterator[tuple[str, RuleContext, ZamaniTest]]:
        if sheet.shock:
            yield "Recovery check, house rule", context, RecoveryCheck()
            return
        for strength in USUAL_STRENGTHS:
            stranger = Fear("creature", strength, "something new")
            yield f"Strength {strength}, house rule", context, FearRoll(stranger.like, stranger, again=True)

    def due(self, sheet: Sheet, context: RuleContext, test: ZamaniTest) -> bool:
        return bool(sheet.shock) if isinstance(test, RecoveryCheck) else fear.due(sheet, context, test)

    def has_turn_effects(self, sheet: Sheet, context: RuleContext) -> bool:
        running = any(met.in_force or met.state == "woken" for met in sheet.encounters)
        return bool(running or sheet.shock or any(source.rounds for source in context.sources))

    def on_sources_changed(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        return timers.settle(sheet, context)

    def turn(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        step = shock.next_round(sheet)
        return step.then(timers.elapse(step.sheet, context, 1))

    def pass_time(self, sheet: Sheet, context: RuleContext, dice: Dice, rounds: int) -> Step:
        step = shock.jump(sheet, context, dice, rounds)
        return step.then(timers.elapse(step.sheet, context, rounds))

    def end_scene(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        return timers.end_scene(sheet, context)
