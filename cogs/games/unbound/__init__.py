"""Unbound at the table."""

from cogs.games.unbound.cog import UnboundCog

__all__ = ["UnboundCog"]
