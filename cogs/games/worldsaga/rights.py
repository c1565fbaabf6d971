"""Who may do what in World Saga, beyond acting for their own characters."""

from cogs.games.worldsaga.terms import ACTIONS, STATE_NAMES
from cogs.kit.act import Act
from rules.campaign import Character
from rules.games.worldsaga.sheet import ConfrontFear
from rules.games.worldsaga.tables import FROM_AN_ALLY, Recovery
from rules.refusal import Refusal


def require_free_to_act(act: Act, character: Character) -> None:
    state = character.sheet.state
    if not character.sheet.can_act:
        until = "Calm Ally, a critical success or /scene end" if state == "losing-control" else "/scene end"
        raise Refusal(f"{{}} is {STATE_NAMES[state]}, and takes no actions until {until}.", character.name)
    if state == "uncontrolled" and not act.gm:
        raise Refusal("{} is Uncontrolled, so the GM rolls for them until /scene end.", character.name)
    if any(isinstance(owed.test, ConfrontFear) for owed in character.owed):
        raise Refusal("{} must Confront Fear first. Roll it with /worldsaga check.", character.name)


def require_an_ally(act: Act, character: Character) -> None:
    """The Calm Ally button sits beside a player's own Roll, and must not pass for a free way out."""
    own = act.campaign.owner_of(character.id) == act.caller.person
    if own and not act.gm and character.sheet.state == "losing-control" and not _able_allies(act, character):
        raise Refusal(
            "{} cannot calm themselves. An ally presses this after passing Inspire, "
            "or you can record their help with /worldsaga recover.",
            character.name,
        )


def ally_for(act: Act, character: Character, action: Recovery) -> Character | None:
    """The caller's character who gives this help. A GM needs none, nor does an owner who records help given."""
    campaign = act.campaign
    if act.gm or campaign.owner_of(character.id) == act.caller.person or action not in FROM_AN_ALLY:
        act.allowed(character)
        return None
    if able := _able_allies(act, character):
        active = campaign.active_for(act.caller.person)
        return active if active in able else able[0]
    raise Refusal(
        "{} takes a character of yours who is in control and in the same scene as {}. A GM can give it too.",
        ACTIONS[action],
        character.name,
    )


def _able_allies(act: Act, character: Character) -> list[Character]:
    near = [c for c in act.campaign.living(act.theirs) if c.scene is not None and c.scene == character.scene]
    return [c for c in near if c.sheet.state == "steady"]
