"""What Discord's cache says about a channel."""

import discord


def is_private(guild: discord.Guild | None, channel_id: int | None) -> bool:
    """Whether some of the server cannot see it. What we know nothing of counts as private."""
    channel = guild.get_channel_or_thread(channel_id) if guild and channel_id else None
    if isinstance(channel, discord.Thread):
        return channel.is_private() or is_private(guild, channel.parent_id)
    return channel is None or not channel.permissions_for(channel.guild.default_role).view_channel


def open_from(guild: discord.Guild | None, here: int, channel_id: int | None) -> bool:
    """Whether everyone who can read `here` can read the other channel too."""
    return _audience(guild, here) == _audience(guild, channel_id) or not is_private(guild, channel_id)


def can_see(member: discord.Member, channel_id: int) -> bool:
    """Discord does not tell us who is in a private thread, so nobody counts as seeing one."""
    channel = member.guild.get_channel(_audience(member.guild, channel_id) or 0)
    return channel is not None and channel.permissions_for(member).view_channel


def _audience(guild: discord.Guild | None, channel_id: int | None) -> int | None:
    """A public thread has the readers of its parent."""
    thread = guild.get_thread(channel_id) if guild and channel_id else None
    return thread.parent_id if thread and not thread.is_private() else channel_id
