"""A recap ends where the sheets are."""

from cogs.common.recap.story import read_stories
from cogs.core.ui.recap_text import Weight


class RecapAgreesWithSheets:
    """Reads the stories after every few entries. It passes over anyone to whom something has happened in secret."""

    def __init__(self, world, channels, campaign):
        self.world, self.campaign = world, campaign
        self.channels = {channel.id for channel in channels}
        self.with_secrets = set()

    async def __call__(self, move):
        before, self.campaign = self.campaign, await self.world.campaign()
        for number in range(before.entries + 1, self.campaign.entries + 1):
            entry = await self.world.store.journal.entry(self.campaign, number)
            for fact in entry.facts:
                is_secret = fact.audience is not fact.event.audience  # and not merely private by its kind
                if fact.blind or is_secret:
                    self.with_secrets.add(fact.character)
            if entry.undoes or number % 5 == 0:
                self.assert_agrees()

    def assert_agrees(self):
        campaign = self.campaign
        renderer = self.world.bot.services.games.of(campaign.ruleset).renderer.for_campaign(campaign)
        for story in read_stories(self.world.path, campaign, renderer, 0, self.channels):
            if story.character in self.with_secrets:
                continue
            sheet = campaign.for_players().characters[story.character].sheet
            if campaign.ruleset.lost(sheet):
                continue  # their story ends with the loss, whatever a scene's end does to the sheet afterwards
            on_sheet = renderer.recap_text().gauges(sheet, campaign.settings)
            for key in story.end.keys() & on_sheet.keys():
                assert story.end[key].value == on_sheet[key].value, f"{story} does not end at {on_sheet}"
            assert all(moment.weight < Weight.LOST for moment in story.moments), f"{story} has them lost"
