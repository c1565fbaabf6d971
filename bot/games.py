"""The games that the bot plays. Each has a line in GAMES, or a file in rules/games/system/shipped."""

from collections.abc import Sequence

from cogs.core.game_cog import GameCog
from cogs.core.ui.renderer import Game
from cogs.games.symbaroum.cog import SymbaroumCog
from cogs.games.system.cog import game_of
from cogs.games.unbound.cog import UnboundCog
from cogs.games.worldsaga.cog import WorldSagaCog
from cogs.games.zamani.cog import ZamaniCog
from rules.games.system.shipped import shipped_systems
from rules.model.ruleset import Ruleset

GAMES: tuple[type[GameCog], ...] = (
    SymbaroumCog,
    WorldSagaCog,
    ZamaniCog,
    UnboundCog,
)


def games_of(cogs: Sequence[type[GameCog]]) -> list[Game]:
    """Return these cogs' games, and then the systems that come as files."""
    return [*(cog.game for cog in cogs), *map(game_of, shipped_systems())]


def rulesets_of(cogs: Sequence[type[GameCog]]) -> list[Ruleset]:
    return [*(cog.game.ruleset for cog in cogs), *shipped_systems()]


RULESETS = rulesets_of(GAMES)
