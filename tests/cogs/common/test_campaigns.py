"""Campaigns, their channels, their GMs and their settings, and what keeps campaigns apart."""

import discord

from rules import limits
from tests.support.refusals import saying


def staff_with(world, **permissions):
    role = world.guild.create_role("staff", permissions=discord.Permissions(**permissions))
    return world.join("staff", roles=[role])


async def test_the_first_replies_link_to_the_next_command(world):
    assert "</campaign create:" in (await world.gm.tries("sheet")).raw
    assert "</symbaroum create:" in (await world.gm.does("campaign create", name="Davokar", ruleset="symbaroum")).raw


async def test_a_direct_message_offers_only_what_works_there(world):
    user = world.gm.member.user
    assert {name.split()[0] for name in user.available_commands()} == {"help", "privacy", "roll"}
    world.dice.faces.extend([3, 5])
    assert "**9**" in (await user.slash("roll", dice="2d6 + 1")).response.embeds[0].description
    assert "</campaign create:" in (await user.slash("help")).response.embeds[0].description


async def test_a_thread_inherits_its_channels_campaign(table):
    thread = await table.thread("side")
    await table.players[0].at(thread).does("sheet")
    await table.gm.at(thread).is_refused("campaign release")


async def test_giving_a_thread_its_own_campaign_takes_manage_channels(table):
    thread, options = await table.thread("side"), {"name": "Aside", "ruleset": "symbaroum"}
    await table.players[0].at(thread).is_refused("campaign create", **options)
    await staff_with(table, manage_channels=True).at(thread).does("campaign create", **options)
    assert (await table.campaign(thread)).info.name == "Aside"


async def test_use_and_release_take_a_gm(table):
    other = table.guild.create_text_channel("other")
    await table.players[0].at(other).is_refused("campaign use", name="the long")
    await table.gm.at(other).does("campaign use", name="the long")
    assert (await table.campaign()).info.channels == {table.channel.id, other.id}
    await table.players[0].at(other).is_refused("campaign release")
    await table.gm.at(other).does("campaign release")
    assert (await table.campaign()).info.channels == {table.channel.id}


async def test_a_channel_has_one_campaign(table):
    await table.gm.is_refused("campaign create", name="Another", ruleset="symbaroum")


async def test_the_last_gm_stays(table):
    answer = await table.gm.tries("campaign gm", action="remove", person=table.gm)
    assert answer.problem == saying("A campaign needs a")


async def test_a_role_can_be_gm(table):
    role = table.guild.create_role("keepers")
    keeper = table.join("keeper", roles=[role])
    await keeper.is_refused("turn")
    await table.gm.does("campaign gm", action="add", role=role)
    await table.restart()
    await keeper.does("campaign gm", action="remove", person=table.gm)
    await table.gm.is_refused("turn")


async def test_manage_server_makes_nobody_a_gm(table):
    staff = staff_with(table, manage_guild=True)
    await staff.is_refused("turn")
    await staff.is_refused("sheet", character="Karla")


async def test_manage_server_changes_gms_and_deletes_by_name(table):
    staff = staff_with(table, manage_guild=True).at(table.guild.create_text_channel("office"))
    await staff.does("campaign gm", action="add", person=table.players[4], name="The Long Dark")
    assert table.players[4].id in (await table.campaign()).info.gms
    assert (await staff.clicks(await staff.does("campaign delete", name="the long dark"), "Delete it")).public
    assert await table.dump() == [[], [], [], [], [], [], [(0,)]]


async def test_deleting_takes_a_gm_and_asks_first(table, snapshot):
    await table.players[0].is_refused("campaign delete")
    question = await table.gm.does("campaign delete")
    assert question.screen == snapshot
    await table.gm.clicks(question, "Cancel")
    assert len((await table.campaign()).characters) == 3


