"""Who may do what in World Saga, beyond acting for their own characters."""

from cogs.core.request.action_context import ActionContext
from cogs.games.worldsaga.terms import ACTIONS, STATE_NAMES
from rules.games.worldsaga.sheet import ConfrontFear
from rules.games.worldsaga.tables import FROM_AN_ALLY, Recovery
from rules.model.campaign import Character
from rules.refusal import Refusal


def require_free_to_act(action: ActionContext, character: Character) -> None:
    state = character.sheet.state
    if not character.sheet.can_act:
        until = "Calm Ally, a critical success or /scene end" if state == "losing-control" else "/scene end"
        raise Refusal(f"{{}} is {STATE_NAMES[state]}, and takes no actions until {until}.", character.name)
    if state == "uncontrolled" and not action.gm:
        raise Refusal("{} is Uncontrolled, so the GM rolls for them until /scene end.", character.name)
    if any(isinstance(owed.check, ConfrontFear) for owed in character.owed):
        raise Refusal("{} must Confront Fear first. Roll it with /worldsaga check.", character.name)


def require_an_ally(action: ActionContext, character: Character) -> None:
    """The Calm Ally button sits beside a player's own Roll, and must not pass for a free way out."""
    own = action.campaign.owner_of(character.id) == action.ctx.person
    if own and not action.gm and character.sheet.state == "losing-control" and not _able_allies(action, character):
        raise Refusal(
            "{} cannot calm themselves. An ally presses this after passing Inspire, "
            "or you can record their help with /worldsaga recover.",
            character.name,
        )


def ally_for(action: ActionContext, character: Character, recovery_action: Recovery) -> Character | None:
    """The caller's character who gives this help. A GM needs none, nor does an owner who records help given."""
    campaign = action.campaign
    if action.gm or campaign.owner_of(character.id) == action.ctx.person or recovery_action not in FROM_AN_ALLY:
        action.allowed(character)
        return None
    if able := _able_allies(action, character):
        active = campaign.active_for(action.ctx.person)
        return active if active in able else able[0]
    raise Refusal(
        "{} takes a character of yours who is in control and in the same scene as {}. A GM can give it too.",
        ACTIONS[recovery_action],
        character.name,
    )


def _able_allies(action: ActionContext, character: Character) -> list[Character]:
    near = [
        c
        for c in action.campaign.living(action.playable_characters)
        if c.scene is not None and c.scene == character.scene
    ]
    return [c for c in near if c.sheet.state == "steady"]
