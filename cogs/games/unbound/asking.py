"""Who throws the die of a check that is about one character."""

from msgspec.structs import replace

from cogs.core.request.action_context import ActionContext
from rules.actions import calls
from rules.games.unbound.checks import UnboundCheck
from rules.model.campaign import Character, PendingCheck


def ask(action: ActionContext, character: Character, check: UnboundCheck, rolled: str | None) -> None:
    """A player's own command rolls at once. A GM's gives the player a button, unless it brings dice or is secret."""
    tx = action.tx
    tx.require_in_play(character)
    with action.manual_dice(rolled, character):
        if not (rolled or tx.secret or action.campaign.owner_of(character.id) == action.ctx.person):
            calls.call(tx, [character], check)
        elif owed := already_owed(character, check):
            calls.roll_owed(tx, character, owed, lambda test: test.adjusted(check.modifier))
        else:
            calls.roll_new(tx, character, check)


def already_owed(character: Character, check: UnboundCheck) -> PendingCheck | None:
    alike = (owed for owed in character.owed if type(owed.check) is type(check))
    return next((owed for owed in alike if check.single or replace(owed.check, modifier=check.modifier) == check), None)
