"""Reading and searching the journal."""

import pytest

from data.records import journal
from rules.model.journal import Viewer
from tests.support.large import add_characters, large_sheet


@pytest.fixture
async def long_entry(world):
    """A time jump with a fact for each of a thousand Traumas, half of them on characters whom only the GM knows."""
    await world.start("unbound", {"name": "Maren", "fellowship": 12, "spirit": 12})
    await add_characters(world, 20, large_sheet(notes=1), unseen=range(2, 21, 2))
    return await world.gm.does("time", amount="30 days")


async def test_the_public_card_of_a_long_entry_leaves_the_unseen_to_the_private_one(world, long_entry):
    private, public = (message.text for message in long_entry.messages)
    assert ("Extra 1 " in private, "Extra 2 " in private) == (False, True)
    assert ("Extra 1 " in public, "Extra 2 " in public) == (True, False)


async def test_a_very_long_entry_is_offered_to_undo(world, long_entry):
    assert (await world.gm.completes("undo", "entry"))[0].startswith(f"#{(await world.campaign()).entries} /time")


async def test_a_walk_misses_nothing_between_its_pages(world, long_entry, monkeypatch):
    monkeypatch.setattr(journal, "FIRST_PAGE", 1)
    campaign = await world.campaign()
    walk = world.store.journal.walk(campaign, Viewer(None, gm=True), None, campaign.entries)
    assert [entry.number async for entry in walk] == list(range(campaign.entries, 0, -1))


async def test_a_former_gm_is_found_by_their_entries_alone(table):
    helper = table.join("helper")
    await table.gm.does("campaign gm", action="add", person=helper)
    await helper.does("time", amount="1 round")
    await table.gm.does("campaign gm", action="remove", person=helper)
    found = await journal.campaigns_involving(table.store.database, helper.id)
    assert found == [(table.guild.id, (await table.campaign()).id)]
