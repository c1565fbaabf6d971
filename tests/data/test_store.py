"""The store itself, apart from any command."""


async def test_deleting_a_campaign_that_has_just_been_deleted_does_no_harm(table):
    info = (await table.campaign()).info
    await table.store.delete(info)
    await table.store.delete(info)
    assert (await table.store.server(info.guild)).campaigns == {}
