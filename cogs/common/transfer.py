"""Campaigns and characters, in and out as files."""

from cogs.kit.commands import Cog


class Transfer(Cog):
    pass
