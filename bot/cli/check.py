"""`dismay check FILE`: say what is wrong with a system's file, or else print the odds of its checks."""

import argparse
import sys
from collections.abc import Iterator
from io import TextIOWrapper
from pathlib import Path

from discord import app_commands

from bot.client import GLOBAL
from bot.games import GAMES
from cogs.core.ui.markdown import percent, plain_text
from cogs.core.ui.refusals import explain
from cogs.games.system.cog import COMMAND_TAKEN, game_of
from cogs.games.system.reading import read_system
from cogs.games.system.registration import require_fit
from rules.games.system.definition import FILE_BYTES
from rules.games.system.ruleset import System
from rules.model.ruleset import RuleContext
from rules.odds import outcome_chances
from rules.refusal import Refusal


def check_file(arguments: argparse.Namespace) -> None:
    path: Path = arguments.file
    try:
        with path.open("rb") as file:
            system = read_system(file.read(2 * FILE_BYTES + 1))
        require_fit([system])
        if system.key in taken_commands():
            raise Refusal(COMMAND_TAKEN, command=system.key)
    except FileNotFoundError:
        sys.exit(
            f"There is no file called {path}. This command takes a system's TOML file. To get the file of a system "
            "that comes with the bot, use /system download in Discord."
        )
    except OSError as error:
        sys.exit(f"{path} cannot be read: {error.strerror}.")
    except Refusal as refusal:
        sys.exit(f"{path}: {plain_text(explain(refusal))}")
    if isinstance(sys.stdout, TextIOWrapper):  # the console's encoding may lack a letter of the file
        sys.stdout.reconfigure(errors="replace")
    print(f"{path} is valid: {system.title}, played with /{system.key}.")
    print(*map(plain_text, _odds(system)), sep="\n")


def taken_commands() -> set[str]:
    """Return the names of the bot's own top-level commands, without starting it."""
    members = [getattr(cog, name, None) for cog in (*GLOBAL, *GAMES) for name in dir(cog)]
    members += [group() for cog in GAMES for group in cog.groups if not group.under]
    return {m.name for m in members if isinstance(m, app_commands.Command | app_commands.Group) and m.parent is None}


def _odds(system: System) -> Iterator[str]:
    game = game_of(system)
    stats = {key.replace("-", "_"): value for key, value in game.help.sample_party[0].items()}
    name = stats["name"]
    stats = {key: value for key, value in stats.items() if key in system.definition.stats}
    sheet, context = system.new_sheet(system.stats(**stats)), RuleContext(system.new_settings())
    yield f"\nOdds for {name} ({', '.join(f'{key} {value}' for key, value in stats.items()) or 'no stats'}):"
    for key, _, check in system.usual_checks(sheet, context):
        yield f"  {game.renderer.term(key)}"
        try:
            chances = outcome_chances(system, sheet, context, check)
        except Refusal:
            yield "    This can go too many ways to work out exactly."
        else:
            yield "    " + ", ".join(f"{game.renderer.term(key)} {percent(chance)}" for key, chance in chances.items())
