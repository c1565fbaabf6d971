"""Locking a database file, opening it read-only, and the errors that the host sees about it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

OWNER_ONLY = 0o600
_CORRUPT = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Unusable(Exception):
    """The database cannot be used, and was left as it was. The text is for whoever hosts the bot."""


class Damaged(Unusable):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged or is not a database, and was left as it is. "
            "`dismay doctor` lists the backups, and `dismay restore` puts one in place."
        )


class InUse(Unusable):
    """Another process has locked the file."""


def beside(path: Path, ending: str) -> Path:
    """Return the path of a database's companion file, such as its `-wal`. Symbolic links are followed first."""
    return Path(f"{path.resolve()}{ending}")


def backup_folder(path: Path) -> Path:
    return beside(path, ".backups")


def claim(path: Path) -> BaseFileLock:
    """Lock a database file for this process. The system unlocks it when the process ends, however it ends."""
    with explaining(path):
        _refuse_folder(path)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(beside(path, ".lock"), mode=OWNER_ONLY, thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise InUse(f"Another Dismay process is using {path}. Stop it first, or use another database.") from None
    return lock


@contextmanager
def explaining(path: Path, failure: str = "cannot be opened") -> Iterator[None]:
    """Turn SQLite and OS errors about a file into `Unusable`, with a message for the host."""
    try:
        yield
    except OSError as error:
        raise Unusable(f"{path} {failure}: {error.strerror}.") from error
    except (sqlite3.Error, UnicodeDecodeError) as error:
        # Python itself raises the errors that have no code, for stored text that is not UTF-8.
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _CORRUPT:
            raise Damaged(path) from error
        raise Unusable(f"{path} {failure}: {error}.") from error


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a read-only connection, which does not block a running bot."""
    with explaining(path):
        _refuse_folder(path)
        if not path.is_file():
            raise Unusable(f"There is no database at {path}.")
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)) as reader:
            yield reader


def _refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise Unusable(f"{path} is a folder. Name the database's file.")
