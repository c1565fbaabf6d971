"""Zamani's terms, in the words that cards, sheets and help share."""

from cogs.core.ui.i18n import N_, _, format_duration
from cogs.core.ui.markdown import bold, escape, signed
from rules.games.zamani.sheet import Fear, Trait
from rules.model.secrets import HiddenText

LEVELS = {
    "L": N_("shaken"),
    "M": N_("panicking"),
    "H": N_("hysterical"),
    "X": N_("paralysed"),
    "C": N_("unconscious"),
    "C!": N_("in shock"),
}
MEANINGS = {
    "L": N_("Shaken: −2 on all rolls and defences."),
    "M": N_("Panicking: must flee, or −4 if cornered."),
    "H": N_("Hysterical: can only defend, for 10 rounds."),
    "X": N_("Paralysed: cannot move or act."),
    "C": N_("Unconscious: wakes after 10 rounds."),
    "C!": N_("In shock: rolls each minute to recover."),
}
"""Each level in one line, for the foot of a card."""
RULES = {
    "L": N_("−2 on every skill roll, attribute roll and defence, while the source stays."),
    "M": N_("Must flee any way they can, while the source stays. If cornered, −4 on every skill roll and defence."),
    "H": N_(
        "Laughs, cries or screams, loses bladder control, and can act only in self-defence. "
        "After 10 rounds, shaken if the source remains."
    ),
    "X": N_("Cannot move or act. Rolls again each round while the source remains."),
    "C": N_("Has fainted. Wakes after 10 rounds, and rolls again if the source is still there."),
    "C!": N_(
        "Stays standing, unaware of everything and without memory. Rolls a recovery check every 10 rounds, and "
        "can't be frightened any further until they pass."
    ),
}
"""Each level in full."""
KINDS = {
    "creature": N_("creature"),
    "object": N_("object"),
    "situation": N_("situation"),
    "spell": N_("spell"),
    "phobia": N_("phobia"),
}
TRAITS = {"hardened": N_("Hardened Reaction"), "phobia": N_("Phobia"), "special": N_("Special trait")}

TERMS = {
    **LEVELS,
    **KINDS,
    "spirit": N_("Spirit"),
    "fitness": N_("Fitness"),
    "shock": N_("shock"),
    "nightmares": N_("Nightmares"),
    "modifier": N_("modifier"),
    "source": N_("Source of fear"),
    "result": N_("Result"),
    "trait": N_("Trait"),
    "kind": N_("Kind"),
    "strength": N_("Strength"),
    "like": N_("Likeness"),
    "duration": N_("Duration"),
    "resists": N_("resists"),
    "unaffected": N_("no roll"),
    "recovers": N_("recovers"),
    "stays-in-shock": N_("stays in shock"),
    "Phobia": TRAITS["phobia"],
    "recovery-check": N_("Recovery check (house rule)"),
}
"""The name of each field, value, outcome and usual check that shared cards can show."""


def describe_source(name: str, fear: Fear) -> str:
    """Write `Ghoul (creature, strength 5, like undead)`. Of a hidden one, nothing is told."""
    if isinstance(name, HiddenText):
        return bold(name)
    parts = [_(KINDS[fear.kind]), _("strength {strength}", strength=fear.strength)]
    if fear.like != name:
        parts.append(_("like {likeness}", likeness=escape(fear.like)))
    if fear.duration:
        parts.append(_("lasts {duration}", duration=format_duration(fear.duration)))
    return f"{bold(name)} ({', '.join(parts)})"


def trait_name(trait: Trait) -> str:
    like = escape(trait.like) or _("every fear")
    return f"**{_(TRAITS[trait.kind])}** ({like})"


def trait_effect(trait: Trait, change: int) -> str:
    """Write a trait with what it does to Spirit."""
    values = {"trait": trait_name(trait), "change": signed(change)}
    if trait.kind == "phobia":
        return _("{trait}: {change} Spirit against anything like it (house rule)", **values)
    if trait.like:
        return _("{trait}: {change} Spirit against anything like it", **values)
    return _("{trait}: {change} Spirit", **values)
