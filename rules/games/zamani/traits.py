"""Hardened Reaction, Phobia and special traits: gaining them, losing them, and what they do to Spirit."""

from msgspec.structs import replace

from rules import limits
from rules.dice.base import Dice
from rules.games.zamani.events import TraitBarred, TraitGained, TraitRemoved
from rules.games.zamani.sheet import Fear, RuleContext, Settings, Sheet, Step, Trait
from rules.parsing.names import normalize
from rules.refusal import Refusal


def change(trait: Trait, settings: Settings) -> int:
    return {"hardened": settings.hardened, "phobia": -abs(settings.phobia), "special": trait.modifier}[trait.kind]


def against(sheet: Sheet, fear: Fear) -> list[Trait]:
    """The traits that count against a fear."""
    similar = [trait for trait in sheet.traits if normalize(trait.like) in ("", normalize(fear.like))]
    return [trait for trait in similar if trait.kind != "hardened" or fear.hardens]


def earn(sheet: Sheet, settings: Settings, trait: Trait, *, by_hand: bool = False) -> Step:
    """Traits never stack, and of Hardened Reaction and Phobia the one held first stays."""
    held = _in_place_of(sheet, trait)
    if held and held.kind == trait.kind:
        return Step(sheet)
    if held or len(sheet.traits) >= limits.TRAITS:
        return Step(sheet, (TraitBarred(trait, held),))
    gained = TraitGained(trait, change(trait, settings), by_hand)
    return Step(replace(sheet, traits=(*sheet.traits, trait)), (gained,))


def add(sheet: Sheet, context: RuleContext, dice: Dice, trait: Trait) -> Step:
    """Write a trait on the sheet by hand."""
    if held := _in_place_of(sheet, trait):
        why = "They have that trait already" if held.kind == trait.kind else "Nobody is both Hardened and phobic"
        raise Refusal(
            f"{why} ({{}}). A GM can take the old one away with /zamani trait and `remove`.", held.like or "every fear"
        )
    if len(sheet.traits) >= limits.TRAITS:
        raise Refusal("A character has {} traits at most. A GM can `remove` one with /zamani trait.", limits.TRAITS)
    return earn(sheet, context.settings, trait, by_hand=True)


def remove(sheet: Sheet, context: RuleContext, dice: Dice, trait: Trait) -> Step:
    held = _in_place_of(sheet, trait)
    if held is None or held.kind != trait.kind:
        raise Refusal("They have no such trait for “{}”. /sheet lists theirs.", trait.like or "every fear")
    return Step(replace(sheet, traits=tuple(t for t in sheet.traits if t != held)), (TraitRemoved(held),))


def _in_place_of(sheet: Sheet, trait: Trait) -> Trait | None:
    rivals = (held for held in sheet.traits if (held.kind == "special") == (trait.kind == "special"))
    return next((held for held in rivals if normalize(held.like) == normalize(trait.like)), None)
