"""Changing a sheet by hand with no consequences set off: edits, and what a character brings from earlier play."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.zamani import timers
from rules.games.zamani.events import EncounterForgotten, NightmaresEdited, ShockEdited
from rules.games.zamani.sheet import RuleContext, Sheet, Step, Trait, TraitKind
from rules.limits import Name, Number
from rules.model.edits import amend
from rules.parsing.durations import MINUTE
from rules.parsing.entries import read_entries, write_entries
from rules.parsing.names import NO_SOURCE, find, normalize
from rules.refusal import Refusal


def edit(
    sheet: Sheet, context: RuleContext, dice: Dice, stats: Mapping[str, object], others: Mapping[str, object] = {}
) -> Step:
    """Set stats. `others` may hold `shock`, on or off, and `forget`, a source whose effect and hour are wiped."""
    amended, events = amend(sheet.stats, **stats)
    step = Step(replace(sheet, stats=amended), events)
    if (shock := others.get("shock")) is not None and shock != bool(sheet.shock):
        step = step.then(Step(replace(step.sheet, shock=MINUTE if shock else 0), (ShockEdited(bool(shock)),)))
    if (source := others.get("forget")) is not None:
        name = find(sheet.encounters, str(source), NO_SOURCE).name
        step = step.then(Step(step.sheet.without(name), (EncounterForgotten(name),)))
    return step.then(timers.update(step.sheet, context))


def set_nightmares(sheet: Sheet, context: RuleContext, dice: Dice, nightmares: bool) -> Step:
    changed = nightmares != sheet.nightmares
    return Step(replace(sheet, nightmares=nightmares), (NightmaresEdited(nightmares),) if changed else ())


class Veteran(Struct):
    traits: Annotated[
        str, Meta(description="Traits that they already have, such as: undead (hardened), spiders (phobia)")
    ] = ""
    nightmares: Annotated[bool, Meta(description="Whether they already have Nightmares.")] = False


class _TraitEntry(Struct):
    like: Name
    kind: TraitKind
    modifier: Number = 0


def current_values(sheet: Sheet, context: RuleContext) -> dict[str, Any]:
    """Of two traits for one likeness only the first ever counts, so the other is left out."""
    traits: dict[tuple[bool, str], _TraitEntry] = {}
    for trait in sheet.traits:
        entry = _TraitEntry(trait.like, trait.kind, trait.modifier)
        traits.setdefault((trait.kind == "special", normalize(trait.like)), entry)
    return {"penalty": sheet.penalty, "traits": write_entries(traits.values()), "nightmares": sheet.nightmares}


def with_current_values(sheet: Sheet, context: RuleContext, values: Mapping[str, Any]) -> Sheet:
    entries = read_entries(_TraitEntry, values.get("traits", ""))
    for entry in entries:
        is_valid = entry.modifier if entry.kind == "special" else entry.like and not entry.modifier
        if not is_valid:
            raise Refusal(
                "Write a trait like this: `spiders (phobia)` or `undead (hardened)`. Only a special trait has a "
                "modifier, and it needs one: `fire (special, modifier -2)`."
            )
    traits = tuple(Trait(entry.kind, entry.like, entry.modifier) for entry in entries)
    return replace(sheet, traits=traits, nightmares=values.get("nightmares", False))
