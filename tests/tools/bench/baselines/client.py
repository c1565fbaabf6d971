"""What the baseline bots share: the client, its event loop, and `/symbaroum check [degree]`."""

import os
from typing import Literal, get_args

import discord
import uvloop
from discord import app_commands
from discord.ext import commands

Degree = Literal["normal", "grueling", "hard", "difficult", "absurd"]
DEGREES = get_args(Degree)


async def serve(check, extras=dict):
    """Run a bot that answers with the embed that `await check(interaction, degree)` returns, and any `extras()`."""
    bot = commands.AutoShardedBot(
        commands.when_mentioned,
        intents=discord.Intents(guilds=True),
        allowed_mentions=discord.AllowedMentions.none(),
        max_messages=None,
        help_command=None,
    )
    group = app_commands.Group(name="symbaroum", description="Symbaroum")

    @group.command(name="check", description="Make a check")
    async def answer(interaction: discord.Interaction, degree: Degree = "normal"):
        await interaction.response.send_message(embed=await check(interaction, degree), **extras())

    bot.tree.add_command(group)
    async with bot:
        await bot.login(os.environ["DISCORD_TOKEN"])
        await bot.tree.sync()
        await bot.connect()


def run(bot):
    discord.utils.setup_logging()
    uvloop.run(bot)
