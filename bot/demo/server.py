"""The real bot on a simulated table in the browser, with a database that is thrown away."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.client import Dismay
from bot.demo.simulator import simulate
from bot.games import GAMES
from bot.signals import stop_signal
from cogs.core.game_cog import GameCog
from cogs.core.ui.card import text_card
from data.store import Store
from rules.dice.base import Dice

HOW_TO_PLAY = (
    "This is the real bot on a simulated Discord, and nothing is kept.",
    "Change who you are with **Viewing as**. Type `/` and pick a command: a pasted one is only text. "
    "The **+** beside it adds options. Type a letter for suggestions, or a new name even if none matches.",
)
AFTER_THE_TOUR = "Then try /help, /odds, /log, /party pin and /pause."


@dataclass
class DemoServer:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: list[simcord.MemberActor]

    def page(self, width: int = 960, height: int = 720) -> "simcord.Preview":
        viewers = [self.gm, *self.players]
        return self.env.preview(self.channel, viewers=viewers, layout="channel", width=width, height=height)


@asynccontextmanager
async def demo_server(
    ruleset: str, dice: Dice | None = None, games: Sequence[type[GameCog]] = GAMES
) -> AsyncIterator[DemoServer]:
    with TemporaryDirectory(prefix="dismay-demo-") as folder:
        store = await Store.open(Path(folder) / "demo.sqlite3", [cog.game.ruleset for cog in games])
        bot = Dismay(store, dice=dice, games=games)
        env = simulate(bot)
        try:
            await env.start()
            yield await _seat_everyone(env, bot, ruleset)
        finally:
            await env.shutdown()
            bot.services.worker.close()
            await store.close()


async def play(ruleset: str, *, browser: bool) -> None:
    stop = stop_signal()
    async with demo_server(ruleset) as table, table.page() as page:
        print(f"The demo is at {page.url}\nPress Ctrl-C to end it.", flush=True)
        if browser:
            await asyncio.to_thread(webbrowser.open, page.url)
        endings = [asyncio.create_task(stop.wait()), asyncio.create_task(page.wait_closed())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)


async def _seat_everyone(env: simcord.Env, bot: Dismay, ruleset: str) -> DemoServer:
    game = bot.services.games[ruleset]
    guild = env.create_guild("Dismay demo")
    channel = guild.create_text_channel("table")
    gm = guild.add_member(env.create_user("GM"))
    players = [guild.add_member(env.create_user(f"{options['name']}'s player")) for options in game.help.sample_party]
    await gm.slash(channel, "campaign create", name="A long night", ruleset=ruleset)
    for player, options in zip(players, game.help.sample_party, strict=True):
        await player.slash(channel, f"{ruleset} create", **options)
    for message in channel.history():
        await message.delete()
    steps = [f"{number}. {step}" for number, step in enumerate(game.help.tour, 1)]
    title = f"{game.ruleset.title}: what to try"
    welcome = text_card(*HOW_TO_PLAY, "", *steps, "", AFTER_THE_TOUR, title=title, colour=game.renderer.colour)
    await bot.services.channels.post(channel.id, welcome)
    await gm.slash(channel, "party show")
    return DemoServer(env, channel, gm, players)
