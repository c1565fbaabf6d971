"""What the GM's screen and a player's sheet offer in Zamani. Each entry runs one of the /zamani commands."""

from cogs.core.ui.i18n import N_
from cogs.core.ui.renderer import ScreenAction
from rules.games.zamani import actions
from rules.model.campaign import Campaign, Character


def _near_a_source(campaign: Campaign, character: Character) -> bool:
    scene = campaign.scenes.get(character.scene or 0)
    return bool(scene and actions.dismissible(campaign, scene))


def _fleeing(campaign: Campaign, character: Character) -> bool:
    return bool(character.sheet.panicking and not character.sheet.cornered)


GM_ACTIONS = (
    ScreenAction(N_("Frighten with something new"), "zamani call", ("source", "strength", "like", "who", "hidden")),
    ScreenAction(
        N_("Dismiss a source, or let some get away"),
        "zamani dismiss",
        ("source", "who"),
        offered=_near_a_source,
        menus=("source",),
    ),
    ScreenAction(
        N_("Bring someone near a source"), "zamani call", ("source", "who"), offered=_near_a_source, menus=("source",)
    ),
    ScreenAction(
        N_("Cast a spell of fear"),
        "zamani call",
        ("source", "strength", "duration", "who", "hidden"),
        {"kind": "spell"},
    ),
    ScreenAction(N_("Inflict a result"), "zamani call", ("source", "result", "who", "reason")),
    ScreenAction(
        N_("Calm someone"),
        "zamani calm",
        ("who", "reason"),
        offered=lambda campaign, character: bool(character.sheet.shock or character.sheet.effects),
    ),
    ScreenAction(N_("Roll a fear in secret"), "zamani call", ("source", "strength", "like", "who"), {"secret": True}),
    ScreenAction(
        N_("Mark or unmark someone as cornered"),
        "zamani cornered",
        ("character",),
        offered=lambda campaign, character: character.sheet.panicking,
    ),
    ScreenAction(N_("Give a trait"), "zamani trait", ("character", "trait", "like", "modifier")),
    ScreenAction(
        N_("Take a trait away"),
        "zamani trait",
        ("character", "trait", "like"),
        {"remove": True},
        offered=lambda campaign, character: bool(character.sheet.traits or character.sheet.nightmares),
    ),
)
PLAYER_ACTIONS = (
    ScreenAction(N_("I am cornered"), "zamani cornered", values={"cornered": True}, offered=_fleeing),
    ScreenAction(
        N_("I have a way out"),
        "zamani cornered",
        values={"cornered": False},
        offered=lambda campaign, character: character.sheet.cornered,
    ),
    ScreenAction(N_("Face a fear"), "zamani check", ("source", "strength", "like", "modifier", "rolled")),
    ScreenAction(N_("Add a Phobia or other trait"), "zamani trait", ("trait", "like", "modifier")),
    ScreenAction(N_("Change Spirit or Fitness"), "zamani edit", ("spirit", "fitness")),
)
