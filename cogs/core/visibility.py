"""What Discord's cache says about a channel."""

import discord


def is_private(guild: discord.Guild | None, channel_id: int | None) -> bool:
    """Whether some of the server cannot see it. What we know nothing of counts as private."""
    channel = guild.get_channel_or_thread(channel_id) if guild and channel_id else None
    if isinstance(channel, discord.Thread):
        return channel.is_private() or is_private(guild, channel.parent_id)
    return channel is None or not channel.permissions_for(channel.guild.default_role).view_channel


def is_visible_from(guild: discord.Guild | None, here: int, channel_id: int | None) -> bool:
    """Whether everyone who can read `here` can read the other channel too."""
    if here == channel_id or not is_private(guild, channel_id):
        return True
    ours, theirs = (
        guild.get_channel_or_thread(_audience(guild, c) or 0) if guild else None for c in (here, channel_id)
    )
    if isinstance(ours, discord.Thread) and ours is not theirs:
        ours = ours.parent  # a private thread has some of its parent's readers
    if ours is None or theirs is None or isinstance(ours, discord.Thread) or isinstance(theirs, discord.Thread):
        return ours is theirs is not None
    return _readers(ours) == _readers(theirs)


def can_see(member: discord.Member, channel_id: int) -> bool:
    """Discord does not tell us who is in a private thread, so nobody counts as seeing one."""
    channel = member.guild.get_channel(_audience(member.guild, channel_id) or 0)
    return channel is not None and channel.permissions_for(member).view_channel


def _audience(guild: discord.Guild | None, channel_id: int | None) -> int | None:
    """A public thread has the readers of its parent."""
    thread = guild.get_thread(channel_id) if guild and channel_id else None
    return thread.parent_id if thread and not thread.is_private() else channel_id


def _readers(channel: discord.abc.GuildChannel) -> set[tuple[int, bool]]:
    """Many servers hide every channel behind a role. Two with the same overwrites have the same readers."""
    overwrites = channel.overwrites.items()
    return {(who.id, rights.view_channel) for who, rights in overwrites if rights.view_channel is not None}
