"""The textbook bot: one aiosqlite connection, a call for each statement, a synced commit for each roll."""

import asyncio
import os
import random
import time
from functools import partial

import aiosqlite
import discord

from tests.tools.bench.baselines.client import DEGREES, run, serve

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS characters (
    guild INTEGER, user INTEGER, resolute INTEGER, despair INTEGER, PRIMARY KEY (guild, user)
);
CREATE TABLE IF NOT EXISTS log (
    id INTEGER PRIMARY KEY, guild INTEGER, user INTEGER, at REAL, degree TEXT, roll INTEGER, gain INTEGER
);
"""
READ = "SELECT resolute, despair FROM characters WHERE guild = ? AND user = ?"
WRITE = "INSERT INTO characters VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET despair = excluded.despair"
LOG = "INSERT INTO log (guild, user, at, degree, roll, gain) VALUES (?, ?, ?, ?, ?, ?)"


async def check(database, lock, interaction, degree):
    who = (interaction.guild_id, interaction.user.id)
    async with lock:
        async with database.execute(READ, who) as cursor:
            resolute, despair = await cursor.fetchone() or (random.randint(17, 25), 0)

        roll, needed = random.randint(1, 20), resolute - 2 * DEGREES.index(degree)
        gain = random.randint(1, 6) if roll > needed else 0

        await database.execute(WRITE, (*who, resolute, despair + gain))
        await database.execute(LOG, (*who, time.time(), degree, roll, gain))
        await database.commit()

    text = (
        f"{interaction.user.display_name} rolled {roll} and needed {needed} or less, so the {degree} check "
        f"{'fails' if gain else 'succeeds'}. The dark between the trees presses closer, and Despair rises by "
        f"{gain}, from {despair} to {despair + gain}. The character holds on for now."
    )
    return discord.Embed(title="Check", description=text)


async def serve_with_database(lock):
    async with aiosqlite.connect(os.environ["DISMAY_DATABASE"]) as database:
        await database.executescript(SCHEMA)
        await serve(partial(check, database, lock))


def main():
    """A shared connection has one transaction, so it takes a lock to keep each roll whole."""
    run(serve_with_database(asyncio.Lock()))
