"""Symbaroum's terms and what they mean, in the words that cards, sheets and help share."""

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.markdown import signed
from rules.games.symbaroum.tables import (
    DISMAY,
    Condition,
    Degree,
    Level,
    Reaction,
)

TERMS: dict[str, str] = {
    # Attributes and abilities
    "accurate": N_("Accurate"),
    "cunning": N_("Cunning"),
    "discreet": N_("Discreet"),
    "persuasive": N_("Persuasive"),
    "quick": N_("Quick"),
    "resolute": N_("Resolute"),
    "strong": N_("Strong"),
    "vigilant": N_("Vigilant"),
    "leader": N_("Leader"),
    "steadfast": N_("Steadfast"),
    # Degrees and levels
    "normal": N_("Normal"),
    "grueling": N_("Grueling"),
    "hard": N_("Hard"),
    "difficult": N_("Difficult"),
    "absurd": N_("Absurd"),
    "dismay-1": N_("Dismay I"),
    "dismay-2": N_("Dismay II"),
    "dismay-3": N_("Dismay III"),
    # The Trauma table
    Reaction.SHAKE: N_("Shake"),
    Reaction.RABBIT: N_("Rabbit"),
    Reaction.DIVE: N_("Dive"),
    Reaction.SCREAM: N_("Scream"),
    Reaction.BLACKOUT: N_("Blackout"),
    Reaction.BALK: N_("Balk"),
    Condition.TUNNEL_VISION: N_("Tunnel Vision"),
    Condition.WITHDRAWAL: N_("Withdrawal"),
    Condition.UNRESPONSIVE: N_("Unresponsive"),
    Condition.ENFEEBLED: N_("Enfeebled"),
    Condition.SUSCEPTIBLE: N_("Susceptible"),
    Condition.BEFUDDLED: N_("Befuddled"),
    # Outcomes
    "holds": N_("holds"),
    "fails": N_("fails"),
    "trauma": N_("Trauma"),
    "lost": N_("lost"),
    # Fields of the sheet, and options of forms
    "temporary": N_("Temporary Despair"),
    "permanent": N_("Permanent Despair"),
    "traumatised": N_("Trauma in this scene"),
    "reactions": N_("Reactions"),
    "conditions": N_("Conditions"),
    "reaction": N_("Reaction"),
    "condition": N_("Condition"),
    "row": N_("Reaction or Condition"),
    "reset": N_("Back to the game's own words"),
    "dread": N_("Dread die"),
    "attribute": N_("Attribute"),
    "kind": N_("Kind of test"),
    "degree": N_("Degree"),
    "level": N_("Level of Dismay"),
    "level=1": N_("Dismay I"),
    "level=2": N_("Dismay II"),
    "level=3": N_("Dismay III"),
    "modifier": N_("Modifier"),
    "creature": N_("Creature"),
    "turns": N_("Turns"),
    "clear": N_("Remove from the sheet"),
}
EXAMPLES: dict[Degree, str] = {
    "normal": N_("a sudden attack, word that a friend is dead, a butchered animal"),
    "grueling": N_("a stranger out to kill you, something that cannot be, a body in pieces"),
    "hard": N_("your own guts, a friend out to kill you, a stranger sacrificed, a loved one tortured"),
    "difficult": N_("a friend sacrificed before you, being tortured"),
    "absurd": N_("a loved one sacrificed, or turned abomination"),
}
RANGES: dict[Level, str] = {1: N_("melee distance"), 2: N_("ranged-weapon distance"), 3: N_("line of sight")}


def term(key: str) -> str:
    return _(TERMS[key])


def level_name(level: Level) -> str:
    return term(f"dismay-{level}")


def level_rule(level: Level) -> str:
    """Say whom a level of Dismay reaches, its penalty, and what a failure gives."""
    row = DISMAY[level]
    return _(
        "**{level}**, within {range}: Resolute at {penalty}. A failure gives {despair} Despair and a dread d{die}.",
        level=level_name(level),
        range=_(RANGES[level]),
        penalty=signed(row.modifier),
        despair=row.despair,
        die=row.dread,
    )


def dread_phrase(die: int) -> str:
    return _("dread d{die}", die=die)
