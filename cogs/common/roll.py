"""/roll: plain dice, which belong to no campaign."""

from discord import app_commands

from cogs.kit.card import note
from cogs.kit.commands import Cog, command
from cogs.kit.text import thrown
from cogs.kit.visit import Visit
from rules.dice import parse_formula


class Roll(Cog):
    @command("Roll plain dice. Works anywhere.", options={"dice": "Such as 2d6+1, d20 or 3d8-2."})
    async def roll(self, visit: Visit, dice: app_commands.Range[str, 1, 200]) -> None:
        await visit.reply.send(note(thrown(parse_formula(dice).throw(self.road.dice))), private=False)
