"""What the log says still counts is what made the sheets as they are."""

from collections import Counter

from rules.model.events import CheckRequested, CheckRolled, CommonEvent, Edited, RollReplaced
from rules.model.journal import Viewer


class LogAgreesWithSheets:
    """Keeps the campaign as each entry left it, and reads the whole log again whenever something is taken back."""

    def __init__(self, world, campaign):
        self.world, self.after = world, {campaign.entries: campaign}

    async def __call__(self, move):
        campaign = await self.world.campaign()
        if campaign.entries in self.after:
            return
        self.after[campaign.entries] = campaign
        entry = await self.world.store.journal.entry(campaign, campaign.entries)
        if _takes_back(entry.facts) or entry.undoes:
            await self.assert_agrees()

    async def assert_agrees(self):
        campaign = await self.world.campaign()
        walk = self.world.store.journal.walk(campaign, Viewer(None, gm=True), None, campaign.entries)
        newest_first = [entry async for entry in walk if not entry.undone]
        for character in campaign.characters.values():
            _assert_no_roll_counts_twice(character, newest_first)
            if earlier := self._last_told(character, newest_first):
                told = earlier.characters[character.id].sheet
                now, then = (_numbers(campaign, character, sheet) for sheet in (character.sheet, told))
                assert now == then, f"by the log, {character.name} is as #{earlier.entries} left them"

    def _last_told(self, character, newest_first):
        """Return the campaign after the last entry that counts for a character's sheet, if that was seen."""
        for entry in newest_first:
            before, after = self.after.get(entry.number - 1), self.after.get(entry.number)
            if not (before and after):
                return None
            own = [fact for fact in entry.facts if fact.character == character.id]
            if _sheet(before, character) == _sheet(after, character) and not _takes_back(own):
                continue  # it stands in the way of no undo
            results = [
                fact for fact in own if isinstance(fact.event, Edited) or not isinstance(fact.event, CommonEvent)
            ]
            counting = [fact for fact in results if not fact.replaced_by]
            if counting:
                return after if counting == results else None  # the state within an entry was never seen
            has_moved = _numbers_in(before, character) != _numbers_in(after, character)
            if has_moved and not (results or entry.undoes or _takes_back(own)):
                return after  # it changed the numbers without a word, as time does
        return None


def _assert_no_roll_counts_twice(character, entries):
    """Each check that was asked is owed, or has one roll that counts, or neither."""
    own = [fact for entry in entries for fact in entry.standing if fact.character == character.id and fact.call]
    asked = Counter(fact.call for fact in own if isinstance(fact.event, CheckRequested))
    rolled = Counter(fact.call for fact in own if isinstance(fact.event, CheckRolled))
    owed = Counter(pending.call for pending in character.owed)
    for call in asked.keys() | owed.keys():
        assert rolled[call] + owed[call] <= asked[call], f"{character.name} has too many rolls on #{call}: {own}"


def _takes_back(facts):
    return any(isinstance(fact.event, RollReplaced) for fact in facts)


def _sheet(campaign, character):
    found = campaign.characters.get(character.id)
    return found and found.sheet


def _numbers_in(campaign, character):
    found = campaign.characters.get(character.id)
    return found and _numbers(campaign, found, found.sheet)


def _numbers(campaign, character, sheet):
    """Return what a sheet says, without the clocks, which an undo leaves running."""
    ruleset, context = campaign.ruleset, campaign.rule_context(character)
    return ruleset.current_values(sheet, context), ruleset.strain(sheet, context.settings), ruleset.lost(sheet)
