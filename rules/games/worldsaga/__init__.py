"""World Saga: Courage, Fears and Traumas."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.dice import Dice
from rules.games.worldsaga import recovery, rolls
from rules.games.worldsaga.events import Maddened, Rolled, SagaEvent, StateChanged, Traumatised
from rules.games.worldsaga.sheet import (
    Around,
    ConfrontFear,
    Held,
    LosingControl,
    OrdinaryTest,
    SagaTest,
    Settings,
    Sheet,
    Stats,
    Step,
    SuppressTrauma,
)
from rules.games.worldsaga.tables import PASSES
from rules.ruleset import Ruleset


class WorldSaga(Ruleset[Sheet, SagaTest, Settings, None]):
    key = "worldsaga"
    title = "World Saga"
    stats = Stats
    sheet = Sheet
    settings = Settings
    tests = SagaTest
    events = SagaEvent

    def new_sheet(self, stats: Stats) -> Sheet:
        return Sheet(stats, stats.courage)

    def lost(self, sheet: Sheet) -> bool:
        return sheet.lost

    def roll(self, sheet: Sheet, around: Around, dice: Dice, test: SagaTest) -> Step:
        return rolls.roll(sheet, around, dice, test)

    def passes(self, sheet: Sheet, around: Around, dice: Dice, test: SagaTest) -> bool:
        return rolls.throw(sheet, around.settings, dice, test).outcome in PASSES

    def outcomes(self, step: Step) -> Iterator[str]:
        for event in step.events:
            match event:
                case Rolled(outcome=outcome):
                    yield "passes" if outcome in PASSES else "fails"
                case Traumatised():
                    yield "Trauma"
                case Maddened():
                    yield "lost"
                case StateChanged(state=state):
                    yield "regains control" if state == "steady" else state.replace("-", " ").title()

    def usual_tests(self, sheet: Sheet, around: Around) -> Iterator[tuple[str, Around, SagaTest]]:
        yield "Resolve test", around, OrdinaryTest()
        yield "Confront the next Fear", around, ConfrontFear(earlier=sheet.fear)
        if sheet.state == "losing-control":
            yield "Losing Control", around, LosingControl()
        for trauma in dict.fromkeys(held.trauma for held in sheet.traumas if held.suppressed):
            yield f"Suppress {trauma}", around, SuppressTrauma(trauma=trauma)

    def due(self, sheet: Sheet, around: Around, test: SagaTest) -> bool:
        match test:
            case LosingControl():
                return sheet.state == "losing-control"
            case SuppressTrauma(trauma=trauma):
                return Held(trauma, suppressed=True) in sheet.traumas
        return isinstance(test, ConfrontFear) or sheet.can_act

    def recurs(self, sheet: Sheet, around: Around) -> bool:
        return sheet.state == "losing-control"

    def turn(self, sheet: Sheet, around: Around, dice: Dice) -> Step:
        return Step(replace(sheet, latest=None), owes=(LosingControl(),) if self.recurs(sheet, around) else ())

    def pass_time(self, sheet: Sheet, around: Around, dice: Dice, rounds: int) -> Step:
        return Step(replace(sheet, latest=None))

    def end_scene(self, sheet: Sheet, around: Around, dice: Dice) -> Step:
        return recovery.danger_passes(sheet, around.settings)

    def rest(self, sheet: Sheet, around: Around, dice: Dice) -> Step:
        return recovery.sleep(sheet, around, dice)
