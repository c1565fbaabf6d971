"""World Saga's entries on the GM's screen and on a player's sheet."""

from collections.abc import Callable

from msgspec.structs import replace

from cogs.core.ui.i18n import N_
from cogs.core.ui.renderer import ScreenAction
from cogs.games.worldsaga import terms
from rules.games.worldsaga import recovery, valiant
from rules.games.worldsaga.tables import FROM_AN_ALLY, Recovery
from rules.model.campaign import Campaign, Character


def _would_help(action: Recovery) -> Callable[[Campaign, Character], bool]:
    """Make the test of whether an action would do anything for a character or, if allies give it, in their scene."""

    def offered(campaign: Campaign, character: Character) -> bool:
        near = campaign.members(character.scene) if action in FROM_AN_ALLY and character.scene else [character]
        return any(recovery.obstacle(c.sheet, campaign.settings, action) is None for c in campaign.living(near))

    return offered


def _recover(action: Recovery, *fields: str) -> ScreenAction:
    required = ["who"] if action in FROM_AN_ALLY else []
    return ScreenAction(
        terms.RECOVERIES[action],
        "worldsaga recover",
        fields,
        {"action_": action},
        _would_help(action),
        required=required,
    )


def _can_act(campaign: Campaign, character: Character) -> bool:
    return bool(character.sheet.can_act)


def _can_calm(campaign: Campaign, character: Character) -> bool:
    """Whether to offer Calm Ally. Someone who is Losing Control would take it for a free way out."""
    return character.sheet.state == "steady" and _would_help("calm-ally")(campaign, character)


def _has_courage(campaign: Campaign, character: Character) -> bool:
    return bool(character.sheet.courage_left(campaign.settings))


def _may_be_valiant(campaign: Campaign, character: Character) -> bool:
    """Whether to offer a Valiant Action. To offer it only after a failure would give a GM's secret roll away."""
    return _has_courage(campaign, character) or bool(valiant.affordable(character.sheet, campaign.settings))


def _active_traumas(character: Character) -> list[str]:
    return [held.trauma.value for held in character.sheet.traumas if not held.suppressed]


def _has_active_trauma(campaign: Campaign, character: Character) -> bool:
    return bool(_active_traumas(character))


def _unless_lost(action: ScreenAction) -> ScreenAction:
    def offered(campaign: Campaign, character: Character) -> bool:
        return not character.sheet.lost and (action.offered is None or action.offered(campaign, character))

    return replace(action, offered=offered)


def _owes(campaign: Campaign, character: Character) -> bool:
    return bool(character.owed)


GM_ACTIONS = (
    ScreenAction(N_("Deal Spiritual damage"), "worldsaga damage", ("amount", "who", "reason", "rolled")),
    ScreenAction(N_("Call for a Resolve test"), "worldsaga call", ("banes", "boons", "who", "reason", "secret")),
    _recover("restore", "amount", "who", "reason"),
    _recover("calm-ally", "who"),
    _recover("comfort-fears", "who", "amount", "reason"),
    _recover("assess-conviction", "who", "amount", "rolled"),
    ScreenAction(N_("Treat Trauma"), "worldsaga treat", ("character", "trauma", "failed"), offered=_has_active_trauma),
    ScreenAction(N_("Choose another Trauma"), "worldsaga choose", ("character", "trauma"), offered=_has_active_trauma),
    ScreenAction(N_("Roll a test for someone"), "worldsaga test", ("character", "target", "banes", "boons", "secret")),
    ScreenAction(
        N_("Valiant Action"), "worldsaga valiant", ("character", "action_", "rolled"), offered=_may_be_valiant
    ),
    ScreenAction(
        N_("Enter a result from the book"), "worldsaga check", ("character", "result"), offered=_owes, rolls_owed=True
    ),
    ScreenAction(N_("Set Courage, Fear or state"), "worldsaga edit", ("character", "current", "fear", "state", "lost")),
    ScreenAction(N_("Add or remove a Trauma"), "worldsaga edit", ("character", "add_trauma", "remove_trauma")),
    ScreenAction(N_("Prepare a threat"), "worldsaga prepare", ("name", "damage", "banes", "read_aloud", "notes")),
)
_IN_PLAY = (
    ScreenAction(
        N_("Roll a test"), "worldsaga test", ("target", "banes", "boons", "reason", "rolled"), offered=_can_act
    ),
    ScreenAction(N_("Valiant Action"), "worldsaga valiant", ("action_", "rolled"), offered=_may_be_valiant),
    replace(_recover("calm-ally", "who"), offered=_can_calm),
    _recover("assess-conviction", "amount", "rolled"),
    _recover("comfort-fears", "who", "amount"),
    _recover("share-spirit", "who", "amount", "rolled"),
    ScreenAction(
        N_("Treat Trauma"),
        "worldsaga treat",
        ("trauma", "failed"),
        offered=_has_active_trauma,
        choices={"trauma": _active_traumas},
    ),
    ScreenAction(N_("Spend Courage"), "worldsaga spend", ("amount", "reason"), offered=_has_courage),
    ScreenAction(N_("Enter a result from the book"), "worldsaga check", ("result",), offered=_owes, rolls_owed=True),
    ScreenAction(N_("Change Resolve or maximum Courage"), "worldsaga edit", ("resolve", "courage")),
)
PLAYER_ACTIONS = tuple(map(_unless_lost, _IN_PLAY))
