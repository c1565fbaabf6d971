"""Campaigns that are bound to a whole forum."""

import pytest


@pytest.fixture
async def forum(world):
    return world.guild.create_forum_channel("stories")


@pytest.fixture
async def posts(world, forum):
    await world.env.settle()
    for name in ("one", "two"):
        await world.bot.get_channel(forum.id).create_thread(name=name, content="It begins.")
    await world.env.settle()
    return forum.threads


async def test_every_post_finds_a_campaign_created_for_the_forum(world, forum, posts, snapshot):
    created = await world.gm.at(posts[0]).does("campaign create", name="Saga", ruleset="symbaroum", forum=True)
    await world.players[0].at(posts[1]).does("symbaroum create", name="Ada", resolute=10, cunning=10)
    campaign = await world.campaign(forum)
    assert (campaign.info.channels, len(campaign.characters)) == ({forum.id}, 1)
    assert created.screen == snapshot


async def test_the_scene_follows_the_gm_to_a_new_post(world, forum, posts):
    await world.gm.at(posts[0]).does("campaign create", name="Saga", ruleset="symbaroum", forum=True)
    await world.gm.at(posts[1]).does("turn")
    assert (await world.campaign(forum)).scene_in(posts[1].id)


async def test_a_campaign_in_one_post_can_take_the_whole_forum(world, forum, posts):
    await world.gm.at(posts[0]).does("campaign create", name="Saga", ruleset="symbaroum")
    await world.gm.at(posts[1]).is_refused("party show")
    await world.gm.at(posts[0]).does("campaign use", name="Saga", forum=True)
    assert (await world.campaign(forum)).info.channels == {forum.id}


async def test_a_post_with_its_own_campaign_keeps_it(table, forum, posts):
    await table.players[0].at(posts[0]).does("campaign create", name="Aside", ruleset="symbaroum")
    await table.gm.at(posts[0]).is_refused("campaign use", name="The Long Dark", forum=True)
    await table.gm.at(posts[1]).does("campaign use", name="The Long Dark", forum=True)
    assert (await table.campaign(posts[0])).info.name == "Aside"


async def test_a_forum_has_one_campaign(table, posts):
    await table.gm.at(posts[0]).does("campaign use", name="The Long Dark", forum=True)
    await table.gm.at(posts[1]).is_refused("campaign create", name="Rival", ruleset="symbaroum", forum=True)


async def test_releasing_a_forum_takes_a_gm_and_the_option(table, posts):
    gm = table.gm.at(posts[0])
    await gm.is_refused("campaign release", forum=True)
    await gm.does("campaign use", name="The Long Dark", forum=True)
    await gm.does("party split", who="Karla")
    await gm.is_refused("campaign release")
    await table.players[0].at(posts[1]).is_refused("campaign release", forum=True)
    await gm.at(posts[1]).does("campaign release", forum=True)
    campaign = await table.campaign()
    assert (campaign.info.channels, len(campaign.scenes)) == ({table.channel.id}, 1)


async def test_the_option_is_refused_outside_a_forum(world):
    for channel in (world.channel, await world.thread("side")):
        await world.gm.at(channel).is_refused("campaign create", name="Saga", ruleset="symbaroum", forum=True)
