"""Zamani at the table."""

from cogs.games.zamani.cog import ZamaniCog

__all__ = ["ZamaniCog"]
