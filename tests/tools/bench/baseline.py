"""The bots to compare with. Each answers with a card like a roll's, which has one button."""

import asyncio
import os
import random
from functools import partial
from typing import Literal, get_args

import aiosqlite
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
SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE characters (guild INTEGER, user INTEGER, despair INTEGER, PRIMARY KEY (guild, user));
CREATE TABLE log (id INTEGER PRIMARY KEY, guild INTEGER, user INTEGER, degree TEXT, roll INTEGER);
"""


def only_answers():
    """What discord.py alone takes."""
    uvloop.run(_serve(None))


def textbook():
    """One aiosqlite connection, a call for each statement, and a synced commit for each roll."""

    async def serve():
        async with aiosqlite.connect(os.environ["DISMAY_DATABASE"]) as database:
            await database.executescript(SCHEMA)
            await _serve(partial(_save_roll, database, asyncio.Lock()))

    uvloop.run(serve())


async def _save_roll(database, lock, interaction, degree):
    who, roll = (interaction.guild_id, interaction.user.id), random.randint(1, 20)
    async with lock:  # a connection has one transaction at a time
        async with database.execute("SELECT despair FROM characters WHERE guild = ? AND user = ?", who) as cursor:
            (despair,) = await cursor.fetchone() or (0,)
        await database.execute("INSERT OR REPLACE INTO characters VALUES (?, ?, ?)", (*who, despair + (roll > 10)))
        await database.execute("INSERT INTO log VALUES (NULL, ?, ?, ?, ?)", (*who, degree, roll))
        await database.commit()


async def _serve(save):
    discord.utils.setup_logging()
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
        if save:
            await save(interaction, degree)
        view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Why?", custom_id="details:1:2"))
        view.stop()
        await interaction.response.send_message(embed=discord.Embed(title="Check", description=TEXT), view=view)

    bot.tree.add_command(group)
    async with bot:
        await bot.login(os.environ["DISCORD_TOKEN"])
        await bot.tree.sync()
        await bot.connect()
