"""World Saga's terms, and the short texts that its cards, sheet and help share."""

from collections.abc import Sequence

from cogs.core.ui.i18n import N_, _, ngettext
from rules.games.worldsaga.sheet import HeldTrauma
from rules.games.worldsaga.tables import LOWERS, Attribute, Outcome, Recovery, State, Trauma

ATTRIBUTES: dict[Attribute, str] = {
    "cor": N_("COR"),
    "int": N_("INT"),
    "wil": N_("WIL"),
    "cha": N_("CHA"),
    "per": N_("PER"),
    "emp": N_("EMP"),
}
OUTCOMES: dict[Outcome, str] = {
    "success": N_("Success"),
    "critical success": N_("Critical success"),
    "failure": N_("Failure"),
    "critical failure": N_("Critical failure"),
}
TRAUMA_SIGNS = {
    Trauma.SHAKEN: N_("On edge, and seldom free of worry."),
    Trauma.ABSENTMINDED: N_("Their attention drifts, and is hard to call back."),
    Trauma.APATHETIC: N_("Little matters to them, even their own life."),
    Trauma.JADED: N_("Most people grate on them, or let them down."),
    Trauma.OBLIVIOUS: N_("Unwanted thoughts crowd out what is before them."),
    Trauma.WITHDRAWN: N_("Cut off from others, they keep to themselves."),
}
STATES: dict[State, str] = {
    "steady": N_("in control"),
    "losing-control": N_("Losing Control"),
    "uncontrolled": N_("Uncontrolled"),
    "unconscious": N_("Unconscious"),
}
STATE_EFFECTS: dict[State, str] = {
    "losing-control": N_("**Losing Control**: you can't act, and test Resolve each turn."),
    "uncontrolled": N_("**Uncontrolled**: the GM makes them fight or flee."),
    "unconscious": N_("**Unconscious**: out cold until the scene ends."),
}
RECOVERIES: dict[Recovery, str] = {
    "assess-conviction": N_("Assess Conviction"),
    "share-spirit": N_("Share Spirit"),
    "comfort-fears": N_("Comfort Fears"),
    "calm-ally": N_("Calm Ally"),
    "restore": N_("Restore Courage"),
}
TERMS: dict[str, str] = {
    **{str(key): name for names in (ATTRIBUTES, OUTCOMES, STATES) for key, name in names.items()},
    **{trauma.value: trauma.value for trauma in Trauma},
    "resolve": N_("Resolve"),
    "courage": N_("Maximum Courage"),
    "current": N_("Courage"),
    "fear": N_("Fear"),
    "state": N_("State"),
    "traumas": N_("Traumas"),
    "lost": N_("Lost"),
    "banes": N_("Banes"),
    "boons": N_("Boons"),
    "damage": N_("Spiritual damage"),
    "name": N_("Name"),
    "action": N_("Action"),
    "target": N_("Target"),
    "result": N_("Outcome"),
    "failed": N_("The treatment failed"),
    "add-trauma": N_("Add a Trauma"),
    "remove-trauma": N_("Remove a Trauma"),
    "passes": N_("passes"),
    "fails": N_("fails"),
    "trauma": N_("Trauma"),
    "regains-control": N_("regains control"),
    "resolve-test": N_("Resolve test"),
    "next-fear": N_("Confront the next Fear"),
    "apply": N_("apply"),
    "note": N_("note"),
}


def trauma_name(trauma: Trauma) -> str:
    return _(trauma.value)


def attribute_of(trauma: Trauma) -> str:
    return _(ATTRIBUTES[LOWERS[trauma]])


def trauma_effect(trauma: Trauma) -> str:
    signs = _(TRAUMA_SIGNS[trauma])
    return _(
        "**{trauma}** (−1 {attribute}). {signs}",
        trauma=trauma_name(trauma),
        attribute=attribute_of(trauma),
        signs=signs,
    )


def trauma_list(traumas: Sequence[HeldTrauma]) -> str:
    names = (
        _("{trauma} (suppressed)", trauma=trauma_name(held.trauma)) if held.suppressed else trauma_name(held.trauma)
        for held in traumas
    )
    return ", ".join(names)


def fear_count(fear: int) -> str:
    return ngettext("{count} Fear", "{count} Fear", fear)


def banes_and_boons(banes: int, boons: int) -> list[str]:
    counts = [ngettext("{count} Bane", "{count} Banes", banes)] if banes else []
    return [*counts, ngettext("{count} Boon", "{count} Boons", boons)] if boons else counts
