"""The `dismay` command."""

import argparse
import asyncio
import logging
import sys
from getpass import getpass
from importlib.metadata import version
from importlib.util import find_spec

import discord
from msgspec.structs import replace

from bot.client import RULESETS
from bot.running import run, serve
from bot.settings import ENV_FILE, CannotStart, bare_token, load_settings, save_token
from data.schema import Unusable

HOW_TO_GET_A_TOKEN = """\
Dismay needs a bot token, and DISCORD_TOKEN is not set.
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token and copy it. No privileged intent is needed."""


def main() -> None:
    arguments = _parser().parse_args()
    try:
        arguments.run(arguments)
    except (CannotStart, Unusable) as error:
        sys.exit(str(error))
    except (KeyboardInterrupt, EOFError):
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="dismay", description="A Discord bot for fear and sanity. With no command, it runs the bot."
    )
    parser.add_argument("--version", action="version", version=version("dismay-bot"))
    parser.set_defaults(run=_bot, ruleset=RULESETS[0].key, browser=True)
    commands = parser.add_subparsers(title="commands")
    demo = commands.add_parser("demo", help="try the bot on a simulated table, with no token or network")
    demo.add_argument("ruleset", nargs="?", type=str.lower, choices=[r.key for r in RULESETS], default=RULESETS[0].key)
    demo.add_argument("--no-browser", dest="browser", action="store_false", help="only print the address")
    demo.set_defaults(run=_demo)
    return parser


def _bot(arguments: argparse.Namespace) -> None:
    settings = load_settings()
    if not settings.token:
        if not (sys.stdin and sys.stdin.isatty()):
            raise CannotStart(
                f"{HOW_TO_GET_A_TOKEN}\n  3. Set DISCORD_TOKEN in the environment, or in a .env file in this folder.\n"
                "Or try it without one: dismay demo"
            )
        print(HOW_TO_GET_A_TOKEN)
        token = bare_token(getpass("  3. Paste it here (it stays unseen), or press Enter for the demo: "))
        if not token:
            _demo(arguments)
            return
        save_token(token)
        print(f"Saved in {ENV_FILE.resolve()}, which only you can read.")
        settings = replace(settings, token=token)
    _start_logging(logging.INFO)
    run(serve(settings))


def _demo(arguments: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise CannotStart("The demo needs its simulator. Install Dismay with the extra: dismay-bot[demo].")
    from bot.demo import play

    _start_logging(logging.WARNING)
    asyncio.run(play(arguments.ruleset, browser=arguments.browser))


def _start_logging(level: int) -> None:
    discord.utils.setup_logging(level=level)
    # These warn of voice support and of prefix commands, and Dismay has neither.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)
