"""Zamani's terms, in the words that cards, sheets and help share."""

from cogs.core.ui.i18n import format_duration
from cogs.core.ui.markdown import escape, signed
from rules.games.zamani.sheet import Fear, Trait
from rules.model.secrets import HiddenText

NAMES = {"L": "shaken", "M": "panicking", "H": "hysterical", "X": "paralysed", "C": "unconscious", "C!": "in shock"}
EFFECTS = {
    "L": "−2 on every skill roll, attribute roll and defence",
    "M": "must flee, by any way that is open",
    "H": "loses bladder control, and laughs, cries or screams. Can act only in self-defence",
    "X": "cannot move or act",
    "C": "has fainted",
    "C!": "stays standing, but is unaware of everything and has no memory for now",
}
CORNERED = "−4 on every skill roll and defence"
COURSES = {
    "L": "It lasts while the source stays.",
    "M": f"It lasts while the source stays. If there is no way out, it is {CORNERED}.",
    "H": "After 10 rounds it becomes L, if the source remains.",
    "X": "A new roll is owed each round while the source remains.",
    "C": "They wake after 10 rounds, to a new roll if the source remains.",
    "C!": "A Fitness check to recover is owed every 10 rounds. No new fear touches them until one passes.",
}
TRAITS = {"hardened": "Hardened Reaction", "phobia": "Phobia", "special": "Special trait"}


def level(state: str) -> str:
    return f"**{state}**, {NAMES[state]}"


def described(name: str, fear: Fear) -> str:
    """`creature, strength 5, like undead`."""
    return (
        f"{fear.kind}, strength {fear.strength}"
        + (f", like {escape(fear.like)}" if fear.like != name and not isinstance(name, HiddenText) else "")
        + (f", lasts {format_duration(fear.duration)}" if fear.duration else "")
    )


def trait_name(trait: Trait) -> str:
    return f"**{TRAITS[trait.kind]}** ({escape(trait.like) or 'every fear'})"


def trait_effect(trait: Trait, change: int) -> str:
    against = "anything similar" if trait.like else "fear"
    return f"{trait_name(trait)}: {signed(change)} Spirit against {against}{' (house rule)' * (trait.kind == 'phobia')}"
