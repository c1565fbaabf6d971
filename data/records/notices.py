"""The `notice` table: what a campaign's GM has been told once, and is not to be told again."""

from data.db.database import Database
from data.db.writer import Statement

_PUT = Statement("INSERT OR IGNORE INTO notice VALUES {rows}")


async def was_given(database: Database, campaign: int, subject: str) -> bool:
    return bool(await database.read("SELECT 1 FROM notice WHERE campaign = ? AND subject = ?", (campaign, subject)))


async def mark_given(database: Database, campaign: int, subject: str) -> None:
    await database.write([(_PUT, (campaign, subject))])
