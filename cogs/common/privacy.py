"""/privacy."""

from cogs.kit.commands import Cog


class Privacy(Cog):
    pass
