"""The `dismay` command. It imports the bot late, so that --help answers at once and a stop is heard meanwhile."""

import argparse
import os
import signal
import sys
from importlib.metadata import version
from pathlib import Path

from bot.signals import STOP_SIGNALS


def parse_arguments() -> argparse.Namespace:
    """Read the command line. For --help, --version or a mistake, print and exit."""
    parser = argparse.ArgumentParser(
        prog="dismay", description="A Discord bot for fear and sanity. With no command, it runs the bot."
    )
    parser.add_argument("--version", action="version", version=version("dismay-bot"))
    parser.set_defaults(ruleset=None, browser=True, language="en")
    commands = parser.add_subparsers(title="commands", dest="command")
    demo = commands.add_parser("demo", help="try the bot on a simulated server, with no token or network")
    demo.add_argument("ruleset", nargs="?", type=str.lower, help="the game, such as unbound (default: symbaroum)")
    demo.add_argument("--no-browser", dest="browser", action="store_false", help="only print the address")
    demo.add_argument("--language", default="en", help="such as sv-SE or pt-BR (default: en)")
    backup = commands.add_parser("backup", help="copy the database, also while the bot runs")
    backup.add_argument("file", nargs="?", help="a new file, or a folder (default: the backups' folder)")
    backup.add_argument("--shard-count", metavar="N", help="the number of shards that --shard-ids is out of")
    backup.add_argument("--shard-ids", metavar="IDS", help="copy only these shards' servers, such as 0,2 or 4-7")
    restore = commands.add_parser("restore", help="check a backup and put it in place, keeping what it replaces")
    restore.add_argument("file", type=Path, help="its path, or its name in the backups' folder")
    restore.add_argument("--undelete", action="store_true", help="also bring back campaigns deleted since the backup")
    check = commands.add_parser("check", help="check a system's TOML file, and print the odds of its checks")
    check.add_argument("file", type=Path)
    commands.add_parser("token", help="save a new token, such as after a reset")
    commands.add_parser("doctor", help="check the settings and the database")
    return parser.parse_args()


def main() -> None:
    # Being stopped is how the bot ends. A subcommand that is stopped has not done its job.
    stopped = 130 if sys.argv[1:] else 0
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: os._exit(stopped))
    arguments = parse_arguments()
    from bot.cli.subcommands import dispatch

    try:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.default_int_handler)
        dispatch(arguments)
    except KeyboardInterrupt:
        sys.exit(stopped)
    finally:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
