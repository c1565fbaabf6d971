"""Bringing a database file to the current format, by numbered SQL migrations."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

APPLICATION_ID = 0x44534D59  # "DSMY"
MIGRATIONS = sorted((files("data") / "migrations").iterdir(), key=lambda script: script.name)


class Unusable(Exception):
    """The database cannot be used, and was left as it was. The text is for whoever hosts the bot."""


def migrate(path: Path) -> None:
    try:
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise Unusable(f"{path} was written by a newer version of Dismay. Upgrade to open it.")
            connection.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                connection.executescript(
                    f"BEGIN; {script.read_text('utf-8')}; PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {number}; COMMIT"
                )
    except (sqlite3.Error, OSError) as error:
        raise Unusable(f"{path} cannot be opened: {error}.") from error
