"""Disk space that is set aside for deleting. SQLite writes a deletion to its log, so even that needs room."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from data.db.files import OWNER_ONLY, beside

RESERVE_BYTES = 64 * 2**20


class Reserve:
    """An empty file beside the database, which is removed when a deletion meets a full disk."""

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
