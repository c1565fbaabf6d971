"""/roll: plain dice, which belong to no campaign."""

from discord import app_commands

from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command
from cogs.core.ui.card import text_card
from cogs.core.ui.dice_text import format_roll
from rules.dice.formula import parse_formula


class Roll(Cog):
    @command("Roll plain dice. Works anywhere.", describe={"dice": "Such as 2d6+1, d20 or 3d8-2."})
    async def roll(self, ctx: Context, dice: app_commands.Range[str, 1, 200]) -> None:
        await ctx.responder.send(text_card(format_roll(parse_formula(dice).roll(self.services.dice))), private=False)
