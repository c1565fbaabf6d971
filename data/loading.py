"""Reading a server's charters, or a whole campaign. Each is one row of JSON, from one snapshot."""

from collections.abc import Mapping

from msgspec.json import Decoder

from data.codec import codec_of
from data.database import Database
from rules.campaign import Board, Campaign, Charter, Seat, Setup
from rules.ruleset import Ruleset

_CHARTER = """json_object(
    'id', c.id, 'guild', c.guild, 'name', c.name, 'ruleset', c.ruleset, 'founder', c.founder,
    'gms', json((SELECT json_group_array(holder) FROM gm WHERE campaign = c.id AND NOT is_role)),
    'gm_roles', json((SELECT json_group_array(holder) FROM gm WHERE campaign = c.id AND is_role)),
    'channels', json((SELECT json_group_array(id) FROM channel WHERE campaign = c.id))
)"""
CHARTERS = f"SELECT json_group_array({_CHARTER}) FROM campaign c WHERE guild = ?"
CAMPAIGN = f"""SELECT
    {_CHARTER},
    (SELECT '[' || group_concat(body) || ']' FROM piece WHERE campaign = c.id),
    (SELECT json_group_array(json_array(character, person, active)) FROM seat WHERE campaign = c.id),
    (SELECT json_group_array(json_array(scene, entry)) FROM pause WHERE campaign = c.id),
    (SELECT json_object('channel', channel, 'message', message, 'trouble', trouble)
        FROM board WHERE campaign = c.id),
    (SELECT max(number) FROM journal WHERE campaign = c.id)
FROM campaign c WHERE id = ?"""

_charter = Decoder(Charter)
_charters = Decoder(list[Charter])
_seats = Decoder(list[tuple[int, int, int]])
_pauses = Decoder(list[tuple[int, int]])
_board = Decoder(Board)


class Server:
    """The campaigns of one Discord server. Nothing reaches a campaign except through its server."""

    def __init__(self, charters: list[Charter]) -> None:
        self.charters = {charter.id: charter for charter in charters}
        self.channels = {channel: charter for charter in charters for channel in charter.channels}

    def playing_in(self, channel: int, parent: int | None) -> Charter | None:
        """A thread inherits its parent's campaign unless it has its own."""
        return self.channels.get(channel) or self.channels.get(parent or 0)


async def load_server(database: Database, guild: int) -> Server:
    ((charters,),) = await database.read(CHARTERS, (guild,))
    return Server(_charters.decode(charters))


async def load_campaign(database: Database, rulesets: Mapping[str, Ruleset], campaign: int) -> Campaign | None:
    rows = await database.read(CAMPAIGN, (campaign,))
    return campaign_from(rulesets, *rows[0]) if rows else None


def campaign_from(
    rulesets: Mapping[str, Ruleset],
    header: str,
    bodies: str,
    seats: str,
    pauses: str,
    board: str | None,
    entries: int,
) -> Campaign:
    """A campaign from the row that `CAMPAIGN` selects."""
    charter = _charter.decode(header)
    ruleset = rulesets[charter.ruleset]
    pieces = codec_of(ruleset).pieces.decode(bodies)
    return Campaign(
        charter=charter,
        ruleset=ruleset,
        setup=next(piece for piece in pieces if isinstance(piece, Setup)),
        seats={character: Seat(person, bool(active)) for character, person, active in _seats.decode(seats)},
        pauses=dict(_pauses.decode(pauses)),
        board=_board.decode(board) if board else None,
        entries=entries,
    ).holding(pieces)
