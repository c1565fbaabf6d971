"""Symbaroum at the table."""

from cogs.games.symbaroum.cog import SymbaroumCog

__all__ = ["SymbaroumCog"]
