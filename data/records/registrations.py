"""Which commands have been registered on each server, and which games are played there."""

from msgspec import Struct, json

from data.db.database import Database
from data.db.writer import Order, Statement

_SAVE = Statement("INSERT OR REPLACE INTO registration VALUES {rows}")
_DELETE = Statement("DELETE FROM registration WHERE guild = ?", Order.DELETE)
_GAMES = """SELECT guild, json_group_array(DISTINCT ruleset) FROM campaign c GROUP BY guild
ORDER BY max((SELECT at FROM journal WHERE campaign = c.id ORDER BY number DESC LIMIT 1)) DESC"""


class Registration(Struct, frozen=True):
    """A digest of the commands that a server was sent, and the id that Discord gave each."""

    digest: str = ""
    ids: dict[str, int] = {}


async def load_all(database: Database) -> dict[int, Registration]:
    rows = await database.read("SELECT guild, digest, ids FROM registration")
    return {guild: Registration(digest, json.decode(ids)) for guild, digest, ids in rows}


async def save(database: Database, guild: int, registration: Registration) -> None:
    await database.write([(_SAVE, (guild, registration.digest, json.encode(registration.ids).decode()))])


async def delete(database: Database, guild: int) -> None:
    await database.write([(_DELETE, (guild,))])


async def games_by_server(database: Database) -> dict[int, list[str]]:
    """Return the keys of each server's games. The server that played last comes first."""
    return {guild: json.decode(games) for guild, games in await database.read(_GAMES)}
