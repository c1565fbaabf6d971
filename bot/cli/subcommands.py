"""The subcommands of `dismay`: run the bot, demo, token, backup, restore, check and doctor."""

import argparse
import asyncio
import logging
import os
import sys
from datetime import UTC, datetime
from getpass import getpass
from importlib.util import find_spec
from pathlib import Path

from bot.cli.check import check_file
from bot.cli.doctor import PROBLEM, examine, examine_database
from bot.client import FairDice
from bot.games import RULESETS
from bot.logs import start_logging
from bot.runner import run, serve
from bot.settings import CannotStart, bare_token, load_settings, looks_like_token, parse_shards, save_token, token_file
from cogs.core.ui.i18n import languages
from data.backup.backups import Backups, name_for
from data.backup.copying import copy_database
from data.backup.deletions import DeletionList
from data.cleanup.restoring import repeat_deletions
from data.db.database import NotSaved
from data.db.files import Unusable, beside, explaining
from data.db.writer import Statement
from data.store import Store

_RECHECK_COMMANDS = Statement("UPDATE registration SET digest = ''")

HOW_TO_GET_A_TOKEN = """\
Dismay needs a token, which is your bot's password for Discord.
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token and copy it. No privileged intent is needed."""


def dispatch(arguments: argparse.Namespace) -> None:
    subcommands = {
        "demo": _demo,
        "token": _token,
        "backup": _backup,
        "restore": _restore,
        "check": check_file,
        "doctor": _doctor,
    }
    try:
        subcommands.get(arguments.command, _bot)(arguments)
    except (CannotStart, Unusable) as error:
        sys.exit(str(error))
    except NotSaved as error:
        sys.exit(f"A deletion could not be repeated, and the next start tries again: {error}")
    except EOFError:
        sys.exit("No token was given.")


def _bot(arguments: argparse.Namespace) -> None:
    if not load_settings().token and not _ask_for_token("for the demo"):
        _demo(arguments)
        return
    settings = load_settings()
    start_logging(logging.INFO, settings.token)
    run(serve(settings))


def _token(_: argparse.Namespace) -> None:
    if _ask_for_token("to change nothing"):
        print("If the bot is running, stop it and start it again.")


def _ask_for_token(otherwise: str) -> bool:
    """Ask for the token and save it. Return False if the user only presses Enter, which is `otherwise`."""
    file = token_file()
    if file is None:
        raise CannotStart("DISCORD_TOKEN is set in the environment, which wins over a saved token. Change it there.")
    if not (sys.stdin and sys.stdin.isatty()):
        raise CannotStart(
            f"{HOW_TO_GET_A_TOKEN}\n  3. Run `dismay token` in a terminal, or set DISCORD_TOKEN in the environment.\n"
            "Or try it without one: dismay demo"
        )
    print(HOW_TO_GET_A_TOKEN)
    while token := bare_token(_read_secret(f"  3. Paste it here and press Enter, or press only Enter {otherwise}")):
        if looks_like_token(token):
            save_token(token, file)
            print(f"The token is saved in {file}")
            return True
        print("That is not a token, which has two full stops in it. Copy the one under Bot, and paste it once.")
    return False


def _read_secret(prompt: str) -> str:
    if sys.platform == "win32":  # getpass reads single keys there, so Ctrl+V would not paste
        return input(f"{prompt}: ")
    return getpass(f"{prompt} (nothing shows as you paste): ")


def _demo(arguments: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise CannotStart(
            "The demo's simulator is not installed. In the folder that you installed Dismay from, run: "
            'uv tool install --python 3.11 --reinstall ".[demo]"'
        )
    from bot.demo.server import play

    games = [ruleset.key for ruleset in RULESETS]
    if (game := arguments.ruleset or games[0]) not in games:
        raise CannotStart(f"There is no game {game}. Choose one of: {', '.join(games)}")
    wanted = arguments.language.lower().replace("_", "-")
    language = next((code for code in languages() if wanted in (code.lower(), code[:2])), None)
    if language is None:
        raise CannotStart(f"There is no language {arguments.language}. Choose one of: {', '.join(languages())}")

    start_logging(logging.WARNING)
    asyncio.run(play(game, browser=arguments.browser, language=language))


def _backup(arguments: argparse.Namespace) -> None:
    database = load_settings().database
    shards = parse_shards(arguments.shard_count, arguments.shard_ids, "--shard-count", "--shard-ids")
    if not database.is_file():
        raise Unusable(f"There is no database at {database}. Set DISMAY_DATABASE as the bot has it.")
    if shards and not arguments.file:
        raise CannotStart("Name a file for these shards. Among the backups it would pass for a whole one.")
    target = Path(arguments.file or Backups(database).new_path("manual"))
    with explaining(target, "cannot be written"):
        if target.is_dir() or str(arguments.file).endswith(("/", os.sep)):
            target.mkdir(mode=0o700, exist_ok=True)
            target /= name_for("manual", datetime.now(UTC))
        if target.exists():
            raise Unusable(f"{target} already exists, and was left as it is. Name a new file.")
        if target.resolve() in {beside(database, end) for end in ("-wal", "-shm", "-journal", ".lock", ".damaged")}:
            raise Unusable(f"The database itself needs the name {target}. Name another file.")
    copy_database(database, target, shards)
    print(f"Backed up to {target.absolute()}")


def _restore(arguments: argparse.Namespace) -> None:
    settings = load_settings()
    backups = Backups(settings.database)
    with explaining(arguments.file):
        backup = next(filter(Path.exists, (arguments.file, backups.folder / arguments.file)), None)
    if backup is None:
        raise Unusable(f"There is no {arguments.file}, here or among the backups. `dismay doctor` lists them.")
    kept = backups.restore(backup)
    print(f"Restored {backups.database} from {backup}")
    if kept:
        print(f"What it replaced is kept for 30 days, as {kept}")
    campaigns, people = asyncio.run(_finish_restore(settings.database, undelete=arguments.undelete))
    if campaigns:
        print(f"Campaigns deleted since the backup, and deleted again: {campaigns}. --undelete brings them back.")
    if people:
        print(f"People who deleted their data since the backup, and whose data was deleted again: {people}.")
    if problems := [text for verdict, text in examine_database(settings) if verdict == PROBLEM]:
        sys.exit("\n".join([*problems, "The other campaigns can be played. An older backup may have these whole."]))


async def _finish_restore(database: Path, *, undelete: bool) -> tuple[int, int]:
    """Have every server's commands registered anew at the next start, and repeat the deletions."""
    store = await Store.open(database, RULESETS)
    try:
        await store.database.write([(_RECHECK_COMMANDS, ())])
        if undelete:
            restored = await store.database.read("SELECT id FROM campaign")
            DeletionList(database).forget_campaigns([campaign for (campaign,) in restored])
        return await repeat_deletions(store, FairDice())
    finally:
        await store.close()


def _doctor(_: argparse.Namespace) -> None:
    findings = list(examine(load_settings()))
    for verdict, text in findings:
        print(f"{verdict:<8}{text}")
    sys.exit(int(any(verdict == PROBLEM for verdict, _ in findings)))
