"""The bot that only answers with a button: what discord.py alone takes for a card like a roll's."""

import os
from typing import Literal, get_args

import discord
import uvloop
from discord import app_commands
from discord.ext import commands

Degree = Literal["normal", "grueling", "hard", "difficult", "absurd"]
DEGREES = get_args(Degree)
TEXT = (
    "Rolled 14 and needed 9 or less, so the check fails. The dark between the trees presses closer, and "
    "Despair rises by 4, from 3 to 7 of 21. The character holds on for now, but will not forget it."
)


async def serve():
    bot = commands.AutoShardedBot(
        commands.when_mentioned,
        intents=discord.Intents(guilds=True),
        allowed_mentions=discord.AllowedMentions.none(),
        max_messages=None,
        help_command=None,
    )
    group = app_commands.Group(name="symbaroum", description="Symbaroum")

    @group.command(description="Make a check")
    async def check(interaction: discord.Interaction, degree: Degree = "normal"):
        view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Why?", custom_id="details:1:2"))
        view.stop()
        await interaction.response.send_message(embed=discord.Embed(title="Check", description=TEXT), view=view)

    bot.tree.add_command(group)
    async with bot:
        await bot.login(os.environ["DISCORD_TOKEN"])
        await bot.tree.sync()
        await bot.connect()


def main():
    discord.utils.setup_logging()
    uvloop.run(serve())
