"""Make, expire and restore the backups of a database."""

import re
import shutil
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, cast

from data.backup.copying import UNFINISHED, copy_database, put_in_place
from data.backup.deletions import DeletionList
from data.db.database import Database
from data.db.files import OWNER_ONLY, Damaged, Unusable, backup_folder, beside, claim, explaining

DAILY_KEPT = 7
LONGEST_KEPT = timedelta(days=30)
DAY = timedelta(days=1)

Kind = Literal["daily", "before-migration", "before-restore", "rescued", "manual"]
_STAMP = "%Y%m%dT%H%M%SZ"
_STAMPS = re.compile(r"\d{8}T\d{6}Z")
_AUTOMATIC = re.compile(
    rf"(daily|before-migration|before-restore|rescued)-({_STAMPS.pattern})\.sqlite3(-wal|-shm|\.partial.*)?"
)


def name_for(kind: Kind, when: datetime) -> str:
    return f"{kind}-{when:{_STAMP}}.sqlite3"


def _time_of(backup: Path) -> datetime:
    return datetime.strptime(_STAMPS.findall(backup.name)[0], _STAMP).replace(tzinfo=UTC)


class Backups:
    """The folder of one database's backups. A backup's time is in its name, so copying it does not change its age."""

    def __init__(self, database: Path) -> None:
        self.database = database.resolve()
        self.folder = backup_folder(database)
        self.damage_mark = beside(database, ".damaged")
        self._unmigrated = self.folder / "before-migration.sqlite3"
        self._incoming = beside(database, ".incoming")

    def listed(self) -> list[Path]:
        """Return the backups, newest first, and then those that the host has named."""
        return sorted(self.folder.glob("*.sqlite3"), key=lambda path: (_STAMPS.findall(path.name), path), reverse=True)

    def new_path(self, kind: Kind, now: datetime | None = None) -> Path:
        when = now or datetime.now(UTC)
        self._make_folder()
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

    def begin_migration(self) -> None:
        """Back up the database before its upgrade. This replaces the backup of an attempt that was interrupted."""
        self._make_folder()
        copy_database(self.database, self._unmigrated)

    def finish_migration(self) -> None:
        """Date the backup of an upgrade that has succeeded, if there is one, so that its 30 days start."""
        if self._unmigrated.exists():
            self._unmigrated.rename(self.new_path("before-migration"))

    def make_daily(self, now: datetime, cancelled: Callable[[], bool] | None = None) -> Path | None:
        """Make the backup of this day in UTC, unless it exists, and only then delete the surplus daily ones."""
        if any(self.folder.glob(f"daily-{now:%Y%m%d}T*.sqlite3")):
            return None
        made = self.make("daily", now, cancelled)
        # One that a wrong clock dated in the future goes first. It would otherwise stay the newest.
        others = sorted((path for path in self._dailies() if path != made), key=lambda path: _time_of(path) > now)
        for surplus in others[DAILY_KEPT - 1 :]:
            surplus.unlink()
        return made

    async def rescue(self, database: Database) -> Path:
        """Back up an open database whose file has been deleted or replaced."""
        path = self.new_path("rescued")
        draft = beside(path, f"{UNFINISHED}-source")
        try:
            with explaining(path, "cannot be written"):
                draft.touch(mode=OWNER_ONLY)
                await database.copy_into(draft)
            copy_database(draft, path)
        finally:
            draft.unlink(missing_ok=True)
        return path

    def expire(self, now: datetime, latest_action: datetime) -> None:
        """Delete the automatic backups that are 30 days old, and unfinished files.

        The host's clock may be wrong, so time counts only as far as something else bears it out: the latest action,
        which Discord dated, or a whole week of daily backups. The newest daily one always stays, since after a long
        stop or with a damaged database it may be the only sound copy.
        """
        week = [_time_of(path) + DAILY_KEPT * DAY for path in self._dailies()[DAILY_KEPT - 1 :]]
        proven = max([latest_action, *week])
        if abs(proven - now) <= DAY:
            self._redate_future(now)
        oldest = min(now, proven) - LONGEST_KEPT
        for path in set(self.folder.glob("*")) - set(self._dailies()[:1]):
            if _AUTOMATIC.fullmatch(path.name) and (_time_of(path) <= oldest or UNFINISHED in path.name):
                path.unlink()
        for ending in ("", UNFINISHED):
            beside(self._incoming, ending).unlink(missing_ok=True)

    def restore(self, backup: Path) -> Path | None:
        """Put a backup in place of the database. Return where the replaced one is kept, if there was one."""
        claimed, incoming = claim(self.database), self._incoming
        try:
            copy_database(backup, incoming)
            with explaining(self.database, "cannot be replaced"):
                DeletionList(self.database).merge(backup.parent)
                kept = self._keep_replaced() if self.database.exists() else None
                for ending in ("-wal", "-shm", "-journal"):
                    beside(self.database, ending).unlink(missing_ok=True)
                put_in_place(incoming, self.database)
                self.damage_mark.unlink(missing_ok=True)
            return kept
        finally:
            incoming.unlink(missing_ok=True)
            claimed.release()

    def _make_folder(self) -> None:
        with explaining(self.folder, "cannot be made"):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def _redate_future(self, now: datetime) -> None:
        """Date to now what a wrong clock dated in the future, so that its 30 days start."""
        for path in self.listed():
            if (match := _AUTOMATIC.fullmatch(path.name)) and _time_of(path) > now + DAY:
                redated = self.new_path(cast(Kind, match[1]), now)
                for file in self.folder.glob(f"{path.name}*"):
                    file.rename(self.folder / file.name.replace(path.name, redated.name))

    def _dailies(self) -> list[Path]:
        return [path for path in self.listed() if path.name.startswith("daily-") and _AUTOMATIC.fullmatch(path.name)]

    def _keep_replaced(self) -> Path:
        """Back up the database before a restore. A damaged one is copied byte for byte, with its write-ahead log."""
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
