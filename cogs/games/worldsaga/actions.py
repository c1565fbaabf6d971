"""The actions that reach several characters at once, or that a command and a button share."""

from collections.abc import Sequence

from cogs.core.request.action_context import ActionContext
from cogs.games.worldsaga.rights import ally_for
from cogs.games.worldsaga.terms import OBSTACLES
from rules.actions import calls
from rules.dice.formula import Formula
from rules.games.worldsaga import courage, recovery
from rules.games.worldsaga.events import Barred, Helped, Struck
from rules.games.worldsaga.sheet import OrdinaryTest
from rules.games.worldsaga.tables import Recovery
from rules.model.campaign import Character
from rules.refusal import Refusal


def strike(action: ActionContext, victims: Sequence[Character], amount: Formula, rolled: str | None) -> None:
    """One throw for all. Where the bot rolls tests at once, further typed faces go to Confront Fear."""
    tx = action.tx
    with action.manual_dice(rolled, victims[0]):
        throw = amount.roll(tx.dice)
        tx.record(Struck(throw))
        for character in victims:
            tx.run_rule(character, courage.damage, throw.total)
        calls.roll_automatic(tx)


def call_resolve(action: ActionContext, called: Sequence[Character], test: OrdinaryTest) -> None:
    able = [character for character in called if character.sheet.can_act]
    if not able:
        raise Refusal("Nobody called can act: each is Losing Control or Unconscious. /party show says which.")
    calls.call(action.tx, able, test)
    for character in called:
        if not character.sheet.can_act:
            action.tx.record(Barred(character.sheet.state), character)


def give(
    action: ActionContext, characters: Sequence[Character], recovery_action: Recovery, amount: Formula | None = None
) -> None:
    """Apply a recovery action. It is refused if it would do nothing for anyone."""
    allies = dict.fromkeys(ally_for(action, character, recovery_action) for character in characters)
    for character in characters:
        action.tx.require_in_play(character)
    obstacles = [
        recovery.obstacle(character.sheet, action.campaign.settings, recovery_action) for character in characters
    ]
    if obstacles[0] and all(obstacles):
        others = " It would do nothing for the others either." * (len(characters) > 1)
        raise Refusal(f"{{}} {OBSTACLES[obstacles[0]]}{others}", characters[0].name)
    for ally in filter(None, allies):
        action.tx.record(Helped(recovery_action), ally)
    for character in characters:
        action.tx.run_rule(character, recovery.recover, recovery_action, amount)
