"""The Ruleset that connects Symbaroum's rules to the code that all games share."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.symbaroum import despair, dismay, foundry, rolls
from rules.games.symbaroum.events import CharacterLost, FearTestRolled, SymbaroumEvent, TraumaGained
from rules.games.symbaroum.sheet import (
    Aura,
    DespairTest,
    DismayTest,
    FearTest,
    RuleContext,
    Settings,
    Sheet,
    Stats,
    Step,
    ThreatOptions,
    Veteran,
)
from rules.games.symbaroum.tables import CONDITIONS, DEGREES, DISMAY, REACTIONS
from rules.model.events import Event
from rules.model.ruleset import LOST_FIELD, Ruleset
from rules.parsing.fields import fields_of
from rules.refusal import Refusal


class Symbaroum(Ruleset[Sheet, FearTest, Settings, Aura]):
    key = "symbaroum"
    title = "Symbaroum"
    stats = Stats
    current_fields = (*fields_of(Veteran), LOST_FIELD)
    sheet = Sheet
    settings = Settings
    checks = FearTest
    events = SymbaroumEvent
    detail = Aura
    threat = ThreatOptions
    own_rows = (*REACTIONS, *CONDITIONS)

    read_character = staticmethod(foundry.read_actor)
    edit = staticmethod(despair.edit)

    def current_values(self, sheet: Sheet, context: RuleContext) -> dict[str, Any]:
        return {
            "despair": sheet.despair,
            "temporary": sheet.temporary,
            "permanent": sheet.permanent,
            "maximum": sheet.stats.maximum,
            "threshold": sheet.stats.threshold,
            "lost": sheet.lost,
        }

    def with_current_values(self, sheet: Sheet, context: RuleContext, values: Mapping[str, Any]) -> Sheet:
        sheet = replace(sheet, **values)
        if sheet.at_maximum:
            raise Refusal(
                "That makes {total} Despair, and at their Maximum of {maximum} the character would be lost already.",
                total=sheet.despair,
                maximum=sheet.stats.maximum,
            )
        return sheet

    def roll(self, sheet: Sheet, context: RuleContext, dice: Dice, test: FearTest) -> Step:
        if isinstance(test, DespairTest):
            return despair.despair_test(sheet, context, dice, test)
        return dismay.dismay_test(sheet, context, dice, test)

    def passes(self, sheet: Sheet, context: RuleContext, dice: Dice, test: FearTest) -> bool:
        return rolls.roll_fear_test(sheet, context, dice, test).passed

    def outcomes(self, step: Step) -> Iterator[str]:
        for event in step.events:
            if isinstance(event, FearTestRolled):
                yield "holds" if event.passed else "fails"
            elif isinstance(event, TraumaGained):
                yield "trauma"
            elif isinstance(event, CharacterLost):
                yield "lost"

    def usual_checks(self, sheet: Sheet, context: RuleContext) -> Iterator[tuple[str, RuleContext, FearTest]]:
        calm = RuleContext(context.settings)
        yield from ((degree, calm, DespairTest(degree)) for degree in DEGREES)
        yield from ((f"dismay-{level}", calm, DismayTest(level)) for level in DISMAY)

    def strain(self, sheet: Sheet, settings: Settings) -> float:
        """Only being lost is 1, so someone whom an edit left at the Maximum counts as a point short of it."""
        return 1.0 if sheet.lost else min(sheet.despair, sheet.stats.maximum - 1) / sheet.stats.maximum

    def replaced_events(self, earlier: Sequence[Event], event: Event) -> Sequence[Event]:
        """A Trauma that a GM chose takes the place of the one before it."""
        if isinstance(event, TraumaGained) and event.chosen:
            return [old for old in earlier if isinstance(old, TraumaGained)][-1:]
        return []

    def due(self, sheet: Sheet, context: RuleContext, test: FearTest) -> bool:
        return isinstance(test, DespairTest) or bool(context.sources)

    def has_turn_effects(self, sheet: Sheet, context: RuleContext) -> bool:
        return bool(context.sources or sheet.dread or any(active.turns for active in sheet.reactions))

    def turn(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        step = dismay.new_turn(sheet)
        return step.then(dismay.request_test(step.sheet, context, dice))

    def pass_time(self, sheet: Sheet, context: RuleContext, dice: Dice, rounds: int) -> Step:
        return dismay.pass_time(sheet)

    def end_scene(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        return despair.end_scene(sheet)
