"""The fear's roll against Spirit, and what each result does."""

from bisect import bisect_right

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.zamani import shock, timers, traits
from rules.games.zamani.events import (
    Calmed,
    Cause,
    CorneredChanged,
    Defence,
    EffectStarted,
    FearRolled,
    ImmunityGained,
    RollSkipped,
)
from rules.games.zamani.sheet import (
    MAX_ENCOUNTERS,
    RESULTS,
    Encounter,
    FearRoll,
    Level,
    RuleContext,
    Settings,
    Sheet,
    Step,
    Trait,
)
from rules.parsing.durations import MINUTE
from rules.parsing.names import named
from rules.refusal import N_, Refusal


def defence(sheet: Sheet, settings: Settings, check: FearRoll) -> Defence:
    """Work out Spirit against a source. The penalty from other sources counts, since Spirit is a defence."""
    fitting = traits.against(sheet, settings, check.source, check.fear)
    changes: list[tuple[Cause, int]] = [(trait.kind, traits.spirit_change(trait, settings)) for trait in fitting]
    changes += [("fear", sheet.without(check.source).penalty), ("modifier", check.modifier)]
    counted = tuple((cause, amount) for cause, amount in changes if amount)
    return Defence(sheet.stats.spirit, counted, check.fear.strength, settings.base, settings.step, settings.floors[0])


def skip_reason(sheet: Sheet, check: FearRoll) -> RollSkipped | None:
    """Say why this source cannot make them roll now, if it cannot."""
    if sheet.shock:
        return RollSkipped(check.source, "shock")
    met = named(sheet.encounters, check.source)
    if met and met.hour and not check.again:
        return RollSkipped(met.name, "immune" if met.state == "immune" else "affected", met.hour)
    return None


def due(sheet: Sheet, context: RuleContext, check: FearRoll) -> bool:
    met = named(sheet.encounters, check.source)
    if check.paralysed and not (met and met.state == "X"):
        return False
    return bool(named(context.sources, check.source) or (met and met.spell)) and not skip_reason(sheet, check)


def request(sheet: Sheet, context: RuleContext, dice: Dice, check: FearRoll) -> Step:
    """Make them owe the roll, unless shock or the source's hour spares them."""
    if skipped := skip_reason(sheet, check):
        return Step(sheet, (skipped,))
    _require_room(sheet, check)
    return Step(sheet, owes=(check,))


def roll_result(sheet: Sheet, settings: Settings, dice: Dice, check: FearRoll) -> FearRolled:
    """Roll the d100 and read its level, with no consequences."""
    defended = defence(sheet, settings, check)
    if check.result:
        return FearRolled(check.result, defended, None)
    face = dice.roll(100, [defended.target - floor for floor in settings.floors])
    return FearRolled(RESULTS[bisect_right(settings.floors, defended.target - face)], defended, face)


def roll(sheet: Sheet, context: RuleContext, dice: Dice, check: FearRoll) -> Step:
    """Roll and apply the result, which replaces whatever this source had done before and starts a new hour."""
    if skipped := skip_reason(sheet, check):
        return Step(sheet, (skipped,))
    _require_room(sheet, check)
    rolled = roll_result(sheet, context.settings, dice, check)
    encounter = Encounter(check.source, check.fear, "immune", spell=_spell_left(sheet, context, check))
    step = Step(sheet.without(check.source), (rolled,))
    if rolled.result == "resisted":
        step = step.then(_resist(step.sheet, context.settings, encounter))
    else:
        step = step.then(_suffer(step.sheet, context.settings, encounter, rolled.result))
    return step.then(timers.update(step.sheet, context))


def set_cornered(sheet: Sheet, context: RuleContext, dice: Dice, cornered: bool | None) -> Step:
    """Mark a panicking character as unable to flee, or as able again. None is the opposite of now."""
    if not sheet.panicking:
        raise Refusal("They are not panicking, so being cornered does nothing. See /sheet.")
    if cornered == sheet.cornered:
        raise Refusal(N_("They are already cornered.") if cornered else N_("They already have a way out."))
    sheet = replace(sheet, cornered=not sheet.cornered, panic_serial=sheet.panic_serial + 1)
    return Step(sheet, (CorneredChanged(sheet.cornered, sheet.panic_serial),))


def calm(sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
    """End every effect of fear, shock included. Traits stay, and each source's hour runs on."""
    if not sheet.shock and not sheet.effects:
        return Step(sheet)
    spent = tuple(met if met.state == "immune" else replace(met, state="spent", rounds=0) for met in sheet.encounters)
    step = Step(replace(sheet, encounters=spent, shock=0), (Calmed(),))
    return step.then(timers.update(step.sheet, context))


def _spell_left(sheet: Sheet, context: RuleContext, check: FearRoll) -> int:
    """Return the rounds that a spell has left, whether it is in the scene or has followed them out of it."""
    if check.fear.kind != "spell":
        return 0
    if source := named(context.sources, check.source):
        return source.rounds or 0
    met = named(sheet.encounters, check.source)
    return check.spell or (met.spell if met else 0)


def _resist(sheet: Sheet, settings: Settings, encounter: Encounter) -> Step:
    step = Step(_add_encounter(sheet, encounter), (ImmunityGained(encounter.name),))
    if not encounter.fear.hardens:
        return step
    return step.then(traits.earn(step.sheet, settings, Trait("hardened", encounter.fear.like, source=encounter.name)))


def _suffer(sheet: Sheet, settings: Settings, encounter: Encounter, level: Level) -> Step:
    effect = replace(encounter, state="spent" if level == "C!" else level, rounds=MINUTE if level in ("H", "C") else 0)
    sheet = replace(_add_encounter(sheet, effect), panic_serial=sheet.panic_serial + (level == "M"))
    step = Step(sheet, (EffectStarted(level, encounter.spell, sheet.panic_serial),))
    if level == "C!":
        return step.then(shock.begin(step.sheet))
    if level == "X" and encounter.fear.kind != "spell":
        return step.then(traits.earn(step.sheet, settings, Trait("phobia", encounter.fear.like, source=encounter.name)))
    return step


def _add_encounter(sheet: Sheet, encounter: Encounter) -> Sheet:
    return replace(sheet, encounters=(*sheet.encounters, encounter))


def _require_room(sheet: Sheet, check: FearRoll) -> None:
    if len(sheet.without(check.source).encounters) >= MAX_ENCOUNTERS:
        raise Refusal(
            "A character can meet {limit} sources in one hour at most. A GM can let the hour pass with /time. If a "
            "roll is waiting, use /call cancel first.",
            limit=MAX_ENCOUNTERS,
        )
