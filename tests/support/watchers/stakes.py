"""A blind roll's result, and numbers that the settings hide, reach no player."""

import re

from cogs.core.ui.markdown import FAIL, PASS
from rules.model.events import CheckRolled, ResultsRevealed
from tests.support.watchers.reading import NewMessages, body_of, readable

_RESULT = rf"[{PASS}{FAIL}] [^\n]*?\*\*{{name}}\*\*"


class ResultsAreKeptBack:
    """Looks for a roll's result in what players get. Which calls are blind follows from the options that were typed."""

    def __init__(self, world, channels, campaign):
        self.world, self.campaign, self.new_messages = world, campaign, NewMessages(world, channels)
        self.blind_calls = set()
        self.blind_sheets = {}
        """For each character who has rolled on a blind call, their sheet before that, and the call."""

    async def __call__(self, move):
        before, self.campaign = self.campaign, await self.world.campaign()
        if move.entry and move.options.get("blind"):
            self.blind_calls.add(move.entry)
        for number in range(before.entries + 1, self.campaign.entries + 1):
            self._follow(await self.world.store.journal.entry(self.campaign, number), before)
        known = self.campaign.for_players().characters
        for character, (sheet, _call) in self.blind_sheets.items():
            assert character not in known or known[character].sheet == sheet, "a blind roll shows on the sheet"
        for _channel, message in self.new_messages():
            if not message.is_ephemeral:
                self._assert_kept("\n".join(readable(body_of(message))), before)

    def _follow(self, entry, before):
        if entry.undoes:
            characters = self.campaign.characters
            self.blind_sheets = {
                i: kept for i, kept in self.blind_sheets.items() if i in characters and characters[i].blind
            }
        for fact in entry.facts:
            if isinstance(fact.event, ResultsRevealed):
                self.blind_sheets.pop(fact.character, None)
            elif isinstance(fact.event, CheckRolled) and fact.call in self.blind_calls:
                old = before.characters.get(fact.character)
                if old and not old.blind and any(owed.call == fact.call and owed.blind for owed in old.owed):
                    open_rolls = [f for f in entry.facts if f.character == old.id and f.call != fact.call]
                    known = self.campaign.characters[old.id].for_players(frozenset()) if open_rolls else old
                    self.blind_sheets.setdefault(old.id, (known.sheet, fact.call))

    def _assert_kept(self, text, before):
        hides_numbers = "everyone" not in (before.settings.show_numbers, self.campaign.settings.show_numbers)
        for character in self.campaign.characters.values():
            _sheet, call = self.blind_sheets.get(character.id, (None, None))
            if hides_numbers or (call and re.search(rf"^#{call}$", text, re.MULTILINE)):
                result = re.search(_RESULT.format(name=re.escape(character.name)), text)
                assert not result, f"a result that is kept back has leaked in {text}"
