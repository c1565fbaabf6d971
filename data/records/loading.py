"""Reading a server's list of campaigns, or one whole campaign. Each takes one query, so it is consistent."""

import sqlite3
from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.json import Decoder

from data.db.database import Database
from data.records.codec import codec_of
from rules.model.campaign import SETUP, Board, Campaign, CampaignInfo, Deadline, Ownership, Setup
from rules.model.ruleset import Ruleset

_INFO = """json_object(
    'id', c.id, 'guild', c.guild, 'name', c.name, 'ruleset', c.ruleset, 'founder', c.founder,
    'gms', json((SELECT json_group_array(holder) FROM gm WHERE campaign = c.id AND NOT is_role)),
    'gm_roles', json((SELECT json_group_array(holder) FROM gm WHERE campaign = c.id AND is_role)),
    'channels', json((SELECT json_group_array(id) FROM channel WHERE campaign = c.id))
)"""
_STORED = "coalesce((SELECT stored_bytes FROM journal WHERE campaign = c.id ORDER BY number DESC LIMIT 1), 0)"
INFOS = f"SELECT json_group_array({_INFO}), json_group_array({_STORED}) FROM campaign c WHERE guild = ?"
_CAMPAIGN = f"""SELECT
    {_INFO},
    (SELECT json_group_array(json_array(character, person, active)) FROM seat WHERE campaign = c.id),
    (SELECT json_group_array(json_array(scene, entry)) FROM pause WHERE campaign = c.id),
    (SELECT json_group_object(CAST(call AS TEXT), json_object(
        'due', due, 'remind_at', remind_at, 'paused_at', paused_at
    )) FROM deadline WHERE campaign = c.id),
    (SELECT json_object('channel', channel, 'message', message, 'trouble', trouble)
        FROM board WHERE campaign = c.id),
    (SELECT max(number) FROM journal WHERE campaign = c.id),
    {_STORED}
FROM campaign c WHERE id = ?1
UNION ALL SELECT CAST(body AS BLOB), 0, 0, 0, 0, 0, 0 FROM entity WHERE campaign = ?1"""
"""One row for the campaign, and then one for each entity."""

_info = Decoder(CampaignInfo)
_infos = Decoder(list[CampaignInfo])
_numbers = Decoder(list[int])
_owners = Decoder(list[tuple[int, int, int]])
_pauses = Decoder(list[tuple[int, int]])
_deadlines = Decoder(dict[int, Deadline])
_board = Decoder(Board)


class Loaded(NamedTuple):
    """A campaign, with the room that it takes."""

    campaign: Campaign
    sizes: Mapping[int, int]
    """The bytes of each entity as JSON, which is close to what it takes in memory."""
    stored: int
    """The bytes that the campaign takes in the database, with its journal."""


class Server:
    """The campaigns of one Discord server. Nothing reaches a campaign except through its server."""

    def __init__(self, campaigns: list[CampaignInfo], stored: list[int]) -> None:
        self.campaigns = {info.id: info for info in campaigns}
        self.channels = {channel: info for info in campaigns for channel in info.channels}
        self.stored = dict(zip(self.campaigns, stored, strict=True))
        """The bytes that each campaign takes in the database."""

    def playing_in(self, channel: int, parent: int | None) -> CampaignInfo | None:
        """Return a channel's campaign. A thread inherits its parent's unless it has its own."""
        return self.channels.get(channel) or self.channels.get(parent or 0)


async def load_server(database: Database, guild: int) -> Server:
    ((campaigns, stored),) = await database.read(INFOS, (guild,))
    return Server(_infos.decode(campaigns), _numbers.decode(stored))


async def load_campaign(database: Database, rulesets: Mapping[str, Ruleset], campaign: int) -> Loaded | None:
    return _from_rows(rulesets, await database.read(_CAMPAIGN, (campaign,)))


def read_campaign(connection: sqlite3.Connection, rulesets: Mapping[str, Ruleset], campaign: int) -> Campaign | None:
    """Like `load_campaign`, for another process than the bot's. It blocks."""
    loaded = _from_rows(rulesets, connection.execute(_CAMPAIGN, (campaign,)).fetchall())
    return loaded.campaign if loaded else None


async def load_setup(database: Database, ruleset: Ruleset, campaign: int) -> Setup | None:
    rows = await database.read("SELECT body FROM entity WHERE campaign = ? AND id = ?", (campaign, SETUP))
    setup = codec_of(ruleset).entity.decode(rows[0][0]) if rows else None
    return setup if isinstance(setup, Setup) else None


def _from_rows(rulesets: Mapping[str, Ruleset], rows: list[Any]) -> Loaded | None:
    if not rows:
        return None
    header, owners, pauses, deadlines, board, entries, stored = rows[0]
    bodies = [row[0] for row in rows[1:]]
    info = _info.decode(header)
    ruleset = rulesets[info.ruleset]
    decoder = codec_of(ruleset).entity
    entities = [decoder.decode(body) for body in bodies]
    campaign = Campaign(
        info=info,
        ruleset=ruleset,
        setup=next(entity for entity in entities if isinstance(entity, Setup)),
        owners={character: Ownership(person, bool(active)) for character, person, active in _owners.decode(owners)},
        pauses=dict(_pauses.decode(pauses)),
        deadlines=_deadlines.decode(deadlines),
        board=_board.decode(board) if board else None,
        entries=entries,
    ).with_entities(entities)
    sizes = {entity.id: len(body) for entity, body in zip(entities, bodies, strict=True)}
    return Loaded(campaign, sizes, stored)
