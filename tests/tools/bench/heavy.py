"""One server that does the heaviest work that the limits allow."""

import asyncio
from collections import Counter

from rules import limits
from tests.support.loopback.seat import Seat
from tests.tools.bench.campaigns import NAMES, create_campaign, haunted_export, largest_export
from tests.tools.bench.databases import lengthen_journal
from tests.tools.bench.load import refusal_of, run_command, was_told_to_wait
from tests.tools.bench.system_file import COMMAND, costliest_system

AT_ONCE = 4
RETRY_SECONDS = 0.05


class HeavyServer:
    """Each of its campaigns has a channel. It goes on after a refusal, and `outcomes` counts those."""

    CHANNELS = 14

    def __init__(self, discord, server, sizes):
        self.discord, self.server, self.sizes = discord, server, sizes
        self.outcomes = Counter()
        self._scene = NAMES[: min(sizes.most_characters, limits.CHARACTERS_IN_A_SCENE)]
        self.crowded, self.largest, self.costly, self.haunted, *self.spare = (
            discord.seat(server, 0, number) for number in range(self.CHANNELS)
        )

    async def create_campaigns(self):
        """Create the campaigns. Two of them are made in the next servers, and imported from there."""
        self.file = await largest_export(self.discord, self.server + 1, self.sizes.most_characters)
        await create_campaign(self.discord, self.server, "symbaroum", self.sizes.most_characters)
        await run_command(self.largest, "campaign import", file=self.file, name="Largest")
        haunted = await haunted_export(self.discord, self.server + 2, self.sizes.most_characters)
        await run_command(self.haunted, "campaign import", file=haunted, name="Haunted")
        self.system = costliest_system()
        await run_command(self.costly, "campaign create", name="Costly", file=self.system)
        for number, name in enumerate(self._scene):
            player = self.costly.channel.guild.member(1 + number)
            await run_command(self.costly, f"{COMMAND} create", name=name, nerve=10 + number, player=player)

    def lengthen_journal(self, database):
        lengthen_journal(database, self.crowded.channel.guild, self.sizes.entries)

    def jobs(self):
        return {
            "Reads the largest campaign": self.read,
            "Time jumps in it, and undoes them": self.jump,
            "Calls on a full scene": self.call,
            "Hides a source from 200 full sheets": self.hide,
            "Plays the costliest system": self.play_system,
            "The largest forecasts": self.forecast,
            "The largest exports": self.export,
            "The largest uploads, and deletes them": self.upload,
        }

    async def read(self):
        for name in ("party show", "character list", "gm", "log"):
            await self._send(self.largest.slash(name))

    async def jump(self):
        jumps = [("time", {"amount": amount}) for amount in ("1 round", "30 days", f"{limits.YEARS} years")]
        for name, options in (*jumps, ("rest", {"nights": limits.NIGHTS})):
            if await self._send_command(self.largest, name, **options):
                await self._send(self.largest.slash("log"))
                await self._send_command(self.largest, "undo")

    async def call(self):
        for name, options in (("dismay apply", {"level": 3}), ("call roll", {}), ("undo", {}), ("undo", {})):
            await self._send(self.crowded.slash(name, **options))

    async def hide(self):
        await self._send_command(self.haunted, "zamani call", source="Lair 1", kind="creature", strength=3, hidden=True)
        for name in ("party show", "call roll", "sheet", "undo", "undo"):
            await self._send(self.haunted.slash(name))

    async def play_system(self):
        await self._send(self.costly.slash(f"{COMMAND} call"))
        await self._send_all(self.costly.slash("odds", character=name) for name in self._scene)
        await self._send_command(self.costly, "call roll")
        await self._send(self.spare[0].slash("campaign create", name="Copy", file=self.system))
        await self._send_command(self.spare[0], "campaign delete")

    async def forecast(self):
        await self._send_all(self.crowded.slash("dismay forecast", level=2, turns=20) for _ in range(AT_ONCE))

    async def export(self):
        exports = [self.largest.slash("campaign export", format=kind) for kind in ("json", "csv")]
        logs = [self.crowded.slash("campaign export", format="markdown"), self.crowded.slash("privacy export")]
        await self._send_all([*exports, *logs])

    async def upload(self):
        gms = [self.spare[number % len(self.spare)] for number in range(self.sizes.uploads)]
        await self._send_all(gm.slash("campaign import", file=self.file, name=f"Copy {n}") for n, gm in enumerate(gms))
        for gm in self.spare:
            await self._send_command(gm, "campaign delete")

    async def _send_command(self, gm, name, /, **options):
        return await self._send(gm.slash(name, **options))

    async def _send_all(self, interactions):
        await asyncio.gather(*map(self._send, interactions))

    async def _send(self, interaction):
        """Return whether it was done. Told to wait, the server does not, but tries again almost at once."""
        refusal = await refusal_of(Seat(self.discord, self.largest.member, interaction.channel), interaction)
        if refusal and was_told_to_wait(refusal):
            self.outcomes["told to wait"] += 1
            await asyncio.sleep(RETRY_SECONDS)
        else:
            self.outcomes["refused" if refusal else "done"] += 1
        return refusal is None
