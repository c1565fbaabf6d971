"""The real bot on a simulated server in the browser, with a database that is thrown away."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.client import Dismay
from bot.demo.simulator import locales, simulate
from bot.games import GAMES, rulesets_of
from bot.signals import stop_signal
from cogs.core.game_cog import GameCog
from cogs.core.ui.card import Card, text_card
from cogs.core.ui.i18n import _, languages, translate, use_language
from cogs.core.ui.renderer import Game
from data.store import Store
from rules.dice.base import Dice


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
    ruleset: str, dice: Dice | None = None, games: Sequence[type[GameCog]] = GAMES, language: str = "en"
) -> AsyncIterator[DemoServer]:
    with TemporaryDirectory(prefix="dismay-demo-") as folder:
        store = await Store.open(Path(folder) / "demo.sqlite3", rulesets_of(games))
        bot = Dismay(store, dice=dice, games=games)
        env = simulate(bot)
        try:
            await env.start()
            yield await _set_up(env, bot, ruleset, language)
        finally:
            await env.shutdown()
            bot.services.worker.close()
            await store.close()


async def play(ruleset: str, *, browser: bool, language: str) -> None:
    stop = stop_signal()
    async with demo_server(ruleset, language=language) as server, server.page() as page:
        print(f"The demo is at {page.url}\nPress Ctrl-C to end it.", flush=True)
        if browser:
            await asyncio.to_thread(webbrowser.open, page.url)
        endings = [asyncio.create_task(stop.wait()), asyncio.create_task(page.wait_closed())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)


async def _set_up(env: simcord.Env, bot: Dismay, ruleset: str, language: str) -> DemoServer:
    game = bot.services.games[ruleset]
    guild = env.create_guild("Dismay demo")
    channel = guild.create_text_channel("table")
    gm = guild.add_member(env.create_user("GM"))
    players = [guild.add_member(env.create_user(f"{options['name']}'s player")) for options in game.help.sample_party]
    if language != "en":
        locales.update({member.id: language for member in (gm, *players)})
    await gm.slash(channel, "campaign create", name="A long night", ruleset=ruleset)
    backstage = guild.create_text_channel("setup")  # the page shows one channel, so this one keeps the clutter
    await gm.slash(backstage, "campaign use", name="A long night")
    for player, options in zip(players, game.help.sample_party, strict=True):
        await player.slash(backstage, f"{ruleset} create", **options)
    for options in game.help.sample_threats:
        with use_language(languages()[language]):
            texts = {name: translate(str(options[name])) for name in ("read_aloud", "notes") if name in options}
        typed = {name.replace("_", "-"): value for name, value in {**options, **texts}.items()}
        await gm.slash(backstage, f"{ruleset} prepare", **typed)
    for message in channel.history():
        await message.delete()
    with use_language(languages()[language]):
        await bot.services.channels.post(channel.id, _welcome(game), guild.id)
    await gm.slash(channel, "party show")
    return DemoServer(env, channel, gm, players)


def _welcome(game: Game) -> Card:
    return text_card(
        _("This is the real bot on a simulated Discord, and nothing is kept."),
        _(
            "Use **Viewing as** to switch between the GM and the players. To use a command, type `/` and pick it from "
            "the list (pasting does not work). Press the **+** beside it to add options, and type a letter in an "
            "option to get suggestions."
        ),
        "",
        *(f"{number}. {translate(step)}" for number, step in enumerate(game.help.tour, 1)),
        "",
        _("/help explains any word on a card."),
        title=_("{game}: what to try", game=translate(game.ruleset.title)),
        colour=game.renderer.colour,
    )
