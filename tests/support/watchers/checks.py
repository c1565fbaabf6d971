"""Each owed check ends exactly once, where the players can see it, and nothing is rolled in a pause."""

from rules.model.events import (
    Audience,
    CheckDropped,
    CheckMoved,
    CheckRequested,
    CheckRolled,
    Paused,
    RolledInSecret,
    RollReplaced,
)
from tests.support.watchers.reading import NewMessages


class ChecksEndOnce:
    """Balances what each character owes on each call against the events of every entry."""

    def __init__(self, world, channels, campaign):
        self.world, self.campaign, self.new_messages = world, campaign, NewMessages(world, channels)
        self.dice = world.dice.random.getstate()

    async def __call__(self, move):
        await self.world.bot.services.redraws.wait()
        before, self.campaign = self.campaign, await self.world.campaign()
        dice, self.dice = self.dice, self.world.dice.random.getstate()
        changed = {message.id for _channel, message in self.new_messages()}
        if self.campaign.entries == before.entries:
            assert _owed(self.campaign) == _owed(before)
            return
        entry = await self.world.store.journal.entry(self.campaign, self.campaign.entries)
        if entry.number > before.entries + 1:
            if move.answer:  # a pause has a card in each group
                assert [fact.event for fact in entry.facts] == [Paused()], "one interaction made several entries"
                assert _owed(self.campaign) == _owed(before)
            return  # or several deadlines passed at once, and the states between them are not known
        is_edit = move.command.endswith(" edit")  # which works in a pause, and may roll how long a condition lasts
        self._assert_no_roll_in_a_pause(before, entry, rolled=dice != self.dice and not is_edit)
        if entry.undoes is None:
            self._assert_balance(before, entry)
            for fact in entry.facts:
                if fact.call and isinstance(fact.event, CheckRolled | CheckDropped | CheckMoved):
                    await self._assert_ending_is_shown(before, entry, fact, changed)
        for character, call in _owed(self.campaign):
            if not self.campaign.characters[character].unseen:
                assert await self.world.store.cards.get(self.campaign.id, call), f"#{call} is owed, and has no card"

    def _assert_balance(self, before, entry):
        due = {key: list(checks) for key, checks in _owed(before).items()}
        for fact in entry.facts:
            owed, event = due.setdefault((fact.character, fact.call), []), fact.event
            if not fact.call:  # rolled without being asked for
                continue
            if isinstance(event, RollReplaced):
                owed.clear()
            elif isinstance(event, CheckRequested):
                replaced = [check for check in owed if event.check.single and type(check) is type(event.check)]
                owed[:] = [*(check for check in owed if check not in replaced), event.check]
            elif isinstance(event, CheckRolled | CheckDropped | CheckMoved):
                assert owed, f"{fact} ends a check that was not owed"
                kind = type(event.check) if isinstance(event, CheckRolled) else None
                owed.remove(next((check for check in owed if type(check) is kind), owed[0]))
        counts = {key: len(checks) for key, checks in _owed(self.campaign).items()}
        assert counts == {key: len(checks) for key, checks in due.items() if checks}, entry

    async def _assert_ending_is_shown(self, before, entry, fact, changed):
        if getattr(before.characters.get(fact.character), "unseen", False):
            return
        public = [f.event for f in entry.facts if f.audience is Audience.EVERYONE and _same_check(f, fact)]
        if (fact.character, fact.call) not in _owed(before) and (fact.blind or not public):
            return  # the players never knew of it: a secret call was corrected, or it follows from a blind roll
        assert fact.event in public or RolledInSecret() in public, f"nobody is told of {fact}"
        card = await self.world.store.cards.get(self.campaign.id, fact.call)
        assert card, f"{fact} is on no card"
        assert card.message in changed, f"the card does not show {fact}"

    def _assert_no_roll_in_a_pause(self, before, entry, *, rolled):
        paused = {character.id for character in before.characters.values() if character.scene in before.pauses}
        about = {fact.character for fact in entry.facts if fact.character}
        assert not [f for f in entry.facts if f.character in paused and isinstance(f.event, CheckRolled)], entry
        assert not (rolled and about and about <= paused), f"dice were rolled in a pause: {entry}"


def _owed(campaign):
    """Return the checks that are owed, by character and call."""
    owed = {}
    for character in campaign.characters.values():
        for pending in character.owed:
            owed.setdefault((character.id, pending.call), []).append(pending.check)
    return owed


def _same_check(one, other):
    return (one.character, one.call) == (other.character, other.call)
