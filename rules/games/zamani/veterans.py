"""The values that a character brings along from earlier play, in `create` and in a party's spreadsheet."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.games.zamani.sheet import RuleContext, Sheet, Trait
from rules.games.zamani.tables import TraitKind
from rules.limits import Name, Number
from rules.parsing.entries import read_entries, write_entries
from rules.parsing.names import normalize
from rules.refusal import Refusal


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
        if (entry.kind == "special") != bool(entry.modifier) or not (entry.like or entry.modifier):
            raise Refusal(
                "Write a trait like this: `spiders (phobia)` or `undead (hardened)`. Only a special trait has a "
                "modifier, and it needs one: `fire (special, modifier -2)`."
            )
    traits = tuple(Trait(entry.kind, entry.like, entry.modifier) for entry in entries)
    return replace(sheet, traits=traits, nightmares=values.get("nightmares", False))
