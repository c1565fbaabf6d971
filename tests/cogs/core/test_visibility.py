"""What a channel's readers learn of other channels, and cards that the bot cannot post."""

import discord
import pytest

from cogs.core import visibility
from tests.support.world import text_of

SEE, BLIND = (discord.PermissionOverwrite(view_channel=view) for view in (True, False))


@pytest.fixture(autouse=True)
def no_remembered_threads():
    visibility._archived.clear()


async def haunt(table, channel):
    """Split Karla off into the channel, under an aura."""
    gm = table.gm.at(channel)
    if not channel.is_thread:
        await gm.does("campaign use", name="The Long Dark")
    await gm.does("party split", who="Karla")
    await gm.does("dismay apply", level=2, creature="Lich")


async def shows_the_aura(user):
    return "Lich" in (await user.does("party show")).text


def hidden_from_the_bot(table, name):
    """A channel that everyone but the bot can read."""
    return table.guild.create_text_channel(name, overwrites={table.guild.me: BLIND})


async def test_two_obfuscated_channels_are_not_taken_for_the_same_readers(table):
    crypt, attic = table.private_channel("crypt", table.gm), table.private_channel("attic", table.gm)
    await haunt(table, crypt)
    await table.gm.at(attic).does("campaign use", name="The Long Dark")
    guild = table.bot.get_guild(table.guild.id)
    assert visibility.is_visible_from(guild, attic.id, crypt.id)
    for channel in (crypt, attic):
        await guild.get_channel(channel.id).edit(overwrites={guild.default_role: BLIND})
    await table.env.settle()
    assert not visibility.is_visible_from(guild, attic.id, crypt.id)
    assert visibility.is_visible_from(guild, attic.id, table.channel.id)


@pytest.mark.parametrize("by_role", [True, False])
async def test_a_channel_denied_to_someone_is_hidden_from_them(table, by_role):
    role = table.guild.create_role("outsiders")
    outsider = table.join("outsider", roles=[role])
    crypt = table.guild.create_text_channel("crypt", overwrites={role if by_role else outsider.member: BLIND})
    await table.gm.does("party pin")
    await haunt(table, crypt)
    assert not await shows_the_aura(outsider)
    assert not [m for m in table.public_messages() if "Lich" in text_of(m)]
    assert "Lich" not in (await outsider.tries("odds", character="Karla")).text
    assert await shows_the_aura(table.players[1].at(crypt))


async def test_a_channel_with_fewer_readers_may_learn_of_one_with_more(table):
    await haunt(table, table.private_channel("crypt", table.gm, table.players[1]))
    narrower = table.gm.at(table.private_channel("narrower", table.gm))
    wider = table.gm.at(table.private_channel("wider", table.gm, *table.players[:2]))
    for gm in (narrower, wider):
        await gm.does("campaign use", name="The Long Dark")
    assert [await shows_the_aura(gm) for gm in (narrower, wider)] == [True, False]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("kind", [discord.ChannelType.public_thread, discord.ChannelType.private_thread])
async def test_an_archived_thread_is_as_public_as_it_was(table, kind, restart):
    made = await table.bot.get_channel(table.channel.id).create_thread(name="cave", type=kind)
    await made.add_user(table.gm)
    await haunt(table, next(thread for thread in table.channel.threads if thread.id == made.id))
    await made.edit(archived=True)
    await table.env.settle()
    if restart:
        visibility._archived.clear()
        await table.restart()
    table.bot.get_guild(table.guild.id)._threads.clear()  # Discord lists no archived thread, though the simulator may
    assert await shows_the_aura(table.players[0]) == (kind is discord.ChannelType.public_thread)


@pytest.mark.parametrize("lacking", ["view_channel", "send_messages", "embed_links"])
async def test_a_pause_that_cannot_be_announced_is_refused_in_private(world, lacking):
    denied = {world.guild.me: discord.PermissionOverwrite(**{lacking: False})}
    channel = world.guild.create_text_channel("play", overwrites=denied)
    await world.gm.at(channel).does("campaign create", name="Quiet", ruleset="symbaroum")
    await world.gm.does("campaign use", name="Quiet")
    for player in (world.players[0].at(channel), world.players[0]):
        await player.is_refused("pause")


async def test_a_pause_from_a_private_thread_that_the_bot_is_not_in_is_announced_to_the_party(table):
    made = await table.bot.get_channel(table.channel.id).create_thread(name="cave")
    await made.add_user(table.gm)
    gm = table.gm.at(next(thread for thread in table.channel.threads if thread.id == made.id))
    await gm.does("party split", who="Karla")
    guild = table.bot.get_guild(table.guild.id)
    await guild.get_channel(table.channel.id).edit(
        overwrites={guild.me: discord.PermissionOverwrite(manage_threads=False)}
    )
    guild._threads.clear()  # as Discord would have it for a bot that was never added
    await gm.does("pause")
    campaign = await table.campaign()
    assert campaign.pauses.keys() == campaign.scenes.keys()
    assert "paused" in table.channel.history()[-1].embeds[0].description


async def test_where_the_bot_cannot_post_only_cards_that_go_apart_are_refused(world):
    channel = hidden_from_the_bot(world, "play")
    gm, player = world.gm.at(channel), world.players[0].at(channel)
    await gm.does("campaign create", name="Quiet", ruleset="symbaroum")
    await player.does("symbaroum create", name="Ada", resolute=10, cunning=10)
    await gm.is_refused("dismay apply", level=1, creature="Lich", hidden=True)
    assert (await player.does("symbaroum check", degree="hard", faces=[1])).public
    assert (await player.does("symbaroum check", degree="hard", secret=True, faces=[1])).private
