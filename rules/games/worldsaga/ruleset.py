"""World Saga: Courage, Fears and Traumas."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.worldsaga import edits, rolls, valiant
from rules.games.worldsaga.courage import reserve
from rules.games.worldsaga.events import (
    AnyEvent,
    CharacterLost,
    D20Rolled,
    DangerPassed,
    Slept,
    StateChanged,
    TraumaGained,
    ValiantActionUsed,
)
from rules.games.worldsaga.sheet import (
    AnyCheck,
    ConfrontFear,
    HeldTrauma,
    LosingControl,
    OrdinaryCheck,
    RuleContext,
    Settings,
    Sheet,
    Stats,
    Step,
    SuppressTrauma,
    ThreatOptions,
)
from rules.games.worldsaga.tables import PASSES, STATES
from rules.model.events import Event, Outcome
from rules.model.ruleset import LOST_FIELD, Ruleset
from rules.parsing.fields import fields_of


class WorldSaga(Ruleset[Sheet, AnyCheck, Settings, None]):
    key = "worldsaga"
    title = "World Saga"
    stats = Stats
    current_fields = (*fields_of(edits.Veteran), LOST_FIELD)
    sheet = Sheet
    settings = Settings
    checks = AnyCheck
    events = AnyEvent
    threat = ThreatOptions
    player_bonus = 3  # Boons

    roll = staticmethod(rolls.roll)
    replaced_events = staticmethod(valiant.replaced_events)
    edit = staticmethod(edits.edit)
    current_values = staticmethod(edits.current_values)
    with_current_values = staticmethod(edits.with_current_values)

    def new_sheet(self, stats: Stats) -> Sheet:
        return Sheet(stats, stats.courage)

    def strain(self, sheet: Sheet, settings: Settings) -> float:
        """Weigh Traumas most, as only they end a character. Lost Courage, Fear and lost control share the rest."""
        if sheet.lost:
            return 1
        maximum = sheet.maximum(settings)
        drained = 1 - sheet.courage_left(settings) / maximum if maximum else 1
        traumas = sum(0.15 if held.suppressed else 0.2 for held in sheet.traumas)
        return traumas + 0.15 * drained + 0.1 * min(sheet.fear, 3) / 3 + 0.1 * STATES.index(sheet.state) / 3

    def passes(self, sheet: Sheet, context: RuleContext, dice: Dice, check: AnyCheck) -> bool:
        return rolls.roll_d20(sheet, context.settings, dice, check).outcome in PASSES

    def outcomes(self, step: Step) -> Iterator[str]:
        for event in step.events:
            match event:
                case D20Rolled(outcome=outcome):
                    yield "passes" if outcome in PASSES else "fails"
                case TraumaGained():
                    yield "trauma"
                case CharacterLost():
                    yield "lost"
                case StateChanged(state=state):
                    yield "regains-control" if state == "steady" else state

    def without_numbers(self, event: Event) -> Event:
        if isinstance(event, ValiantActionUsed) and event.lowered is not None:
            return Outcome("passes")
        return super().without_numbers(event)

    def usual_checks(self, sheet: Sheet, context: RuleContext) -> Iterator[tuple[str, RuleContext, AnyCheck]]:
        yield "resolve-test", context, OrdinaryCheck()
        yield "next-fear", context, ConfrontFear(earlier=sheet.fear)
        if sheet.state == "losing-control":
            yield "losing-control", context, LosingControl()
        for trauma in dict.fromkeys(held.trauma for held in sheet.traumas if held.suppressed):
            yield f"suppress:{trauma}", context, SuppressTrauma(trauma=trauma)

    def due(self, sheet: Sheet, context: RuleContext, check: AnyCheck) -> bool:
        match check:
            case LosingControl():
                return sheet.state == "losing-control"
            case SuppressTrauma(trauma=trauma):
                return HeldTrauma(trauma, suppressed=True) in sheet.traumas
            case ConfrontFear(earlier=earlier):
                return sheet.fear > earlier
        return sheet.can_act

    def has_turn_effects(self, sheet: Sheet, context: RuleContext) -> bool:
        return sheet.state == "losing-control"

    def turn(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        return Step(
            replace(sheet, latest=None), owes=(LosingControl(),) if self.has_turn_effects(sheet, context) else ()
        )

    def pass_time(self, sheet: Sheet, context: RuleContext, dice: Dice, rounds: int) -> Step:
        return Step(replace(sheet, latest=None))

    def end_scene(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        recap = DangerPassed(sheet.state, reserve(sheet, context.settings), sheet.fear, sheet.traumas, sheet.lost)
        at_risk = [held.trauma for held in sheet.traumas if held.suppressed and sheet.faltered]
        checks = tuple(SuppressTrauma(trauma=trauma, frightened=sheet.fear > 0) for trauma in at_risk)
        return Step(replace(sheet, state="steady", faltered=False, latest=None), (recap,), checks)

    def rest(self, sheet: Sheet, context: RuleContext, dice: Dice, nights: int = 1) -> Step:
        return Step(replace(sheet, fear=0, latest=None), (Slept(sheet.fear, reserve(sheet, context.settings)),))
