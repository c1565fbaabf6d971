"""/odds."""

from cogs.kit.commands import Cog


class Odds(Cog):
    pass
