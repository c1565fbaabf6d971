"""Notice when the files behind an open database are deleted, replaced or cut short.

SQLite goes on writing to a deleted file without an error, and all of it is lost when the connection closes.
"""

import sqlite3
from pathlib import Path

from data.db.files import beside


class FileLost(sqlite3.OperationalError):
    """The database's path no longer leads to the file that is open."""


class FileIdentity:
    """Remembers which files a database and its write-ahead log were when they were opened."""

    def __init__(self, path: Path) -> None:
        self._path, self._wal = path, beside(path, "-wal")
        file = path.stat()
        self._inodes = (file.st_ino, self._wal.stat().st_ino)
        self._size = file.st_size

    def is_unchanged(self) -> bool:
        """Return whether they are still those files. The bot never shrinks a database, so a smaller one is not."""
        size = self._size  # read first, as the writer's thread asks too
        try:
            file, wal = self._path.stat(), self._wal.stat()
        except (FileNotFoundError, NotADirectoryError):
            return False
        if (file.st_ino, wal.st_ino) != self._inodes or file.st_size < size:
            return False
        self._size = file.st_size
        return True
