"""Hardened Reaction, Phobia and special traits: gaining them, losing them, and what they do to Spirit."""

import re
from collections.abc import Collection
from functools import lru_cache

from msgspec.structs import replace

from rules import limits
from rules.dice.base import Dice
from rules.games.zamani.events import TraitBlocked, TraitGained, TraitRemoved
from rules.games.zamani.sheet import Fear, RuleContext, Settings, Sheet, Step, Trait
from rules.parsing.names import normalize
from rules.refusal import Refusal

_PLURALS = {
    "en": "s: (?<=[sxzho])es: ies:y ves:f ves:fe men:man (?<=^[ml])ice:ouse (?<=^child)ren:",
    "sv-SE": "ar: ar:e er: (?<=[eo])r: or:a lar:el rar:er (?<=e)n:",
    "pt-BR": "(?<=[rsz])es: oes:ao aes:ao is:l eis:il ns:m",
}
"""Each language's endings of plurals, as `plural:singular`, without accents. English ones count in every campaign."""


def is_like(text: str, likeness: str, language: str = "en") -> bool:
    """Whether a text holds every word of a likeness, singular or plural: `Giant spider` is like `spiders`."""
    forms = frozenset().union(*_word_forms(text, language))
    return all(forms & word for word in _word_forms(likeness, language))


def spirit_change(trait: Trait, settings: Settings) -> int:
    return {"hardened": settings.hardened, "phobia": -abs(settings.phobia), "special": trait.modifier}[trait.kind]


def reaction_to(sheet: Sheet, settings: Settings, *texts: str) -> Trait | None:
    """Return the Hardened Reaction or Phobia that fits any of these names. Of several, it is the one held first."""
    return next((trait for trait in sheet.traits if trait.kind != "special" and _fits(trait, settings, *texts)), None)


def against(sheet: Sheet, settings: Settings, source: str, fear: Fear) -> list[Trait]:
    """Return the traits that change Spirit against a source."""
    reaction = reaction_to(sheet, settings, source, fear.like)
    counted = [reaction] if reaction and (reaction.kind == "phobia" or fear.hardens) else []
    return counted + [t for t in sheet.traits if t.kind == "special" and _fits(t, settings, source, fear.like)]


def earn(sheet: Sheet, settings: Settings, trait: Trait) -> Step:
    """Give the trait that a roll against a source brings, unless one that they hold already fits that source."""
    held = reaction_to(sheet, settings, trait.source, trait.like)
    if held and (held.kind == trait.kind or trait.kind == "hardened"):
        return Step(sheet)
    if held or len(sheet.traits) >= limits.TRAITS:
        return Step(sheet, (TraitBlocked(trait, held),))
    return _gain(sheet, settings, trait, by_hand=False)


def add(sheet: Sheet, context: RuleContext, dice: Dice, trait: Trait, hidden: Collection[str] = ()) -> Step:
    """Write a trait on the sheet by hand. Traits from `hidden` sources do not block it, which would confirm a guess."""
    seen = replace(sheet, traits=tuple(held for held in sheet.traits if normalize(held.source) not in hidden))
    settings = context.settings
    held = _same(seen, settings, trait) if trait.kind == "special" else reaction_to(seen, settings, trait.like)
    if held:
        if held.kind != trait.kind:
            raise Refusal(
                "Nobody can be both Hardened to “{like}” and have a Phobia of it. A GM can `remove` the old trait "
                "with /zamani trait.",
                like=held.like,
            )
        if held.like:
            raise Refusal(
                "They already have that trait for “{like}”. A GM can `remove` it with /zamani trait.", like=held.like
            )
        raise Refusal("They already have a special trait against every fear. A GM can `remove` it with /zamani trait.")
    if len(sheet.traits) >= limits.TRAITS:
        raise Refusal(
            "A character has {limit} traits at most. A GM can `remove` one with /zamani trait.", limit=limits.TRAITS
        )
    return _gain(sheet, settings, trait, by_hand=True)


def remove(sheet: Sheet, context: RuleContext, dice: Dice, trait: Trait) -> Step:
    held = _same(sheet, context.settings, trait)
    if held is None:
        raise Refusal("They have no such trait. /sheet lists theirs.")
    return Step(replace(sheet, traits=tuple(t for t in sheet.traits if t != held)), (TraitRemoved(held),))


def _gain(sheet: Sheet, settings: Settings, trait: Trait, *, by_hand: bool) -> Step:
    gained = TraitGained(trait, spirit_change(trait, settings), by_hand)
    return Step(replace(sheet, traits=(*sheet.traits, trait)), (gained,))


def _fits(trait: Trait, settings: Settings, *texts: str) -> bool:
    return any(is_like(text, trait.like, settings.language) for text in texts)


def _same(sheet: Sheet, settings: Settings, trait: Trait) -> Trait | None:
    """Return the held trait of this kind and likeness. One that is spelt just so comes before a plural of it."""
    of_kind = (t for t in sheet.traits if t.kind == trait.kind)
    same = (t for t in of_kind if _fits(t, settings, trait.like) and _fits(trait, settings, t.like))
    return min(same, key=lambda held: normalize(held.like) != normalize(trait.like), default=None)


@lru_cache(maxsize=1024)
def _word_forms(text: str, language: str) -> tuple[frozenset[str], ...]:
    """Return each word with every singular that it could have. A text of symbols alone is one word."""
    words = re.findall(r"\w+", normalize(text)) or normalize(text).split()
    endings = [pair.split(":") for code in {"en", language} for pair in _PLURALS.get(code, "").split()]
    return tuple(frozenset({word, *(re.sub(f"{end}$", one, word) for end, one in endings)}) for word in words)
