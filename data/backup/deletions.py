"""The list of what has been deleted, kept beside the backups so that a restore cannot bring it back.

Each line is `campaign ID;` or `person HASH UNIX_TIME;`. A line that a crash cut short is ignored.
"""

import asyncio
import hashlib
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from data.backup.copying import UNFINISHED, put_in_place
from data.db.database import not_saved
from data.db.files import OWNER_ONLY, backup_folder, beside, sync

FILE_NAME = "deletions.txt"
_LINE = re.compile(r"(campaign \d+|person [0-9a-f]{64} \d+);")


def hash_person(person: int) -> str:
    """Return a one-way hash of a user id, by which the person can be recognised in an older backup."""
    return hashlib.sha256(f"dismay:{person}".encode()).hexdigest()


class DeletionList:
    def __init__(self, database: Path) -> None:
        self.path = backup_folder(database) / FILE_NAME

    async def add_campaign(self, campaign: int) -> None:
        await self._add(f"campaign {campaign}")

    async def add_person(self, person: int, at: int) -> None:
        await self._add(f"person {hash_person(person)} {at}")

    def campaigns(self) -> set[int]:
        return {int(fields[0]) for fields in self._fields("campaign")}

    def people(self) -> dict[str, int]:
        """Return the time of each person's latest deletion, by their hash, oldest first."""
        return dict(sorted(((person, int(at)) for person, at in self._fields("person")), key=lambda pair: pair[1]))

    def merge(self, folder: Path) -> None:
        """Take in the list of another folder of backups, if it has one."""
        if new := _read(folder / FILE_NAME) - _read(self.path):
            _append(self.path, new)

    def forget_campaigns(self, campaigns: Collection[int]) -> None:
        lines, draft = _read(self.path), beside(self.path, UNFINISHED)
        draft.unlink(missing_ok=True)
        _append(draft, lines - {f"campaign {campaign}" for campaign in campaigns})
        put_in_place(draft, self.path)

    async def _add(self, line: str) -> None:
        try:
            await asyncio.to_thread(_append, self.path, [line])
        except OSError as error:
            raise not_saved(error) from error

    def _fields(self, kind: str) -> list[list[str]]:
        return [line.split()[1:] for line in _read(self.path) if line.startswith(kind)]


def _read(path: Path) -> set[str]:
    return set(_LINE.findall(path.read_text("ascii", "replace"))) if path.exists() else set()


def _append(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch(mode=OWNER_ONLY)
    with path.open("a", encoding="ascii") as file:
        file.writelines(f"{line};\n" for line in lines)
        file.flush()
        sync(file.fileno())
