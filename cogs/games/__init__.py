"""One package for each game's commands and words. A game is registered by its line in GAMES."""

from cogs.games.symbaroum import SymbaroumCog
from cogs.games.unbound import UnboundCog
from cogs.games.worldsaga import WorldSagaCog
from cogs.games.zamani import ZamaniCog
from cogs.kit.game_cog import GameCog

GAMES: tuple[type[GameCog], ...] = (
    SymbaroumCog,
    WorldSagaCog,
    ZamaniCog,
    UnboundCog,
)
