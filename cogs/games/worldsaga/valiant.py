"""Valiant Actions, with what only the journal knows of a test: whether it was secret, and what it set aside."""

from cogs.kit.act import Act
from rules.campaign import Character
from rules.events import Audience, Dropped
from rules.games.worldsaga.events import Dared, Rolled
from rules.games.worldsaga.rolls import TOO_LATE
from rules.games.worldsaga.sheet import SagaTest, Step
from rules.journal import Entry
from rules.refusal import Refusal
from rules.table import Rule


async def dare(
    act: Act, character: Character, rule: Rule[[int | None]], most: int | None = None, rolled: str | None = None
) -> None:
    """Change the character's latest test. What its result had kept them from rolling is owed again."""
    table = act.table
    dropped = await _dropped(act, character, await _take_up_latest_test(act, character))
    with act.rolled(rolled, character):
        table.play(character, rule, most)
    now = table.now(character)
    around, owed = act.campaign.around(now), [owed.test for owed in now.owed]
    again = tuple(test for test in dropped if test not in owed and table.ruleset.due(now.sheet, around, test))
    table.take(now, Step(now.sheet, owes=again))


async def _take_up_latest_test(act: Act, character: Character) -> Entry:
    """Refuse unless a test is the last thing that befell the character, and the caller may know its dice."""
    act.table.require_in_play(character)
    entry = await act.caller.store.journal.entry(act.campaign, character.version)
    facts = entry.facts if entry else ()
    fact = next((f for f in reversed(facts) if f.character == character.id and isinstance(f.event, Rolled)), None)
    if entry is None or fact is None:
        raise Refusal(TOO_LATE)
    if fact not in act.viewer.sees(act.campaign, entry):
        raise Refusal("That test was rolled in secret, so ask a GM to take the Valiant Action for {}.", character.name)
    act.table.secret = fact.audience is Audience.ROLLER
    act.outdates.add(fact.call or entry.number)
    return entry


async def _dropped(act: Act, character: Character, entry: Entry | None) -> list[SagaTest]:
    """The owed tests that this entry dropped or, if it is a reroll that dropped none, the roll before it."""
    while entry:
        own = [fact for fact in entry.facts if fact.character == character.id]
        before = next((image.before for image in entry.images if image.before.id == character.id), None)
        if not isinstance(before, Character):
            break
        if calls := {fact.call for fact in own if isinstance(fact.event, Dropped)}:
            return [owed.test for owed in before.owed if owed.call in calls]
        if not any(isinstance(fact.event, Dared) for fact in own):
            break
        entry = await act.caller.store.journal.entry(act.campaign, before.version)
    return []
