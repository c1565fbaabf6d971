"""What the options of /worldsaga say and offer."""

from typing import get_args

from cogs.games.worldsaga.terms import ACTION_TERMS, ACTIONS
from cogs.kit import completion
from cogs.kit.look import Look
from rules.games.worldsaga.tables import LOWERS, Attribute
from rules.names import fold

STATS = {
    "resolve": "Resolve before any Trauma: the number to roll at or under on a d20.",
    "courage": "Maximum Courage before any Trauma.",
    **{
        name.replace("int", "int_"): f"{name.upper()} before any Trauma, to show on the sheet."
        for name in get_args(Attribute)
    },
}
EDITS = {
    **STATS,
    "current": "GM: the Courage that they have now.",
    "fear": "GM: how much Fear they have.",
    "state": "GM: whether they are in control of themselves.",
    "add_trauma": "GM: give them this Trauma.",
    "remove_trauma": "GM: take this Trauma off the sheet.",
    "lost": "GM: whether they are lost to a fourth Trauma.",
}
ADJUSTMENTS = {
    "banes": "Further Banes. Those from Fear are added for you.",
    "boons": "Boons. Each cancels a Bane.",
}
TRAUMA_CHOICES = {trauma.value: f"{trauma} (−1 {attribute.upper()})" for trauma, attribute in LOWERS.items()}
RECOVERIES = {action: f"{name}: {ACTION_TERMS[action]}" for action, name in ACTIONS.items()}


def _within_reach(look: Look) -> list[str]:
    """The caller's own characters, and the allies in their scenes."""
    own, scenes = {c.id for c in look.theirs}, {c.scene for c in look.theirs} - {None}
    living = look.campaign.living(look.campaign.characters.values())
    return sorted((c.name for c in living if c.id in own or c.scene in scenes), key=fold)


helpable = completion.name_lists(_within_reach)
