"""`dismay doctor`: check the settings and the database, without contacting Discord or changing anything."""

import os
import shlex
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from msgspec import DecodeError

from bot.games import RULESETS
from bot.settings import ENV_FILE, Settings
from data.backup.backups import Backups
from data.db.files import Unusable, reading
from data.db.schema import MIGRATIONS, check_every_page, version_of
from data.opening import require_no_backups, require_writable
from data.records.loading import read_campaign

OK, NOTE, PROBLEM = "ok", "note", "PROBLEM"
Finding = tuple[str, str]


def examine(settings: Settings) -> Iterator[Finding]:
    if settings.token:
        yield OK, "DISCORD_TOKEN is set. Only starting the bot shows whether Discord accepts it."
    else:
        yield PROBLEM, "DISCORD_TOKEN is not set. Run `dismay` on a terminal, or set it in the environment or in .env."
    if shards := settings.shards:
        yield OK, f"This process runs shards {', '.join(map(str, shards.ids))} of {shards.count}."
    for name in settings.unknown:
        yield PROBLEM, f"{name} is not a setting, and is ignored. Check its spelling."
    try:
        yield from _file_modes(ENV_FILE.resolve(), settings.database)
        yield from examine_database(settings)
    except (Unusable, OSError) as error:
        yield PROBLEM, str(error)
    backups = Backups(settings.database).listed()
    for backup in backups:
        yield OK, f"Backup: {backup}"
    if not backups:
        yield NOTE, "There is no backup yet. The running bot makes one each day, and `dismay backup` makes one now."


def _file_modes(*paths: Path) -> Iterator[Finding]:
    for path in paths:
        if os.name == "posix" and path.is_file() and path.stat().st_mode & 0o077:
            yield PROBLEM, f"{path} is open to other users of this machine. Run: chmod 600 {shlex.quote(str(path))}"


def examine_database(settings: Settings) -> Iterator[Finding]:
    path = settings.database
    if not path.exists() or not path.stat().st_size:
        require_no_backups(path)
        folder = next(parent for parent in path.parents if parent.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise Unusable(f"{path} cannot be made: {folder} is not a folder that this user can write.")
        yield NOTE, f"There is no database at {path} yet. The bot makes it when it starts."
        return
    require_writable(path)
    with reading(path) as reader:
        reader.execute("BEGIN")  # one snapshot, though the bot may be running
        version = version_of(reader, path)
        check_every_page(reader, path)
        yield OK, f"{path} passed the integrity check."
        if version < len(MIGRATIONS):
            yield NOTE, f"Its format is {version}. The next start brings it to {len(MIGRATIONS)}."
        else:
            yield from _campaigns(reader, settings)


def _campaigns(reader: sqlite3.Connection, settings: Settings) -> Iterator[Finding]:
    rulesets = {ruleset.stored_key: ruleset for ruleset in RULESETS}
    guilds = dict(reader.execute("SELECT id, guild FROM campaign"))
    for campaign, guild in guilds.items():
        try:
            read_campaign(reader, rulesets, campaign)
        except (DecodeError, KeyError, StopIteration, TypeError):
            yield PROBLEM, f"Campaign {campaign} of server {guild} cannot be read by this version of Dismay."
    servers = set(guilds.values())
    (leaving,) = reader.execute("SELECT count(*) FROM departure").fetchone()
    yield OK, f"Campaigns: {len(guilds)}. Servers: {len(servers)}, of which the bot has left {leaving}."
    if settings.shards and (foreign := sum(not settings.shards.includes(guild) for guild in servers)):
        yield NOTE, f"Servers of other shards: {foreign}. This process neither serves them nor ever removes their data."
