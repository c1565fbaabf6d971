"""Zamani as the shared code sees it: the Ruleset that joins its rules together."""

from collections.abc import Iterator

from rules.dice.base import Dice
from rules.games.zamani import edits, fear, shock, timers
from rules.games.zamani.events import FearRolled, RecoveryRolled, RollSkipped, TraitGained, ZamaniEvent
from rules.games.zamani.sheet import (
    LEVELS,
    USUAL_STRENGTHS,
    Fear,
    FearRoll,
    RecoveryCheck,
    RuleContext,
    Settings,
    Sheet,
    Stats,
    Step,
    ThreatOptions,
    ZamaniCheck,
)
from rules.model.ruleset import Ruleset
from rules.parsing.fields import fields_of


class Zamani(Ruleset[Sheet, ZamaniCheck, Settings, Fear]):
    key = "zamani"
    title = "Zamani"
    stats = Stats
    current_fields = fields_of(edits.Veteran)
    sheet = Sheet
    settings = Settings
    checks = ZamaniCheck
    events = ZamaniEvent
    detail = Fear
    threat = ThreatOptions
    target_tells_of_source = True  # its strength, and which traits count against it

    edit = staticmethod(edits.edit)
    current_values = staticmethod(edits.current_values)
    with_current_values = staticmethod(edits.with_current_values)

    def strain(self, sheet: Sheet, settings: Settings) -> float:
        """Nobody is ever lost, so shock is the end of the scale."""
        return sheet.fear_rank / len(LEVELS)

    def roll(self, sheet: Sheet, context: RuleContext, dice: Dice, check: ZamaniCheck) -> Step:
        if isinstance(check, RecoveryCheck):
            return shock.roll(sheet, context, dice, check)
        return fear.roll(sheet, context, dice, check)

    def passes(self, sheet: Sheet, context: RuleContext, dice: Dice, check: ZamaniCheck) -> bool:
        if isinstance(check, RecoveryCheck):
            return not shock.roll(sheet, context, dice, check).sheet.shock
        if fear.skip_reason(sheet, check):
            return True
        return fear.roll_result(sheet, context.settings, dice, check).result == "resisted"

    def outcomes(self, step: Step) -> Iterator[str]:
        for event in step.events:
            match event:
                case FearRolled(result=result):
                    yield "resists" if result == "resisted" else result
                case RollSkipped():
                    yield "unaffected"
                case RecoveryRolled(passed=passed):
                    yield "recovers" if passed else "stays-in-shock"
                case TraitGained(trait=trait) if trait.kind == "phobia":
                    yield "Phobia"

    def is_major(self, outcome: str) -> bool:
        return outcome in ("X", "C", "C!", "Phobia")

    def usual_checks(self, sheet: Sheet, context: RuleContext) -> Iterator[tuple[str, RuleContext, ZamaniCheck]]:
        if sheet.shock:
            yield "recovery-check", context, RecoveryCheck()
            return
        for strength in USUAL_STRENGTHS:
            yield f"strength:{strength}", context, FearRoll("", Fear("creature", strength, ""), again=True)

    def due(self, sheet: Sheet, context: RuleContext, check: ZamaniCheck) -> bool:
        return bool(sheet.shock) if isinstance(check, RecoveryCheck) else fear.due(sheet, context, check)

    def has_turn_effects(self, sheet: Sheet, context: RuleContext) -> bool:
        running = any(met.in_force or met.state == "woken" for met in sheet.encounters)
        return bool(running or sheet.shock or any(source.rounds for source in context.sources))

    def on_sources_changed(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        return timers.update(sheet, context)

    def turn(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        step = shock.next_round(sheet)
        return step.then(timers.elapse(step.sheet, context, 1))

    def pass_time(self, sheet: Sheet, context: RuleContext, dice: Dice, rounds: int) -> Step:
        step = shock.jump(sheet, context, dice, rounds)
        return step.then(timers.elapse(step.sheet, context, rounds))

    def end_scene(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        return timers.end_scene(sheet, context)
