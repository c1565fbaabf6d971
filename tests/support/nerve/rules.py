"""Roll a d6 at or under your Nerve, or gain a Fright. The third Fright breaks you."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.model import ruleset
from rules.model.events import Event
from rules.model.ruleset import Ruleset, Step


class Stats(Struct, frozen=True):
    nerve: Annotated[int, Meta(ge=1, le=5, description="From 1 to 5.")]


class Sheet(Struct, frozen=True):
    stats: Stats
    frights: Annotated[int, Meta(ge=0, le=3)] = 0


class NerveTest(ruleset.Check, frozen=True, tag="NerveTest"):
    difficulty = ("penalty",)
    penalty: Annotated[int, Meta(ge=0, le=5)]


class ThreatOptions(Struct, frozen=True):
    penalty: Annotated[int, Meta(ge=0, le=5, description="How frightening it is.")] = 0


class Faced(Event, frozen=True, tag="Faced"):
    face: int
    needed: int


class Frightened(Event, frozen=True, tag="Frightened"):
    frights: int


class Steadied(Event, frozen=True, tag="Steadied"):
    frights: int


class Nerve(Ruleset):
    key = "nerve"
    title = "Nerve"
    stats = Stats
    sheet = Sheet
    settings = ruleset.Settings
    checks = NerveTest
    threat = ThreatOptions
    events = Faced | Frightened | Steadied

    def new_sheet(self, stats):
        return Sheet(stats)

    def lost(self, sheet):
        return sheet.frights == 3

    def strain(self, sheet, settings):
        return sheet.frights / 3

    def passes(self, sheet, context, dice, check):
        faced = face(sheet, dice, check)
        return faced.face <= faced.needed

    def roll(self, sheet, context, dice, check):
        faced = face(sheet, dice, check)
        if faced.face <= faced.needed:
            return Step(sheet, (faced,))
        return Step(replace(sheet, frights=sheet.frights + 1), (faced, Frightened(sheet.frights + 1)))

    def outcomes(self, step):
        yield "holds" if len(step.events) == 1 else "fails"
        if self.lost(step.sheet):
            yield "lost"

    def usual_checks(self, sheet, context):
        return [(f"penalty:{penalty}", context, NerveTest(penalty)) for penalty in range(3)]

    def end_scene(self, sheet, context, dice):
        sheet = sheet if self.lost(sheet) else Sheet(sheet.stats)
        return Step(sheet, (Steadied(sheet.frights),))


def face(sheet, dice, check):
    needed = sheet.stats.nerve - check.penalty
    return Faced(dice.roll(6, [needed]), needed)
