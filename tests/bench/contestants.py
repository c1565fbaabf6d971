"""The bots under comparison, each on its own loopback server, with the same players and checks."""

import itertools
import random
from contextlib import asynccontextmanager

from tests.bench.baseline import DEGREES
from tests.bench.load import drive, measure
from tests.loopback import Loopback

NAMES = ("Alda", "Bartolom", "Crona", "Dorin", "Elmea")
SETUP_IN_FLIGHT = 32
KEPT = 1024


class Contestant:
    """A baseline bot, which needs no setting up. Each server has a GM and five players."""

    def __init__(self, discord, bot):
        self.discord = discord
        self.bot = bot
        self.random = random.Random(0)
        guilds = range(len(discord.guilds))
        self.gms = [discord.seat(guild) for guild in guilds]
        self.characters = [
            (name, discord.seat(guild, number), self.gms[guild])
            for guild in guilds
            for number, name in enumerate(NAMES, 1)
        ]
        self.random.shuffle(self.characters)
        self._turns = itertools.cycle([player for _, player, _ in self.characters])

    async def prepare(self):
        pass

    async def restore(self):
        pass

    async def checks(self, count, in_flight):
        """Time checks that go evenly round all the characters, and then restore them off the clock."""
        players = itertools.islice(self._turns, count)
        checks = (player.slash("symbaroum check", degree=self.random.choice(DEGREES)) for player in players)
        result = await measure(self.bot, checks, in_flight)
        await self.restore()
        return result


class Dismay(Contestant):
    """The product, set up through its own commands, with characters that outlast any three checks."""

    async def prepare(self):
        sturdy = random.Random(1)
        campaigns = (gm.slash("campaign create", name="Davokar", ruleset="symbaroum") for gm in self.gms)
        characters = (
            player.slash("symbaroum create", name=name, resolute=sturdy.randint(17, 25), cunning=sturdy.randint(1, 6))
            for name, player, _ in self.characters
        )
        await drive(campaigns, SETUP_IN_FLIGHT)
        await drive(characters, SETUP_IN_FLIGHT)

    async def restore(self):
        edits = (
            gm.slash("symbaroum edit", character=name, temporary=0, permanent=0, lost=False)
            for name, _, gm in self.characters
        )
        await drive(edits, SETUP_IN_FLIGHT)


CONTESTANTS = {
    "idle": (Contestant, "tests.bench.idle:main"),
    "textbook": (Contestant, "tests.bench.textbook:main"),
    "dismay": (Dismay, "bot.cli:main"),
}


@asynccontextmanager
async def enter(name, guilds, directory):
    """Start and set up a contestant, with its database in `directory`."""
    kind, entry = CONTESTANTS[name]
    env = {"DISMAY_DATABASE": directory / f"{name}.db"}
    async with Loopback(guilds, keep=KEPT) as discord, discord.launch(entry, env=env) as bot:
        await discord.ready(bot)
        contestant = kind(discord, bot)
        await contestant.prepare()
        yield contestant
