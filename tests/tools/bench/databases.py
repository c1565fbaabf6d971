"""Large databases, made quickly by copying rows that the product wrote."""

import sqlite3
from contextlib import closing

from data.opening import prepare
from tests.support.loopback.world import Guild
from tests.tools.bench.bots import hosted
from tests.tools.bench.players import OUTLASTED, Players, found_parties

STORED_PARTY = 10
ORIGINALS = 20

# A loopback server's channels and members have ids just above its own, so one shift moves them all.
_IN_A_COPY = {
    "campaign": "copy.guild",
    "guild": "copy.guild",
    **{column: f"t.{column} + shift" for column in ("founder", "holder", "person", "actor", "subject", "channel")},
    **{column: f"replace(t.{column}, copy.channel, copy.channel + shift)" for column in ("body", "facts", "images")},
    "interaction": "(t.number << 32) + copy.rowid",
}
_OWN_IDS = {"campaign": {"id": "copy.guild"}, "channel": {"id": "t.id + shift"}}
_TABLES = ("campaign", "gm", "channel", "piece", "seat", "journal", "mention")
_IN_A_REPEAT = {"number": "number + :shift", "entry": "entry + :shift", "interaction": "NULL"}


def guild_id(server):
    return int(Guild(server, channels=0).id)


def _connect(path):
    connection = sqlite3.connect(path)
    connection.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
    return closing(connection)


def _columns(connection, tx, changes):
    names = [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", (tx,))]
    return ", ".join(changes.get(name, f"t.{name}") for name in names)


def multiply(source, target, servers):
    """Give each server a copy of one of the source's campaigns. Their entries interleave, as in real play."""
    prepare(target)
    with _connect(target) as db:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("ATTACH ? AS source", (str(source),))
        db.execute("CREATE TEMP TABLE copy (original INTEGER, channel INTEGER, guild INTEGER, shift INTEGER)")
        db.execute("CREATE INDEX temp.copies ON copy (original)")
        originals = db.execute(
            "SELECT c.id, channel.id, guild FROM source.campaign c JOIN source.channel ON campaign = c.id"
        ).fetchall()
        for server in range(servers):
            original, channel, guild = originals[server % len(originals)]
            db.execute(
                "INSERT INTO copy VALUES (?, ?, ?, ?)", (original, channel, own := guild_id(server), own - guild)
            )
        for tx in _TABLES:
            columns = _columns(db, tx, _IN_A_COPY | _OWN_IDS.get(tx, {}))
            rows = f"source.{tx} t CROSS JOIN copy ON original = t.{'id' if tx == 'campaign' else 'campaign'}"
            order = "ORDER BY t.number" if tx == "journal" else ""
            db.execute(f"INSERT INTO main.{tx} SELECT {columns} FROM {rows} {order}")
        db.commit()
        db.execute("PRAGMA main.journal_mode = WAL")


def lengthen(database, server, entries):
    """Repeat a campaign's journal until it has this many entries. The bot must not be running."""
    with _connect(database) as db, db:
        campaign, written = db.execute(
            "SELECT id, max(number) FROM campaign JOIN journal ON campaign = id WHERE guild = ?", (guild_id(server),)
        ).fetchone()
        for tx, which in (("journal", "number <= :count"), ("mention", "entry <= :count AND kind = 'character'")):
            db.executemany(
                f"INSERT INTO {tx} SELECT {_columns(db, tx, _IN_A_REPEAT)} FROM {tx} t "
                f"WHERE campaign = :campaign AND {which}",
                (
                    {"campaign": campaign, "shift": shift, "count": min(written, entries - shift)}
                    for shift in range(written, entries, written)
                ),
            )


def standing_entries(database, server, after, limit=-1):
    """The entries that an undo could take back in a server's first campaign, newest first."""
    with _connect(database) as db:
        rows = db.execute(
            "SELECT number FROM journal WHERE campaign = (SELECT min(id) FROM campaign WHERE guild = ?) "
            "AND number > ? AND undoable AND NOT undone AND undoes IS NULL ORDER BY number DESC LIMIT ?",
            (guild_id(server), after, limit),
        )
        return [number for (number,) in rows]


def contents(database):
    """In words, counted from the file."""
    with _connect(database) as db:
        counts = [db.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in ("campaign", "seat", "journal")]
    return "{:,} servers, {:,} characters, {:,} entries, {:,.0f} MB".format(*counts, database.stat().st_size / 1e6)


class Databases:
    """The small and the large database, which hold the same kind of campaign. Each is made when first needed."""

    def __init__(self, directory, sizes):
        self.directory = directory
        self.sizes = sizes

    def new(self, name):
        return self.directory / f"{name}.sqlite3"

    async def small(self):
        return await self._stored("small", self.sizes.servers)

    async def large(self):
        return await self._stored("large", self.sizes.stored_servers)

    async def _stored(self, name, servers):
        if not self.new("played").exists():
            await self._play(self.new("played"))
        if not self.new(name).exists():
            multiply(self.new("played"), self.new(name), servers)
        return self.new(name)

    async def _play(self, database):
        servers = range(min(ORIGINALS, self.sizes.servers))
        async with hosted(len(servers), database) as (discord, meter):
            await found_parties(discord, servers, STORED_PARTY, STORED_PARTY)
            players = Players(discord, meter, servers, STORED_PARTY)
            laps = (self.sizes.stored_entries - 1 - STORED_PARTY) // (STORED_PARTY * (OUTLASTED + 1))
            await players.checks(laps * players.room or len(servers), self.sizes.in_flight)
            await players.heal()
        for server in servers:
            lengthen(database, server, self.sizes.stored_entries)
