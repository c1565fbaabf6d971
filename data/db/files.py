"""A database's files: locking, reading and syncing them, the reserve of disk space, and errors for the host."""

import errno
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

OWNER_ONLY = 0o600
RESERVE_BYTES = 64 * 2**20
_CORRUPT = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Unusable(Exception):
    """The database cannot be used, and was left as it was. The text is for whoever hosts the bot."""


class Damaged(Unusable):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged or is not a database, and was left as it is. "
            "`dismay doctor` lists the backups. Stop the bot, and run `dismay restore` with the newest one's name."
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
        raise Unusable(f"{path} {failure}: {error.strerror}. {_remedy(error)}") from error
    except (sqlite3.Error, UnicodeDecodeError) as error:
        # Python itself raises the errors that have no code, for stored text that is not UTF-8.
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _CORRUPT:
            raise Damaged(path) from error
        raise Unusable(f"{path} {failure}: {error}. {_remedy(error)}") from error


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a read-only connection, which does not block a running bot."""
    with explaining(path):
        _refuse_folder(path)
        if not path.is_file():
            raise Unusable(f"There is no database at {path}.")
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)) as reader:
            yield reader


def sync(descriptor: int) -> None:
    """Wait until a file or folder is on the disk. On macOS, fsync alone leaves it in the drive's cache."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # a network drive does not have it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


class SpareRoom:
    """A file that is removed when a deletion meets a full disk. SQLite logs a deletion, so even that needs room."""

    def __init__(self, database: Path) -> None:
        self._path = beside(database, ".reserve")

    def fill(self) -> None:
        """Set the space aside, but never more than half of what is free, since play needs some too."""
        with suppress(OSError):
            self._path.touch(mode=OWNER_ONLY)
            with self._path.open("r+b") as file:
                free = shutil.disk_usage(self._path.parent).free + self._path.stat().st_size
                size = min(RESERVE_BYTES, free // 2)
                if hasattr(os, "posix_fallocate"):
                    os.posix_fallocate(file.fileno(), 0, size)
                elif (missing := size - file.seek(0, os.SEEK_END)) > 0:
                    file.write(bytes(missing))

    def release(self) -> bool:
        """Give the space back to the disk. Return whether any was held."""
        try:
            self._path.unlink()
        except OSError:
            return False
        return True


def is_disk_full(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)


def _remedy(error: Exception) -> str:
    if is_disk_full(error):
        return "Make room on that disk, and try again."
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
        return "Close any other program that has the file open, and try again."
    return "Check the path, that its disk is connected and has room, and that this user may write there."


def _refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise Unusable(f"{path} is a folder. Name the database's file, such as dismay.sqlite3 in that folder.")
