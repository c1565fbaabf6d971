"""What World Saga's terms mean, in the words that the cards and the help share."""

from collections.abc import Iterable

from cogs.core.ui.markdown import bar
from rules.games.worldsaga.events import Obstacle, Reserve
from rules.games.worldsaga.sheet import Held
from rules.games.worldsaga.tables import LOWERS, Recovery, State, Trauma

SIGNS = {
    Trauma.SHAKEN: "on edge, and seldom free of worry",
    Trauma.ABSENTMINDED: "their attention drifts, and is hard to call back",
    Trauma.APATHETIC: "little matters to them, even their own life",
    Trauma.JADED: "most people grate on them, or let them down",
    Trauma.OBLIVIOUS: "unwanted thoughts crowd out what is before them",
    Trauma.WITHDRAWN: "cut off from others, they keep to themselves",
}
STATE_NAMES: dict[State, str] = {
    "steady": "in control",
    "losing-control": "Losing Control",
    "uncontrolled": "Uncontrolled",
    "unconscious": "Unconscious",
}
STATE_EFFECTS: dict[State, str] = {
    "losing-control": "no actions, and a test at each /turn. An ally who passes Inspire ends it with Calm Ally",
    "uncontrolled": "until /scene end the GM plays them, fighting heedless of harm or fleeing until they feel safe",
    "unconscious": "no actions and no Spiritual damage until /scene end",
}
ACTIONS: dict[Recovery, str] = {
    "assess-conviction": "Assess Conviction",
    "share-spirit": "Share Spirit",
    "comfort-fears": "Comfort Fears",
    "calm-ally": "Calm Ally",
}
ACTION_TERMS: dict[Recovery, str] = {
    "assess-conviction": "regain Courage after sleeping somewhere safe",
    "share-spirit": "an ally restores Courage, over hours of safe rest together",
    "comfort-fears": "an ally removes Fear, in Journey mode",
    "calm-ally": "an ally's successful Inspire ends Losing Control",
}
OBSTACLES: dict[Obstacle, str] = {
    "full": "has full Courage already.",
    "fearless": "has no Fear to remove.",
    "steady": "is not Losing Control, and needs no calming.",
    "beyond calm": "is past the reach of Calm Ally, and comes back at /scene end.",
    "unconfronted": "must Confront Fear first.",
    "in danger": "is not in control, and cannot recover until calmed or until /scene end.",
}


def trauma_effect(trauma: Trauma) -> str:
    return f"**{trauma}** (−1 {LOWERS[trauma].upper()}): {SIGNS[trauma]}"


def state_effect(state: State) -> str:
    return f"**{STATE_NAMES[state]}**: {STATE_EFFECTS[state]}"


def courage(reserve: Reserve) -> str:
    return bar(reserve.left, reserve.maximum)


def burdens(fear: int, traumas: Iterable[Held]) -> list[str]:
    """Fear and Traumas, in a word or two each."""
    return [f"{fear} Fear"] * bool(fear) + [held.trauma + " (suppressed)" * held.suppressed for held in traumas]
