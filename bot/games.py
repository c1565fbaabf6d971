"""The games that the bot plays. A game is registered by its line in GAMES."""

from cogs.core.game_cog import GameCog
from cogs.games.symbaroum.cog import SymbaroumCog
from cogs.games.unbound.cog import UnboundCog
from cogs.games.worldsaga.cog import WorldSagaCog
from cogs.games.zamani.cog import ZamaniCog

GAMES: tuple[type[GameCog], ...] = (
    SymbaroumCog,
    WorldSagaCog,
    ZamaniCog,
    UnboundCog,
)
