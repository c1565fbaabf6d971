"""The Symbaroum commands that the GM's screen and a player's offer."""

from cogs.core.ui.i18n import N_
from cogs.core.ui.renderer import ScreenAction
from rules.model.campaign import Campaign, Character


def _near_an_aura(campaign: Campaign, character: Character) -> bool:
    return character.scene is not None and bool(campaign.scenes[character.scene].sources)


def _in_play(campaign: Campaign, character: Character) -> bool:
    return not character.sheet.lost


_TEST_FIELDS = ("attribute", "kind", "modifier", "rolled")

GM_ACTIONS = (
    ScreenAction(N_("Call a Despair test"), "symbaroum call", ("degree", "who", "modifier", "reason", "secret")),
    ScreenAction(N_("Add or change an aura"), "dismay apply", ("level", "creature", "who", "hidden")),
    ScreenAction(N_("Set who is in range"), "dismay range", ("who", "creature"), offered=_near_an_aura),
    ScreenAction(N_("Lift an aura"), "dismay lift", ("creature",), offered=_near_an_aura),
    ScreenAction(N_("Inflict Despair"), "symbaroum despair", ("amount", "who", "permanent", "reason")),
    ScreenAction(
        N_("Heal Despair"),
        "symbaroum heal",
        ("amount", "who", "permanent", "reason"),
        offered=lambda campaign, character: bool(character.sheet.despair) and not character.sheet.lost,
    ),
    ScreenAction(
        N_("Choose a Reaction or Condition"),
        "symbaroum choose",
        ("character", "reaction", "condition"),
        offered=lambda campaign, character: bool(character.sheet.reactions or character.sheet.conditions),
    ),
    ScreenAction(N_("Forecast an aura"), "dismay forecast", ("level", "turns", "who")),
    ScreenAction(N_("Correct a sheet"), "symbaroum edit", ("character", "temporary", "permanent", "lost", "clear")),
    ScreenAction(N_("Reword a Reaction or Condition"), "symbaroum reword", ("row", "name", "text", "reset")),
)
PLAYER_ACTIONS = (
    ScreenAction(N_("Make a test"), "symbaroum test", _TEST_FIELDS, offered=_in_play),
    ScreenAction(
        N_("Take the final action"),
        "symbaroum test",
        _TEST_FIELDS,
        offered=lambda campaign, character: bool(character.sheet.final_action),
    ),
    ScreenAction(
        N_("Test against Despair"), "symbaroum check", ("degree", "modifier", "reason", "rolled"), {}, _in_play
    ),
)
