"""Who can read a channel, and whether the bot can post in it. A channel that the bot cannot view counts as private."""

import discord
from cachetools import LRUCache

_DENIED, _UNSET, _ALLOWED = range(3)
_archived: LRUCache[int, tuple[int, bool]] = LRUCache(50_000)
"""The parent of threads that have left discord.py's cache, and whether each is private. Neither ever changes."""


def remember(thread: discord.Thread) -> None:
    """Keep what decides who can read a thread, for when it is archived."""
    _archived[thread.id] = (thread.parent_id, thread.is_private())


def parent_of(guild: discord.Guild, channel_id: int) -> int | None:
    """Return the channel that a thread is in, or None for anything else."""
    return _thread(guild, channel_id)[0]


def is_visible_from(guild: discord.Guild | None, here: int, channel_id: int | None) -> bool:
    """Whether everyone who can read `here` can read the other channel too."""
    if here == channel_id:
        return True
    if guild is None or channel_id is None:
        return False
    parent, private = _thread(guild, channel_id)
    if private:
        return False
    inner, outer = parent_of(guild, here) or here, parent or channel_id
    if inner == outer:
        return True
    ours, theirs = _access(guild, inner), _access(guild, outer)
    if theirs is None:
        return False
    if theirs[guild.id] == _ALLOWED and _DENIED not in theirs.values():
        return True
    return ours is not None and all(ours.get(who, _UNSET) <= theirs.get(who, _UNSET) for who in ours | theirs)


def can_see(member: discord.Member, channel_id: int) -> bool:
    """Whether a member can read a channel. Discord does not say who is in a private thread, so nobody counts."""
    parent, private = _thread(member.guild, channel_id)
    channel = member.guild.get_channel(parent or channel_id)
    return not private and channel is not None and channel.permissions_for(member).view_channel


def can_post(interaction: discord.Interaction, channel_id: int) -> bool:
    """Whether the bot can post a message of its own in a channel. If that cannot be told, it may try."""
    guild, here = interaction.client.get_guild(interaction.guild_id or 0), interaction.channel
    if guild is None:
        return False  # the server installed the commands without the bot
    if channel_id != interaction.channel_id:
        parent = parent_of(guild, channel_id)
        channel = guild.get_channel(parent or channel_id)
        return channel is None or _allows_posting(channel.permissions_for(guild.me), in_thread=parent is not None)
    permissions = interaction.app_permissions
    if isinstance(here, discord.Thread) and not permissions.manage_threads:
        # Discord sends a bot only the private threads that it has been added to.
        uninvited = here.is_private() and not guild.unavailable and guild.get_thread(here.id) is None
        if uninvited or here.locked:
            return False
    return _allows_posting(permissions, in_thread=isinstance(here, discord.Thread))


def _allows_posting(permissions: discord.Permissions, *, in_thread: bool) -> bool:
    if in_thread:  # discord.py drops Embed Links wherever Send Messages is denied, though threads do not need that
        embeds = permissions.embed_links or not permissions.send_messages
        return permissions.view_channel and permissions.send_messages_in_threads and embeds
    return permissions.view_channel and permissions.send_messages and permissions.embed_links


def _thread(guild: discord.Guild, channel_id: int) -> tuple[int | None, bool]:
    """Return a thread's parent and whether it is private. A channel has no parent."""
    if thread := guild.get_thread(channel_id):
        return thread.parent_id, thread.is_private()
    return (None, False) if guild.get_channel(channel_id) else _archived.get(channel_id, (None, False))


def _access(guild: discord.Guild, channel_id: int) -> dict[int, int] | None:
    """Return a channel's View Channel overwrites by role or member, other than the bot's own.

    Raising any of them can only add readers. None if the bot cannot view the channel: Discord then obfuscates it,
    and its overwrites are not the real ones.
    """
    channel = guild.get_channel(channel_id)
    if channel is None or not channel.permissions_for(guild.me).view_channel:
        return None
    bot = (guild.me.id, guild.self_role and guild.self_role.id)
    by_default = {guild.id: _ALLOWED if guild.default_role.permissions.view_channel else _UNSET}
    return by_default | {
        who.id: _ALLOWED if overwrite.view_channel else _DENIED
        for who, overwrite in channel.overwrites.items()
        if overwrite.view_channel is not None and who.id not in bot
    }
