"""Channels and roles that are deleted, while the bot is listening and while it is not."""

from unittest.mock import patch

import pytest

from cogs.core import visibility


async def delete(table, listening, how):
    if listening:
        how()
        await table.env.settle()
    else:
        with patch.object(table.env.backend, "emit"):
            how()
        visibility._archived.clear()
        await table.restart()
    await table.gm.does("campaign list")


@pytest.mark.parametrize("listening", [True, False])
async def test_a_deleted_role_is_no_longer_a_gm(table, listening):
    role = table.guild.create_role("keepers")
    await table.gm.does("campaign gm", action="add", role=role)
    await delete(table, listening, lambda: table.env.backend.delete_role(table.guild.id, role.id))
    assert not (await table.campaign()).info.gm_roles
    await table.gm.is_refused("campaign gm", action="remove", person=table.gm)


@pytest.mark.parametrize("listening", [True, False])
@pytest.mark.parametrize("is_thread", [True, False])
async def test_a_deleted_channel_is_unbound_and_its_group_returns(table, listening, is_thread):
    cave = await table.thread("cave") if is_thread else table.guild.create_text_channel("cave")
    if not is_thread:
        await table.gm.at(cave).does("campaign use", name="The Long Dark")
    await table.gm.at(cave).does("party split", who="Karla")
    await delete(table, listening, lambda: table.env.backend.delete_channel(cave.id))
    campaign = await table.campaign()
    assert (campaign.info.channels, len(campaign.scenes)) == ({table.channel.id}, 1)


async def test_a_thread_that_the_bot_may_not_look_up_stays_bound(table):
    cave = await table.thread("cave")
    await table.gm.at(cave).does("campaign use", name="The Long Dark")
    visibility._archived.clear()
    await table.restart()
    table.bot.get_guild(table.guild.id)._threads.clear()
    table.env.inject_error("GET", f"/channels/{cave.id}", status=403, code=50001)
    await table.gm.does("campaign list")
    assert cave.id in (await table.campaign()).info.channels
