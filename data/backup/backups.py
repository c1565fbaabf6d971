"""A database's folder of backups: making them, letting old ones go, and putting one back."""

import re
import shutil
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from data.backup.copying import UNFINISHED, copy_database, put_in_place
from data.db.files import OWNER_ONLY, Damaged, Unusable, beside, claim, explaining

DAILY_KEPT = 7
LONGEST_KEPT = timedelta(days=30)

Kind = Literal["daily", "before-migration", "before-restore", "manual"]
_STAMP = "%Y%m%dT%H%M%SZ"
_STAMPS = re.compile(r"\d{8}T\d{6}Z")
_AUTOMATIC = re.compile(
    rf"(daily|before-migration|before-restore)-({_STAMPS.pattern})\.sqlite3(-wal|-shm|\.partial.*)?"
)


def name_for(kind: Kind, when: datetime) -> str:
    return f"{kind}-{when:{_STAMP}}.sqlite3"


class Backups:
    """A backup's age is in its name, which copying the folder does not change."""

    def __init__(self, database: Path) -> None:
        self.database = database.resolve()
        self.folder = beside(database, ".backups")
        self.damage_mark = beside(database, ".damaged")
        self._incoming = beside(database, ".incoming")

    def listed(self) -> list[Path]:
        """Newest first, and then those that the host has named."""
        return sorted(self.folder.glob("*.sqlite3"), key=lambda path: (_STAMPS.findall(path.name), path), reverse=True)

    def new_path(self, kind: Kind, now: datetime | None = None) -> Path:
        when = now or datetime.now(UTC)
        with explaining(self.folder, "cannot be made"):
            self.folder.mkdir(mode=0o700, exist_ok=True)
        while (path := self.folder / name_for(kind, when)).exists():
            when += timedelta(seconds=1)
        return path

    def make(self, kind: Kind, now: datetime | None = None, cancelled: Callable[[], bool] | None = None) -> Path:
        path = self.new_path(kind, now)
        try:
            copy_database(self.database, path, cancelled=cancelled)
        except Damaged:
            self.damage_mark.touch(mode=OWNER_ONLY)
            raise
        return path

    def make_daily(self, now: datetime, cancelled: Callable[[], bool] | None = None) -> Path | None:
        """Unless this day, in UTC, has its backup. A daily one gives way only to a sound newer one."""
        if any(self.folder.glob(f"daily-{now:%Y%m%d}T*.sqlite3")):
            return None
        made = self.make("daily", now, cancelled)
        others = [path for path in self._dailies() if path != made]
        for surplus in others[DAILY_KEPT - 1 :]:
            surplus.unlink()
        return made

    def expire(self, now: datetime) -> None:
        """Remove what the bot made too long ago or left unfinished. The host's own backups stay.

        So does the newest daily one: after a long stop, or with a damaged database, it may be the only sound copy.
        """
        oldest = f"{now - LONGEST_KEPT:{_STAMP}}"
        for path in set(self.folder.glob("*")) - set(self._dailies()[:1]):
            if (match := _AUTOMATIC.fullmatch(path.name)) and (match[2] <= oldest or UNFINISHED in path.name):
                path.unlink()
        for ending in ("", UNFINISHED):
            beside(self._incoming, ending).unlink(missing_ok=True)

    def restore(self, backup: Path) -> Path | None:
        """Returns where the replaced database is kept, if there was one."""
        claimed, incoming = claim(self.database), self._incoming
        try:
            copy_database(backup, incoming)
            with explaining(self.database, "cannot be replaced"):
                kept = self._keep() if self.database.exists() else None
                for ending in ("-wal", "-shm", "-journal"):
                    beside(self.database, ending).unlink(missing_ok=True)
                put_in_place(incoming, self.database)
                self.damage_mark.unlink(missing_ok=True)
            return kept
        finally:
            incoming.unlink(missing_ok=True)
            claimed.release()

    def _dailies(self) -> list[Path]:
        return [path for path in self.listed() if path.name.startswith("daily-") and _AUTOMATIC.fullmatch(path.name)]

    def _keep(self) -> Path:
        """A file that cannot be backed up is kept byte for byte, with its write-ahead log."""
        try:
            return self.make("before-restore")
        except Unusable:
            kept = self.new_path("before-restore")
        for ending in ("", "-wal"):
            if (source := beside(self.database, ending)).exists():
                draft = beside(kept, UNFINISHED)
                draft.touch(mode=OWNER_ONLY)
                shutil.copyfile(source, draft)
                put_in_place(draft, beside(kept, ending))
        return kept
