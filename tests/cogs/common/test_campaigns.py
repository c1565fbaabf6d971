"""Campaigns, their channels and their GMs, and the walls between them."""

import discord

from rules import limits


def steward(world, **permissions):
    role = world.guild.create_role("staff", permissions=discord.Permissions(**permissions))
    return world.join("staff", roles=[role])


async def test_the_replies_lead_to_a_first_roll_in_three_commands(world):
    assert "</campaign create:" in (await world.gm.tries("sheet")).raw
    assert "/symbaroum create" in (await world.gm.does("campaign create", name="Davokar", ruleset="symbaroum")).text
    made = await world.players[0].does("symbaroum create", name="Ada", resolute=10, cunning=10)
    assert "/symbaroum check" in made.text
    assert "holds" in (await world.players[0].does("symbaroum check", degree="normal", faces=[1])).text


async def test_a_direct_message_offers_only_what_works_there(world):
    user = world.gm.member.user
    assert {name.split()[0] for name in user.available_commands()} == {"help", "privacy", "roll"}
    world.dice.faces.extend([3, 5])
    rolled = await user.slash("roll", dice="2d6 + 1")
    assert "**9**" in rolled.response.embeds[0].description
    assert "campaign create" in (await user.slash("help")).response.embeds[0].description


async def test_a_thread_inherits_its_campaign_unless_it_has_its_own(table):
    thread = await table.thread("side")
    assert "holds" in (await table.players[0].at(thread).does("symbaroum check", degree="hard", faces=[1])).text
    assert "inherits" in await table.gm.at(thread).is_refused("campaign release")
    options = {"name": "Aside", "ruleset": "symbaroum"}
    assert "Manage Channels" in await table.players[0].at(thread).is_refused("campaign create", **options)
    await steward(table, manage_channels=True).at(thread).does("campaign create", **options)
    assert "no character in Aside" in await table.players[0].at(thread).is_refused("sheet")


async def test_use_and_release_take_a_gm(table):
    other = table.guild.create_text_channel("other")
    assert "Only a GM" in await table.players[0].at(other).is_refused("campaign use", name="the long")
    await table.gm.at(other).does("campaign use", name="the long")
    assert "already played" in await table.gm.at(other).is_refused("campaign create", name="X", ruleset="symbaroum")
    await table.players[0].at(other).does("sheet")
    assert "Only a GM" in await table.players[0].at(other).is_refused("campaign release")
    await table.gm.at(other).does("campaign release")
    assert "No campaign" in await table.players[0].at(other).is_refused("sheet")


async def test_a_role_can_be_gm_and_the_last_gm_stays(table):
    role = table.guild.create_role("keepers")
    keeper = table.join("keeper", roles=[role])
    await keeper.is_refused("turn")
    assert "needs a GM" in await table.gm.is_refused("campaign gm", action="remove", person=table.gm)
    await table.gm.does("campaign gm", action="add", role=role)
    await table.restart()
    await keeper.does("campaign gm", action="remove", person=table.gm)
    await table.gm.is_refused("turn")


async def test_manage_server_changes_gms_and_deletes_by_name_but_is_no_gm(table):
    staff = steward(table, manage_guild=True)
    await staff.is_refused("turn")
    await staff.is_refused("sheet", character="Karla")
    elsewhere = staff.at(table.guild.create_text_channel("office"))
    assert (await elsewhere.does("campaign gm", action="add", person=table.players[4], name="The Long Dark")).public
    question = await elsewhere.does("campaign delete", name="the long dark")
    assert question.private
    assert (await elsewhere.clicks(question, "Delete it")).public
    assert await table.dump() == [[], [], [], [], [], [], [(0,)]]


async def test_deleting_asks_first_and_old_buttons_die_with_the_campaign(table):
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)  # so the old buttons stay
    call = await table.gm.does("symbaroum call", degree="hard")
    await table.players[0].is_refused("campaign delete")
    await table.gm.clicks(await table.gm.does("campaign delete"), "Cancel")
    await table.players[0].does("sheet")
    await table.gm.clicks(await table.gm.does("campaign delete"), "Delete it")
    await table.start("symbaroum", *({"name": name, "resolute": 9, "cunning": 9} for name in "ABC"))
    await table.gm.does("symbaroum call", degree="hard")
    assert "outdated" in (await table.players[0].clicks(call, "Roll")).text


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
    assert "already has" in await table.gm.is_refused("campaign rename", name=" eclat ")
    await table.gm.does("campaign rename", name="Dawn")
    assert "Dawn: Symbaroum" in (await table.gm.does("campaign list")).text


async def test_settings_show_their_meaning_and_default(table):
    assert "Default: on" in (await table.players[0].does("campaign settings")).text
    await table.players[0].is_refused("campaign settings", setting="naturals", value="off")
    assert "every or once" in await table.gm.is_refused("campaign settings", setting="trauma", value="twice")
    assert await table.gm.completes("campaign settings", "value", setting="trauma") == ["every", "once", "default"]
    await table.gm.does("campaign settings", setting=" Naturals", value="No")
    assert "naturals: off" in (await table.gm.does("campaign settings")).text
    await table.gm.does("campaign settings", setting="naturals", value="default")
    assert (await table.campaign()).settings.naturals


async def test_one_person_makes_only_so_many_campaigns(world):
    users = [world.gm.at(world.guild.create_text_channel(f"c{n}")) for n in range(limits.CAMPAIGNS_BY_ONE_PERSON)]
    for number, user in enumerate(users):
        await user.does("campaign create", name=f"Tale {number}", ruleset="symbaroum")
    assert "20 campaigns" in await world.gm.is_refused("campaign create", name="More", ruleset="symbaroum")


async def test_joining_a_server_posts_nothing(world):
    world.env.create_guild("New").create_text_channel("general")
    await world.env.settle()
    assert not [request for request in world.env.http_requests if request.method == "POST"]
