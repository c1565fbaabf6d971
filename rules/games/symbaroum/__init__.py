"""Symbaroum: Despair and Dismay, after the fan rules from The Iron Pact."""

from collections.abc import Iterator

from rules.dice import Dice
from rules.games.symbaroum import attributes, despair, dismay, foundry
from rules.games.symbaroum.events import Lost, Resisted, SymbaroumEvent, Traumatised
from rules.games.symbaroum.sheet import (
    Around,
    Aura,
    DespairTest,
    DismayTest,
    FearTest,
    Settings,
    Sheet,
    Stats,
    Step,
)
from rules.games.symbaroum.tables import DEGREES, DISMAY
from rules.ruleset import Ruleset


class Symbaroum(Ruleset[Sheet, FearTest, Settings, Aura]):
    key = "symbaroum"
    title = "Symbaroum"
    stats = Stats
    sheet = Sheet
    settings = Settings
    tests = FearTest
    events = SymbaroumEvent
    detail = Aura

    def new_sheet(self, stats: Stats) -> Sheet:
        return Sheet(stats)

    def read_character(self, text: str) -> tuple[str, Stats]:
        return foundry.read_actor(text)

    def lost(self, sheet: Sheet) -> bool:
        return sheet.lost

    def roll(self, sheet: Sheet, around: Around, dice: Dice, test: FearTest) -> Step:
        if isinstance(test, DespairTest):
            return despair.despair_test(sheet, around, dice, test)
        return dismay.dismay_test(sheet, around, dice, test)

    def passes(self, sheet: Sheet, around: Around, dice: Dice, test: FearTest) -> bool:
        return attributes.resist(sheet, around, dice, test).passed

    def outcomes(self, step: Step) -> Iterator[str]:
        for event in step.events:
            if isinstance(event, Resisted):
                yield "holds" if event.passed else "fails"
            elif isinstance(event, Traumatised | Lost):
                yield "lost" if isinstance(event, Lost) else "Trauma"

    def usual_tests(self, sheet: Sheet, around: Around) -> Iterator[tuple[str, Around, FearTest]]:
        calm = Around(around.settings)
        yield from ((degree.title(), calm, DespairTest(degree)) for degree in DEGREES)
        yield from ((f"Dismay {row.numeral}", calm, DismayTest(level)) for level, row in DISMAY.items())

    def due(self, sheet: Sheet, around: Around, test: FearTest) -> bool:
        return isinstance(test, DespairTest) or bool(around.sources)

    def recurs(self, sheet: Sheet, around: Around) -> bool:
        return bool(around.sources or sheet.dread or any(reacting.turns for reacting in sheet.reactions))

    def turn(self, sheet: Sheet, around: Around, dice: Dice) -> Step:
        return dismay.new_turn(sheet, around, dice)

    def pass_time(self, sheet: Sheet, around: Around, dice: Dice, rounds: int) -> Step:
        return dismay.time_passes(sheet)

    def end_scene(self, sheet: Sheet, around: Around, dice: Dice) -> Step:
        return despair.recover(sheet)
