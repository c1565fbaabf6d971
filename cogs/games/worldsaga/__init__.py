"""World Saga at the table."""

from cogs.games.worldsaga.cog import WorldSagaCog

__all__ = ["WorldSagaCog"]
