"""Who may do what in World Saga, beyond acting for their own characters."""

from rules.games.worldsaga.sheet import ConfrontFear
from rules.games.worldsaga.tables import FROM_AN_ALLY, Recovery
from rules.model.campaign import Campaign, Character
from rules.model.journal import Viewer
from rules.refusal import N_, Refusal

CONFRONT_FEAR_FIRST = N_("{name} must Confront Fear first. Press **Roll** on its card, or use /worldsaga check.")


def owes_confront_fear(character: Character) -> bool:
    return any(isinstance(owed.check, ConfrontFear) for owed in character.owed)


def require_free_to_act(character: Character, user: Viewer) -> None:
    """Refuse an ordinary test to someone who cannot act, or who has a Fear to confront."""
    state = character.sheet.state
    if not character.sheet.can_act:
        problem = (
            N_(
                "{name} is Losing Control, and can't act until an ally calms them, they roll a critical success or "
                "the scene ends."
            )
            if state == "losing-control"
            else N_("{name} is Unconscious, and takes no actions until the scene ends.")
        )
        raise Refusal(problem, name=character.name)
    if state == "uncontrolled" and not user.gm:
        raise Refusal("{name} is Uncontrolled, so the GM rolls for them until the scene ends.", name=character.name)
    if owes_confront_fear(character):
        raise Refusal(CONFRONT_FEAR_FIRST, name=character.name)


def require_ally(campaign: Campaign, character: Character, user: Viewer) -> None:
    """Refuse a player who would calm their own character with no other character there to do it."""
    own = not user.gm and campaign.owner_of(character.id) == user.person
    if own and character.sheet.state == "losing-control" and not _able_ally(campaign, character, user):
        raise Refusal(
            "{name} cannot calm themselves. An ally presses this after passing Inspire, or you can record their help "
            "with /worldsaga recover.",
            name=character.name,
        )


def helper(campaign: Campaign, character: Character, action: Recovery, user: Viewer) -> Character | None:
    """Return the user's character who gives this help. A GM needs none, nor does an owner who records help given."""
    if user.gm or campaign.owner_of(character.id) == user.person:
        return None
    if action not in FROM_AN_ALLY:
        raise Refusal(
            "{name} is not yours, and nobody can Assess Conviction for another. Try Share Spirit.", name=character.name
        )
    if ally := _able_ally(campaign, character, user):
        return ally
    raise Refusal(
        "To help {name}, you need a character who is in the same scene and in control. Or ask a GM to record the help.",
        name=character.name,
    )


def _able_ally(campaign: Campaign, character: Character, user: Viewer) -> Character | None:
    """Find a character of the user's who is in control and in the same scene, their active one if possible."""
    if user.person is None or character.scene is None:
        return None
    own = campaign.living(campaign.owned_by(user.person))
    able = [ally for ally in own if ally.scene == character.scene and ally.sheet.state == "steady"]
    active = campaign.active_for(user.person)
    return active if active in able else next(iter(able), None)
