"""The part of each game's `choose` command that finds the rolled result, and rewrites its card."""

from collections.abc import Callable
from typing import Any

from cogs.core.request.action_context import ActionContext
from rules.actions import rows
from rules.model.errors import CharacterProblem
from rules.model.events import Event
from rules.model.transaction import Rule
from rules.refusal import Refusal

LOOK_BACK = 100
"""How many of a character's entries are searched for the result."""


async def choose_row(action: ActionContext, name: str, is_result: Callable[[Event], bool], rule: Rule[[Any]]) -> None:
    """Replace a character's latest result from a table. `rule` is given the event that tells of it."""
    campaign, character = action.campaign, action.character(name)
    walk = action.ctx.store.journal.walk(campaign, action.viewer, character.id, campaign.entries, most=LOOK_BACK)
    found = rows.latest_result(campaign, [entry async for entry in walk][::-1], character, is_result)
    if found is None:
        raise Refusal(CharacterProblem.NO_ROW_TO_CHOOSE, name=character.name)
    entry, fact = found
    with rows.on_card_of(action.tx, entry, fact):
        action.tx.run_rule(character, rule, fact.event)
    if not action.tx.facts:
        raise Refusal(CharacterProblem.SAME_ROW, name=character.name)
    rows.repeat_on_other_cards(action.tx, character, entry, fact, action.tx.facts[0].event)
