"""The part of each game's `choose` command that finds the rolled result, and rewrites its card."""

from collections.abc import Callable
from typing import Any

from cogs.core.request.context import ActionContext
from rules.actions import corrections
from rules.model.events import Event
from rules.model.transaction import Rule
from rules.refusal import Refusal

LOOK_BACK = 100
"""How many of a character's entries are searched for the result."""


async def choose_row(action: ActionContext, name: str, is_result: Callable[[Event], bool], rule: Rule[[Any]]) -> None:
    """Replace a character's latest result from a table. `rule` is given the event that tells of it."""
    campaign, character = action.campaign, action.character(name)
    walk = action.ctx.store.journal.walk(campaign, action.viewer, character.id, campaign.entries, most=LOOK_BACK)
    found = None
    async for entry in walk:
        if results := [f for f in entry.standing if f.character == character.id and is_result(f.event)]:
            found = entry, results[-1]
            break
    if found is None:
        raise Refusal(
            "{name} has no recent result from that table. Roll first, and then you can replace the result with one "
            "that you choose.",
            name=character.name,
        )
    entry, fact = found
    with corrections.replacing(action.tx, character, entry, fact):
        action.tx.run_rule(character, rule, fact.event)
    if not action.tx.facts:
        raise Refusal("That is the result that {name} has already, so nothing was changed.", name=character.name)
