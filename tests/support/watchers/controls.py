"""A button, a menu or a question does what it showed, or nothing, however late and however often it is used."""

import re

from rules.model.events import CheckRolled, RollReplaced, SceneEnded, TurnBegan
from tests.support.random_play import is_question
from tests.support.watchers.reading import readable


class ControlsDoWhatTheyShowed:
    """Compares the entry that a press saved with the campaign as it was when the control was seen."""

    def __init__(self, world, campaign):
        self.world, self.campaign = world, campaign

    async def __call__(self, move):
        before, self.campaign = self.campaign, await self.world.campaign()
        if not (move.card and move.entry):
            return
        entry = await self.world.store.journal.entry(self.campaign, move.entry)
        assert not (move.repeats and move.repeats.entry), f"a second tap acted again: {entry}"
        seen = move.card.campaign
        if entry.undoes:
            self._assert_undo_was_shown(move.card, entry)
        if any(isinstance(fact.event, TurnBegan | SceneEnded) for fact in entry.facts):
            scene = self.campaign.scene_in(entry.channel) or before.scene_in(entry.channel)
            self._assert_same_scene(seen.scenes.get(scene.id), before.scenes[scene.id], entry)
        rolls_again = any(isinstance(fact.event, RollReplaced) for fact in entry.facts)
        ends_turn = move.control.startswith("turn:")  # a card offers it for as long as its turn lasts, as /turn
        if not (is_question(move.card) or rolls_again or ends_turn):
            for fact in entry.facts:
                if isinstance(fact.event, CheckRolled) and fact.call not in (None, entry.number):
                    assert fact.call in seen.open_calls(), f"{fact} was not yet asked for when the control was drawn"

    def _assert_undo_was_shown(self, card, entry):
        shown = " ".join(readable([card.embeds, card.components]))
        assert str(entry.undoes) in re.findall(r"#(\d+)", shown), f"#{entry.undoes} was undone from {shown}"

    def _assert_same_scene(self, seen, found, entry):
        assert seen, f"{entry} acted on a scene that was not there"
        assert seen.first_entry == found.first_entry, f"{entry} acted on a later scene"
        if any(isinstance(fact.event, TurnBegan) for fact in entry.facts):
            assert seen.turn_entry == found.turn_entry, f"{entry} ended a later turn"
