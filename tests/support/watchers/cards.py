"""Every public message equals a fresh drawing, and every control on one works for someone."""

from unittest.mock import patch

from rules.refusal import Refusal
from tests.support.invariants import assert_cards_are_current
from tests.support.random_play import controls_in, press, sent_to
from tests.support.refusals import saying
from tests.support.watchers.reading import NewMessages

WOULD_BE_SAVED = "?"
READ_ONLY = ("details:", "gm:")


class CardsAreTrue:
    def __init__(self, world, channels, campaign):
        self.world, self.channels, self.campaign = world, channels, campaign
        self.new_messages = NewMessages(world, channels)
        self.about_no_campaign = set()
        self.worked_for = {}

    async def __call__(self, move):
        await self.world.bot.services.redraws.wait()
        before, self.campaign = self.campaign, await self.world.campaign()
        changed = [message for _channel, message in self.new_messages() if not message.is_ephemeral]
        if move.command == "roll":
            self.about_no_campaign.update(shown.id for shown in move.answer.public)
        if not changed and self.campaign == before:
            return
        for channel in self.channels:
            await assert_cards_are_current(self.world, channel, ignore=self.about_no_campaign)
            for message in [m for m in sent_to(self.world, channel) if not m.is_ephemeral]:
                for control in controls_in(message):
                    if not (control["custom_id"].startswith(READ_ONLY) and control["custom_id"] in self.worked_for):
                        await self._assert_works(channel, message, control)

    async def _assert_works(self, channel, message, control):
        """Have each person press a control, until it works for one. Whatever it would save is refused instead."""
        key, refusals = control["custom_id"], []
        able = [self.world.gm, *self.channels[channel]]
        if key.startswith("roll:"):
            owing = self.campaign.owing(int(key.split(":")[2]))
            free = [character for character in owing if not self.campaign.is_paused(character, channel.id)]
            owners = {self.campaign.owner_of(character.id) for character in free}
            if owners and owners.isdisjoint(person.id for person in able):
                return  # the GM chose to call where those who could roll cannot read
        dice = self.world.dice.random.getstate()
        for person in sorted(able, key=lambda person: person is not self.worked_for.get(key)):
            with patch.object(self.world.store, "save", side_effect=Refusal(WOULD_BE_SAVED)):
                answer = await press(person.at(channel), message, control)
            self.world.dice.random.setstate(dice)
            if not answer.refused or answer.problem in (WOULD_BE_SAVED, saying("needs no die")):
                self.worked_for[key] = person
                return
            refusals.append(answer.text)
        raise AssertionError(f"{control} works for nobody: {refusals}\non {message.embeds}")
