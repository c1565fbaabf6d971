"""Valiant Actions, with what only the journal knows of a test: whether it was secret, and what it set aside."""

from cogs.core.request.action_context import ActionContext
from rules.games.worldsaga.events import Rolled, ValiantActionUsed
from rules.games.worldsaga.rolls import TOO_LATE
from rules.games.worldsaga.sheet import SagaTest, Step
from rules.model.campaign import Character
from rules.model.events import Audience, CheckDropped
from rules.model.journal import Entry
from rules.model.transaction import Rule
from rules.refusal import Refusal


async def dare(
    action: ActionContext,
    character: Character,
    rule: Rule[[int | None]],
    most: int | None = None,
    rolled: str | None = None,
) -> None:
    """Change the character's latest test. What its result had kept them from rolling is owed again."""
    tx = action.tx
    dropped = await _dropped(action, character, await _take_up_latest_test(action, character))
    with action.manual_dice(rolled, character):
        tx.run_rule(character, rule, most)
    now = tx.current(character)
    context, owed = action.campaign.rule_context(now), [owed.check for owed in now.owed]
    again = tuple(test for test in dropped if test not in owed and tx.ruleset.due(now.sheet, context, test))
    tx.apply_step(now, Step(now.sheet, owes=again))


async def _take_up_latest_test(action: ActionContext, character: Character) -> Entry:
    """Refuse unless a test is the last thing that befell the character, and the caller may know its dice."""
    action.tx.require_in_play(character)
    entry = await action.ctx.store.journal.entry(action.campaign, character.version)
    facts = entry.facts if entry else ()
    fact = next((f for f in reversed(facts) if f.character == character.id and isinstance(f.event, Rolled)), None)
    if entry is None or fact is None:
        raise Refusal(TOO_LATE)
    if fact not in action.viewer.sees(action.campaign, entry):
        raise Refusal("That test was rolled in secret, so ask a GM to take the Valiant Action for {}.", character.name)
    action.tx.secret = fact.audience is Audience.ROLLER
    action.publish.stale_cards.add(fact.call or entry.number)
    return entry


async def _dropped(action: ActionContext, character: Character, entry: Entry | None) -> list[SagaTest]:
    """The owed tests that this entry dropped or, if it is a reroll that dropped none, the roll before it."""
    while entry:
        own = [fact for fact in entry.facts if fact.character == character.id]
        before = next((image.before for image in entry.snapshots if image.before.id == character.id), None)
        if not isinstance(before, Character):
            break
        if calls := {fact.call for fact in own if isinstance(fact.event, CheckDropped)}:
            return [owed.check for owed in before.owed if owed.call in calls]
        if not any(isinstance(fact.event, ValiantActionUsed) for fact in own):
            break
        entry = await action.ctx.store.journal.entry(action.campaign, before.version)
    return []
