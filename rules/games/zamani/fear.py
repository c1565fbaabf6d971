"""The fear's roll against Spirit, and what each result does."""

from bisect import bisect_right

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.zamani import shock, timers, traits
from rules.games.zamani.events import Cause, Cornered, Defence, Faced, Immunised, Shielded, Struck
from rules.games.zamani.sheet import (
    ENCOUNTERS,
    LEVELS,
    Encounter,
    FearRoll,
    Level,
    Result,
    RuleContext,
    Settings,
    Sheet,
    Step,
    Trait,
)
from rules.parsing.durations import MINUTE
from rules.parsing.names import named
from rules.refusal import Refusal

_RESULTS: tuple[Result, ...] = ("resisted", *LEVELS)


def defence(sheet: Sheet, settings: Settings, test: FearRoll) -> Defence:
    """The penalty from other sources counts, since Spirit is a defence."""
    changes: tuple[tuple[Cause, int], ...] = (
        *((trait.kind, traits.change(trait, settings)) for trait in traits.against(sheet, test.fear)),
        ("fear", sheet.without(test.source).penalty),
        ("modifier", test.modifier),
    )
    counted = tuple(change for change in changes if change[1])
    return Defence(sheet.stats.spirit, counted, test.fear.strength, settings.base, settings.step)


def shield(sheet: Sheet, test: FearRoll) -> Shielded | None:
    """Why this source cannot make them roll now, if it cannot."""
    if sheet.shock:
        return Shielded(test.source, "shock")
    met = named(sheet.encounters, test.source)
    if met and met.hour and not test.again:
        return Shielded(met.name, "immune" if met.state == "immune" else "affected", met.hour)
    return None


def due(sheet: Sheet, context: RuleContext, test: FearRoll) -> bool:
    met = named(sheet.encounters, test.source)
    return bool(named(context.sources, test.source) or (met and met.spell)) and not shield(sheet, test)


def meet(sheet: Sheet, context: RuleContext, dice: Dice, test: FearRoll) -> Step:
    """A source is called: the roll is owed, unless something shields them from it."""
    if shielded := shield(sheet, test):
        return Step(sheet, (shielded,))
    _require_room(sheet, test)
    return Step(sheet, owes=(test,))


def throw(sheet: Sheet, settings: Settings, dice: Dice, test: FearRoll) -> Faced:
    defended = defence(sheet, settings, test)
    if test.result:
        return Faced(test.result, defended, None)
    face = dice.roll(100, [defended.target - floor for floor in settings.floors])
    return Faced(_RESULTS[bisect_right(settings.floors, defended.target - face)], defended, face)


def roll(sheet: Sheet, context: RuleContext, dice: Dice, test: FearRoll) -> Step:
    """The result replaces whatever this source had done before, and starts a new hour."""
    if shielded := shield(sheet, test):
        return Step(sheet, (shielded,))
    _require_room(sheet, test)
    faced = throw(sheet, context.settings, dice, test)
    met, source = named(sheet.encounters, test.source), named(context.sources, test.source)
    lasts = (source.rounds or 0) if source else test.spell or (met.spell if met else 0)
    encounter = Encounter(test.source, test.fear, "immune", spell=lasts if test.fear.kind == "spell" else 0)
    step = Step(sheet.without(test.source), (faced,))
    if faced.result == "resisted":
        step = step.then(_resist(step.sheet, context.settings, encounter))
    else:
        step = step.then(_succumb(step.sheet, context.settings, encounter, faced.result))
    return step.then(timers.settle(step.sheet, context))


def corner(sheet: Sheet, context: RuleContext, dice: Dice, cornered: bool) -> Step:
    if not sheet.panicking:
        raise Refusal("Being cornered matters only in the panic of an M result, and they are in none. See /sheet.")
    return Step(replace(sheet, cornered=cornered), (Cornered(cornered),) if cornered != sheet.cornered else ())


def _resist(sheet: Sheet, settings: Settings, encounter: Encounter) -> Step:
    step = Step(_with(sheet, encounter), (Immunised(encounter.name),))
    if not encounter.fear.hardens or any(trait.kind == "phobia" for trait in traits.against(sheet, encounter.fear)):
        return step
    return step.then(traits.earn(step.sheet, settings, Trait("hardened", encounter.fear.like)))


def _succumb(sheet: Sheet, settings: Settings, encounter: Encounter, level: Level) -> Step:
    struck = replace(encounter, state="spent" if level == "C!" else level, rounds=MINUTE if level in ("H", "C") else 0)
    step = Step(_with(sheet, struck), (Struck(level, encounter.spell),))
    if level == "C!":
        return step.then(shock.strike(step.sheet))
    if level == "X" and encounter.fear.kind != "spell":
        return step.then(traits.earn(step.sheet, settings, Trait("phobia", encounter.fear.like)))
    return step


def _with(sheet: Sheet, encounter: Encounter) -> Sheet:
    return replace(sheet, encounters=(*sheet.encounters, encounter))


def _require_room(sheet: Sheet, test: FearRoll) -> None:
    if len(sheet.without(test.source).encounters) >= ENCOUNTERS:
        raise Refusal(
            "A character can meet {} sources in one hour at most. "
            "A GM can let the hour pass with /time, after /call cancel if a roll is owed.",
            ENCOUNTERS,
        )
