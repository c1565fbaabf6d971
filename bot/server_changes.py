"""Following the channels, threads and roles that campaigns refer to, as servers delete or archive them."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord
from cachetools import LRUCache
from discord.ext import commands

from cogs.core import visibility
from cogs.core.delivery.failures import UNDELIVERED, UNKNOWN_CHANNEL
from cogs.core.delivery.responder import ARRIVED
from cogs.core.request.services import Services
from data.db.database import NotSaved
from data.finishing import finish_action
from rules.actions import campaigns, party
from rules.model.campaign import CampaignInfo
from rules.model.transaction import Transaction
from rules.refusal import Refusal

log = logging.getLogger(__name__)

WAIT_SECONDS = 0.7
"""How much of an interaction's three seconds may go to catching up. The rest goes on in the background."""


class ServerChanges(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._caught_up: LRUCache[int, set[int]] = LRUCache(10_000)
        """By server, the channels that have been used since the gateway last sent it whole."""

    async def catch_up(self, interaction: discord.Interaction) -> None:
        """Before a channel's first interaction, look for what changed while the bot was not listening."""
        guild, channel = self._services.client.get_guild(interaction.guild_id or 0), interaction.channel
        if guild is None or guild.unavailable or channel is None:
            return
        done = self._caught_up.setdefault(guild.id, set())
        if channel.id not in done:
            done.add(channel.id)
            if isinstance(channel, discord.Thread):
                visibility.remember(channel)
            interaction.extras[ARRIVED] = asyncio.get_running_loop().time()
            await asyncio.wait([self._services.commands.spawn(self._review(guild, channel.id))], timeout=WAIT_SECONDS)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._caught_up.pop(guild.id, None)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """A server that once removed the bot has lost its commands, though it may still have campaigns."""
        self._caught_up.pop(guild.id, None)
        await self._services.commands.update(guild.id, verify=True)

    @commands.Cog.listener()
    async def on_thread_update(self, _before: discord.Thread, thread: discord.Thread) -> None:
        if thread.archived and (await self._store.server(thread.guild.id)).playing_in(thread.id, thread.parent_id):
            visibility.remember(thread)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._caught_up.pop(channel.guild.id, None)  # its threads go with it, and get no event of their own
        await self._drop_channel(channel.guild.id, channel.id, None)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._drop_channel(thread.guild_id, thread.thread_id, thread.parent_id)

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._drop_deleted_roles(role.guild)

    async def _review(self, guild: discord.Guild, here: int) -> None:
        """Look up the server's bound channels, and those in which this channel's campaign has something going on."""
        try:
            await self._drop_deleted_roles(guild)
            server = await self._store.server(guild.id)
            channels: dict[int, int | None] = dict.fromkeys(server.channels)
            if info := server.playing_in(here, visibility.parent_of(guild, here)):
                campaign = await self._store.campaign(info)
                channels |= {o.channel: None for c in campaign.characters.values() for o in c.owed if o.channel}
                channels |= {scene.channel: scene.parent for scene in campaign.scenes.values() if scene.channel}
            for channel, parent in channels.items():
                if guild.get_channel(visibility.parent_of(guild, channel) or channel) is None:
                    await self._look_up(guild, channel, parent)
        except (Refusal, NotSaved, *UNDELIVERED) as error:
            self._caught_up.pop(guild.id, None)
            log.warning("The channels of server %d could not be checked (%s).", guild.id, type(error).__name__)

    async def _look_up(self, guild: discord.Guild, channel: int, parent: int | None) -> None:
        """Ask Discord about a channel that it did not list, which is either deleted or an archived thread."""
        try:
            with suppress(discord.Forbidden):
                found = await guild.fetch_channel(channel)
                if isinstance(found, discord.Thread):
                    visibility.remember(found)
        except discord.NotFound as error:
            if error.code == UNKNOWN_CHANNEL:
                await self._drop_channel(guild.id, channel, parent)

    async def _drop_channel(self, guild: int, channel: int, parent: int | None) -> None:
        """Unbind a deleted channel. Whoever played there returns to the party."""
        if info := (await self._store.server(guild)).playing_in(channel, parent):
            async with self._transaction(info, "a deleted channel", channel) as tx:
                if channel in tx.campaign.info.channels or party.groups_under(tx.campaign, channel):
                    campaigns.drop_channel(tx, channel)

    async def _drop_deleted_roles(self, guild: discord.Guild) -> None:
        for info in (await self._store.server(guild.id)).campaigns.values():
            if deleted := {role for role in info.gm_roles if guild.get_role(role) is None}:
                async with self._transaction(info, "a deleted role", None) as tx:
                    campaigns.drop_gm_roles(tx, deleted)

    @asynccontextmanager
    async def _transaction(self, info: CampaignInfo, action: str, channel: int | None) -> AsyncIterator[Transaction]:
        """Change a campaign with no interaction to answer."""
        async with self._store.lock(info.id):
            tx = Transaction(await self._store.load(info), self._services.dice, channel)
            yield tx
            if tx.facts:
                await finish_action(self._store, tx, action, at=int(discord.utils.utcnow().timestamp()))
