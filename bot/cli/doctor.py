"""`dismay doctor`: check the settings and the database, without contacting Discord or changing them."""

import os
import shlex
import shutil
import sqlite3
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from msgspec import DecodeError

from bot.games import RULESETS
from bot.settings import ENV_FILE, GET_A_NEW_TOKEN, NAMES, Settings, looks_like_token, settings_file, token_file
from data.backup.backups import Backups
from data.db.files import RESERVE_BYTES, InUse, Unusable, claim, explaining, reading
from data.db.schema import MIGRATIONS, check_every_page, require_recent_sqlite, version_of
from data.opening import require_no_backups, require_writable
from data.records.loading import read_campaign

OK, NOTE, PROBLEM = "ok", "note", "PROBLEM"
Finding = tuple[str, str]


def examine(settings: Settings) -> Iterator[Finding]:
    """Yield what was found. Every note and every problem says what to do."""
    yield from _token(settings)
    if shards := settings.shards:
        yield OK, f"This process runs shards {', '.join(map(str, shards.ids))} of {shards.count}."
    for name in settings.unknown:
        (nearest,) = get_close_matches(name, NAMES, n=1, cutoff=0)
        yield PROBLEM, f"{name} is not a setting, and is ignored. Remove it, or correct it: did you mean {nearest}?"
    try:
        require_recent_sqlite()
        with explaining(settings.database):
            yield from _file_modes(settings_file(), ENV_FILE.absolute(), settings.database)
            yield from examine_database(settings)
            yield from _room(settings.database)
    except Unusable as error:
        yield PROBLEM, str(error)
    backups = Backups(settings.database).listed()
    for backup in backups:
        yield OK, f"Backup: {backup}"
    if not backups:
        yield NOTE, "There is no backup yet. The running bot makes one each day, and `dismay backup` makes one now."
    if _is_running(settings.database):
        yield OK, "The bot is running."
    else:
        yield NOTE, "The bot is not running, so it is offline in Discord. Start it with `dismay`."


def _token(settings: Settings) -> Iterator[Finding]:
    file = token_file()
    if not settings.token:
        yield PROBLEM, "There is no token. Run `dismay token` and paste it, or set DISCORD_TOKEN in the environment."
    elif not looks_like_token(settings.token):
        yield PROBLEM, f"DISCORD_TOKEN in {file or 'the environment'} is not a bot's token. {GET_A_NEW_TOKEN}"
    else:
        yield OK, f"The token is in {file or 'the environment'}. Only starting the bot shows whether Discord takes it."
    if file == ENV_FILE.absolute():
        advice = f"Move it to {settings_file()}, which is private and is found from any folder."
        yield NOTE, f"{file} is read only when Dismay starts in its folder. {advice}"


def _file_modes(*paths: Path) -> Iterator[Finding]:
    for path in paths:
        if os.name == "posix" and path.is_file() and path.stat().st_mode & 0o077:
            yield PROBLEM, f"{path} is open to other users of this machine. Run: chmod 600 {shlex.quote(str(path))}"


def _room(database: Path) -> Iterator[Finding]:
    if database.exists():
        free = shutil.disk_usage(database.parent).free
        needed = database.stat().st_size + RESERVE_BYTES
        if free < needed:
            advice = f"Delete other files until at least {needed // 2**20 + 1} MB is free."
            yield PROBLEM, f"The database's disk has {free // 2**20} MB free, too little to play and back up. {advice}"


def _is_running(database: Path) -> bool:
    try:
        if database.exists():
            claim(database).release()
    except Unusable as error:
        return isinstance(error, InUse)
    return False


def examine_database(settings: Settings) -> Iterator[Finding]:
    path = settings.database
    if not path.exists() or not path.stat().st_size:
        require_no_backups(path)
        folder = next(parent for parent in path.parents if parent.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise Unusable(f"{path} cannot be made, as this user cannot write in {folder}. Change DISMAY_DATABASE.")
        yield NOTE, f"There is no database at {path} yet. The bot makes it when it starts."
        return
    require_writable(path)
    with reading(path) as reader:
        reader.execute("BEGIN")  # one snapshot, though the bot may be running
        version = version_of(reader, path)
        check_every_page(reader, path)
        yield OK, f"{path} passed the integrity check."
        if version < len(MIGRATIONS):
            yield NOTE, f"Its format is {version}. The next start backs it up and brings it to {len(MIGRATIONS)}."
        else:
            yield from _campaigns(reader, settings)


def _campaigns(reader: sqlite3.Connection, settings: Settings) -> Iterator[Finding]:
    rulesets = {ruleset.stored_key: ruleset for ruleset in RULESETS}
    guilds = dict(reader.execute("SELECT id, guild FROM campaign"))
    for campaign, guild in guilds.items():
        try:
            read_campaign(reader, rulesets, campaign)
        except (DecodeError, KeyError, StopIteration, TypeError):
            advice = "Install the newest Dismay. If that does not help, `dismay restore` an older backup."
            yield PROBLEM, f"Campaign {campaign} of server {guild} cannot be read. {advice}"
    servers = set(guilds.values())
    (leaving,) = reader.execute("SELECT count(*) FROM departure").fetchone()
    yield OK, f"Campaigns: {len(guilds)}. Servers: {len(servers)}, of which the bot has left {leaving}."
    if settings.shards and (foreign := sum(not settings.shards.includes(guild) for guild in servers)):
        advice = "To be rid of them, copy this process's shards with `dismay backup --shard-ids`, and restore that."
        yield NOTE, f"Servers of other shards: {foreign}. This process neither serves nor removes them. {advice}"
