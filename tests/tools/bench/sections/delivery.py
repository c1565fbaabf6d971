"""How soon every message is true, and how many of the 50 requests a second play takes."""

import asyncio
import time

from tests.support.loopback import Loopback
from tests.support.loopback.rate_limits import GLOBAL_PER_SECOND
from tests.tools.bench.bots import running
from tests.tools.bench.report import Findings, table

DELAY_SECONDS = 0.2
QUIET_ROUND_TRIPS = 10
"""An action is over when the bot has sent nothing for this long."""
PARTY = ("Bartolom", "Karla", "Orlan", "Ylva", "Edvin")
BUSY_ACTIONS_PER_MINUTE = 6


class Table:
    """A party of five with a board, the GM's screen and each player's."""

    def __init__(self, discord):
        self.discord, self.gm = discord, discord.seat()
        self.players = [discord.seat(member=number) for number in range(1, len(PARTY) + 1)]
        self.rows = []

    async def open(self):
        await self.gm.slash("campaign create", name="Davokar", ruleset="symbaroum")
        for player, name in zip(self.players, PARTY, strict=True):
            await player.slash("symbaroum create", name=name, resolute=18, cunning=18)
        await self.gm.slash("party pin")
        self.screen = (await self.gm.slash("gm")).message
        for player in self.players:
            await player.slash("sheet")
        await self._until_quiet()

    async def measure(self, name, *interactions, apart=0):
        """Send interactions, and note the limited requests, and the time from the last one until nothing changes."""
        messages, limited = self.discord.messages.by_id, self.discord.limited_requests
        start = time.perf_counter()
        await asyncio.gather(*(_send_after(apart * place, each) for place, each in enumerate(interactions)))
        await self._until_quiet()
        changed = [message.changed_at for message in messages.values() if message.changed_at > start]
        on_screen = (
            max(changed) - interactions[-1].sent_at + self.discord.delay / 2
        )  # from Discord to the user's device
        self.rows.append((name, len(interactions), len(changed), on_screen, self.discord.limited_requests - limited))

    def newest(self, label):
        """Return the newest public message that has a button."""
        public = [message for message in self.gm.messages if not message.ephemeral]
        return [message for message in public if any(c.get("label") == label for c in message.components)][-1]

    async def play(self):
        gm, (first, second, *others) = self.gm, self.players
        await self.measure("The GM brings in an aura", gm.slash("dismay apply", level=1, creature="Wraith"))
        await self.measure("A player presses Roll", first.click(self.newest("Roll"), "Roll"))
        await self.measure("A player types the check", second.slash("symbaroum check"))
        await self.measure("Three press Roll at once", *(each.click(self.newest("Roll"), "Roll") for each in others))
        await self.measure("Next turn, on the GM's screen", gm.click(self.screen, "Next turn"))
        await self.measure("Roll for the rest", gm.click(self.newest("Roll"), "Roll for the rest"))
        await self.measure("Next turn, on the card", gm.click(self.newest("Next turn"), "Next turn"))
        rolls = [player.click(self.newest("Roll"), "Roll") for player in self.players]
        await self.measure("All five roll within two seconds", *rolls, apart=2.5 * self.discord.delay)
        await self.measure("/turn", gm.slash("turn"))
        await self.measure("/undo", gm.slash("undo"))
        await self.measure("A roll that changes no sheet", first.slash("symbaroum test", attribute="quick"))
        await self.measure("The scene ends", gm.slash("scene end"))

    async def _until_quiet(self):
        seen, since = None, 0
        while seen != self.discord.requests or time.perf_counter() - since < QUIET_ROUND_TRIPS * self.discord.delay:
            if seen != self.discord.requests:
                seen, since = self.discord.requests, time.perf_counter()
            await asyncio.sleep(0.02)


async def _send_after(seconds, interaction):
    await asyncio.sleep(seconds)
    await interaction.send()


async def run(sizes, directory):
    delay = DELAY_SECONDS if sizes.rounds > 1 else 0.03
    discord = Loopback(delay=delay, rate_limits=sizes.rounds > 1)
    async with discord, running(discord, directory / "delivery.sqlite3"):
        evening = Table(discord)
        await evening.open()
        await evening.play()
    each = sum(row[4] for row in evening.rows) / sum(row[1] for row in evening.rows)
    rows = [(name, changed, f"{seconds * 1000:.0f}", limited) for name, _, changed, seconds, limited in evening.rows]
    tables = GLOBAL_PER_SECOND * 60 / (each * BUSY_ACTIONS_PER_MINUTE)
    blocks = [
        f"A party of five with a board and six screens, {delay * 1000:.0f} ms to Discord and back.",
        table(["Action", "Messages changed", "Until all are true, ms", "Limited requests"], rows),
        f"An action makes {each:.2f} limited requests. "
        f"At {BUSY_ACTIONS_PER_MINUTE} actions a minute each, {tables:,.0f} tables use up the limit.",
    ]
    return Findings("Delivery", blocks)