async def test_a_deleted_campaigns_controls_do_not_reach_the_next(table):
    old = await table.players[0].does("campaign settings")
    await table.gm.clicks(await table.gm.does("campaign delete"), "Delete it")
    await table.start("symbaroum")
    assert (await table.players[0].picks(old, "Explain a setting", "rolls")).refused


async def test_the_list_gives_each_campaigns_game_gms_and_channels(table, snapshot):
    other = table.gm.at(table.guild.create_text_channel("other"))
    await other.does("campaign create", name="Adrift", ruleset="zamani")
    await other.does("campaign release")
    assert (await table.gm.does("campaign list")).screen == snapshot


async def test_a_campaign_in_a_private_channel_is_not_listed_or_suggested(table):
    hideout = table.private_channel("hideout", table.players[4])
    await table.players[4].at(hideout).does("campaign create", name="Cabal", ruleset="symbaroum")
    assert "Cabal" in (await table.players[4].does("campaign list")).text
    assert "Cabal" not in (await table.gm.does("campaign list")).text
    assert await table.gm.completes("campaign use", "name") == ["The Long Dark"]
    assert "Cabal" not in await table.gm.is_refused("campaign delete", name="Caba")


async def test_nothing_shows_in_another_server(table):
    abroad = table.join("abroad", channel=table.env.create_guild("Elsewhere").create_text_channel("table"))
    assert await abroad.completes("campaign use", "name") == []
    await abroad.is_refused("campaign use", name=str((await table.campaign()).id))
    await abroad.does("campaign create", name="The Long Dark", ruleset="symbaroum")
    assert await abroad.completes("sheet", "character") == []
    assert "Karla" not in await abroad.is_refused("sheet", character="Karl")
    await abroad.is_refused("undo", entry="3")


async def test_renaming_keeps_names_apart(table):
    await table.gm.at(table.guild.create_text_channel("two")).does("campaign create", name="Éclat", ruleset="symbaroum")
    assert (await table.gm.tries("campaign rename", name=" eclat ")).problem == saying("This server already has")
    await table.gm.does("campaign rename", name="Dawn")
    assert (await table.campaign()).info.name == "Dawn"


async def test_the_settings_card_is_short_and_explains_one_on_request(table, snapshot):
    await table.gm.does("campaign settings", setting="naturals", value="off")
    listed = await table.players[0].does("campaign settings")
    await table.players[0].picks(listed, "Explain a setting", "table-dice")
    assert listed.card.screen == snapshot
    assert (await table.players[0].does("campaign settings", setting="Table dice")).screen == listed.card.screen


async def test_a_gm_changes_a_setting_and_resets_it(table):
    await table.players[0].is_refused("campaign settings", setting="naturals", value="off")
    await table.gm.does("campaign settings", setting=" Naturals", value="No")
    assert not (await table.campaign()).settings.naturals
    await table.gm.does("campaign settings", setting="naturals", value="default")
    assert (await table.campaign()).settings.naturals


async def test_a_setting_takes_only_the_values_that_it_suggests(table):
    assert await table.gm.completes("campaign settings", "value", setting="trauma") == ["every", "once", "default"]
    answer = await table.gm.tries("campaign settings", setting="trauma", value="twice")
    assert answer.problem == saying("{field} must be {choices}, not “{text}”.")


async def test_one_person_makes_only_so_many_campaigns(world):
    for number in range(limits.CAMPAIGNS_BY_ONE_PERSON):
        gm = world.gm.at(world.guild.create_text_channel(f"c{number}"))
        await gm.does("campaign create", name=f"Tale {number}", ruleset="symbaroum")
    answer = await world.gm.tries("campaign create", name="More", ruleset="symbaroum")
    assert answer.problem == saying("One person can make")


async def test_joining_a_server_posts_and_registers_nothing(world):
    before = len(world.env.http_requests)
    world.env.create_guild("New").create_text_channel("general")
    await world.env.settle()
    assert len(world.env.http_requests) == before
