"""Hardened Reaction, Phobia and special traits: gaining them, losing them, and what they do to Spirit."""

import re
from collections.abc import Collection
from functools import lru_cache

from msgspec.structs import replace

from rules import limits
from rules.dice.base import Dice
from rules.games.zamani.errors import ZamaniProblem
from rules.games.zamani.events import TraitBlocked, TraitGained, TraitRemoved
from rules.games.zamani.sheet import Fear, RuleContext, Settings, Sheet, Step, Trait
from rules.parsing.names import normalize
from rules.refusal import Refusal

_PLURALS = (
    ("s", ""),
    ("(?<=[sxzho])es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("(?<=^[ml])ice", "ouse"),
    ("(?<=^child)ren", ""),
)
"""Endings of English plurals, each with the ending of its singular."""


def is_like(text: str, likeness: str) -> bool:
    """Whether a text holds every word of a likeness, singular or plural: `Giant spider` is like `spiders`."""
    forms = frozenset().union(*_word_forms(text))
    return all(forms & word for word in _word_forms(likeness))


def spirit_change(trait: Trait, settings: Settings) -> int:
    return {"hardened": settings.hardened, "phobia": -abs(settings.phobia), "special": trait.modifier}[trait.kind]


def reaction_to(sheet: Sheet, *texts: str) -> Trait | None:
    """Return the Hardened Reaction or Phobia that fits any of these names. Of several, it is the one held first."""
    return next((trait for trait in sheet.traits if trait.kind != "special" and _fits(trait, *texts)), None)


def against(sheet: Sheet, source: str, fear: Fear) -> list[Trait]:
    """Return the traits that change Spirit against a source."""
    reaction = reaction_to(sheet, source, fear.like)
    counted = [reaction] if reaction and (reaction.kind == "phobia" or fear.hardens) else []
    return counted + [trait for trait in sheet.traits if trait.kind == "special" and _fits(trait, source, fear.like)]


def earn(sheet: Sheet, settings: Settings, trait: Trait) -> Step:
    """Give the trait that a roll against a source brings, unless one that they hold already fits that source."""
    held = reaction_to(sheet, trait.source, trait.like)
    if held and (held.kind == trait.kind or trait.kind == "hardened"):
        return Step(sheet)
    if held or len(sheet.traits) >= limits.TRAITS:
        return Step(sheet, (TraitBlocked(trait, held),))
    return _gain(sheet, settings, trait, by_hand=False)


def add(sheet: Sheet, context: RuleContext, dice: Dice, trait: Trait, hidden: Collection[str] = ()) -> Step:
    """Write a trait on the sheet by hand. Traits from `hidden` sources do not block it, which would confirm a guess."""
    seen = replace(sheet, traits=tuple(held for held in sheet.traits if normalize(held.source) not in hidden))
    if held := _same(seen, trait) if trait.kind == "special" else reaction_to(seen, trait.like):
        problem = ZamaniProblem.TRAIT_HELD if held.kind == trait.kind else ZamaniProblem.OPPOSITE_TRAIT_HELD
        raise Refusal(problem, like=held.like)
    if len(sheet.traits) >= limits.TRAITS:
        raise Refusal(ZamaniProblem.TOO_MANY_TRAITS, limit=limits.TRAITS)
    return _gain(sheet, context.settings, trait, by_hand=True)


def remove(sheet: Sheet, context: RuleContext, dice: Dice, trait: Trait) -> Step:
    held = _same(sheet, trait)
    if held is None:
        raise Refusal(ZamaniProblem.NO_SUCH_TRAIT)
    return Step(replace(sheet, traits=tuple(t for t in sheet.traits if t != held)), (TraitRemoved(held),))


def _gain(sheet: Sheet, settings: Settings, trait: Trait, *, by_hand: bool) -> Step:
    gained = TraitGained(trait, spirit_change(trait, settings), by_hand)
    return Step(replace(sheet, traits=(*sheet.traits, trait)), (gained,))


def _fits(trait: Trait, *texts: str) -> bool:
    return any(is_like(text, trait.like) for text in texts)


def _same(sheet: Sheet, trait: Trait) -> Trait | None:
    """Return the held trait of this kind and likeness. One that is spelt just so comes before a plural of it."""
    same = (t for t in sheet.traits if t.kind == trait.kind and _fits(t, trait.like) and _fits(trait, t.like))
    return min(same, key=lambda held: normalize(held.like) != normalize(trait.like), default=None)


@lru_cache(maxsize=1024)
def _word_forms(text: str) -> tuple[frozenset[str], ...]:
    """Return each word with every singular that it could have. A text of symbols alone is one word."""
    words = re.findall(r"\w+", normalize(text)) or normalize(text).split()
    return tuple(frozenset({word, *(re.sub(f"{end}$", one, word) for end, one in _PLURALS)}) for word in words)
