"""The names and texts of Reactions and Conditions: the game's own, or those that a GM gave them."""

from collections.abc import Iterable

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.markdown import escape, signed
from cogs.games.symbaroum.text.terms import term
from rules.games.symbaroum.tables import CONDITION_PENALTY, PENALISED_ATTRIBUTES, Condition, Reaction
from rules.model.campaign import OwnRow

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
