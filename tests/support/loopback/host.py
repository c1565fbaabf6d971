"""Dismay itself as a real process, on a database that outlives it."""

import os
import sqlite3
from contextlib import asynccontextmanager, closing

from tests.support.loopback.server import Loopback

DISMAY = "bot.cli.main:main"
NO_SYSTEM_CERTIFICATES = {"SSL_CERT_FILE": os.devnull}
"""Loopback has no TLS, and reading them is a tenth of a start."""


class Host:
    def __init__(self, discord, folder):
        self.discord, self.folder = discord, folder
        self.database = folder / "dismay.sqlite3"

    def launch(self, *argv, entry=DISMAY, env=(), **how):
        env = {"DISMAY_DATABASE": self.database, "XDG_DATA_HOME": self.folder, **NO_SYSTEM_CERTIFICATES, **dict(env)}
        return self.discord.launch(entry, argv=argv, env=env, **{"cwd": self.folder, **how})

    @asynccontextmanager
    async def running(self, shard_ids=None, **how):
        async with self.launch(**how) as bot:
            await self.discord.ready(bot, shard_ids)
            yield bot

    async def runs(self, *argv, **how):
        """Run to the end, which never shows a traceback. Returns the exit code and the output."""
        async with self.launch(*argv, **how) as process:
            code = await process.wait(60)
            assert "Traceback" not in process.output
            return code, process.output

    async def found(self, guild=0):
        """A campaign with one character. Returns the seats of the GM and of her player."""
        gm, player = self.discord.seat(guild), self.discord.seat(guild, member=1)
        founded = await gm.slash("campaign create", name="Davokar", ruleset="symbaroum")
        made = await player.slash("symbaroum create", name="Karla", resolute=25, cunning=1)
        assert not founded.ephemeral, founded.text
        assert not made.ephemeral, made.text
        return gm, player

    def rows(self, sql, *parameters, path=None):
        """Read without recovering or checkpointing, which is the bot's job."""
        with closing(sqlite3.connect(f"{(path or self.database).as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(sql, parameters).fetchall()

    def saved(self, interaction):
        return bool(self.rows("SELECT 1 FROM journal WHERE interaction = ?", int(interaction.id)))


@asynccontextmanager
async def hosting(folder, guilds=1, **how):
    async with Loopback(guilds, **how) as discord:
        yield Host(discord, folder)
        assert not discord.unknown_routes
