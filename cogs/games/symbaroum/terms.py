"""Symbaroum's terms and what they mean, in the game's words or a GM's, for cards, sheets and help."""

from collections.abc import Iterable

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.markdown import escape, signed
from rules.games.symbaroum.tables import (
    CONDITION_PENALTY,
    DISMAY,
    PENALISED_ATTRIBUTES,
    Condition,
    Degree,
    Level,
    Reaction,
)
from rules.model.campaign import OwnRow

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
    "attribute": N_("Attribute to test"),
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


_STOCK_EFFECTS = {
    Reaction.SHAKE: N_("**Shake**: they tremble. Their next active test takes the worse of two d20."),
    Reaction.RABBIT: N_("**Rabbit**: they freeze. Their next Defense test takes the worse of two d20."),
    Reaction.DIVE: N_("**Dive**: they run for cover. When they next act, they can only move."),
    Reaction.SCREAM: N_("**Scream**: everyone notices them, and they fail any Discreet test."),
    Reaction.BLACKOUT: N_("**Blackout**: they go blank, and drop to last in the Initiative order."),
    Reaction.BALK: N_("**Balk**: they back away, and every engaged foe gets a Free Attack."),
}
_RULES_ALONE = {
    Reaction.SHAKE: N_("**{name}**: their next active test takes the worse of two d20."),
    Reaction.RABBIT: N_("**{name}**: their next Defense test takes the worse of two d20."),
    Reaction.DIVE: N_("**{name}**: when they next act, they can only move."),
    Reaction.SCREAM: N_("**{name}**: everyone notices them, and they fail any Discreet test."),
    Reaction.BLACKOUT: N_("**{name}**: they drop to last in the Initiative order."),
    Reaction.BALK: N_("**{name}**: every engaged foe gets a Free Attack."),
}
_HINTS = {
    Reaction.SHAKE: N_("Disfavor on an active test"),
    Reaction.RABBIT: N_("Disfavor on Defense"),
    Reaction.DIVE: N_("can only move"),
    Reaction.SCREAM: N_("noticed by all"),
    Reaction.BLACKOUT: N_("last in Initiative"),
    Reaction.BALK: N_("gives Free Attacks"),
}


def rule_hint(row: str) -> str:
    """Say in a few words what a row does, for a menu."""
    if row not in PENALISED_ATTRIBUTES:
        return _(_HINTS[Reaction(row)])
    attribute = term(PENALISED_ATTRIBUTES[Condition(row)])
    return _("{penalty} on {attribute}", penalty=signed(CONDITION_PENALTY), attribute=attribute)


class RowText:
    """The words for the Trauma table's rows in one campaign."""

    def __init__(self, rows: Iterable[OwnRow] = ()) -> None:
        self.own = {row.key: row for row in rows}

    def plain_name(self, row: str) -> str:
        """Return a name that is not escaped, for a menu."""
        return (self.own[row].name if row in self.own else "") or term(row)

    def name(self, row: str) -> str:
        return escape(self.plain_name(row))

    def effect(self, row: str, lasts: str = "") -> str:
        """Give a row's name and rule, any sentence on how long it `lasts`, and below that a GM's own text."""
        if row in PENALISED_ATTRIBUTES:
            rule = _(
                "**{condition}**: {penalty} on {attribute} tests until the scene ends.",
                condition=self.name(row),
                penalty=signed(CONDITION_PENALTY),
                attribute=term(PENALISED_ATTRIBUTES[Condition(row)]),
            )
        elif row in self.own:
            rule = _(_RULES_ALONE[Reaction(row)], name=self.name(row))
        else:
            rule = _(_STOCK_EFFECTS[Reaction(row)])
        rule, text = f"{rule} {lasts}".rstrip(), self.own[row].text if row in self.own else ""
        return f"{rule}\n*{escape(text)}*" if text else rule


STOCK = RowText()
