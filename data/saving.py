"""An action as rows: its journal entry, and whatever it changed."""

from collections.abc import Iterator

from msgspec.structs import astuple

from data.codec import checked_json, codec_of, to_json
from data.database import Row, Statement, Write
from rules.campaign import Board, Campaign, Charter
from rules.journal import Entry
from rules.table import Table

DELETE_CAMPAIGN = Statement("DELETE FROM campaign WHERE id = ?")
_CAMPAIGN = Statement(
    "INSERT INTO campaign VALUES {rows} ON CONFLICT (id) DO UPDATE SET name = excluded.name, founder = excluded.founder"
)
_CLEAR_GMS = Statement("DELETE FROM gm WHERE campaign = ?")
_GM = Statement("INSERT INTO gm VALUES {rows}")
_CLEAR_CHANNELS = Statement("DELETE FROM channel WHERE campaign = ?")
_CHANNEL = Statement("INSERT INTO channel VALUES {rows}")
_CLEAR_PAUSES = Statement("DELETE FROM pause WHERE campaign = ?")
_PAUSE = Statement("INSERT INTO pause VALUES {rows}")
_UNSEAT = Statement("DELETE FROM seat WHERE campaign = ? AND character = ?")
_SEAT = Statement("INSERT OR REPLACE INTO seat VALUES {rows}")
_PIECE = Statement("INSERT INTO piece VALUES {rows} ON CONFLICT (campaign, id) DO UPDATE SET body = excluded.body")
_FLIP = Statement("UPDATE journal SET undone = NOT undone WHERE campaign = ? AND number = ?")
REWRITE = Statement(
    "UPDATE journal SET interaction = ?, actor = ?, subject = ?, reason = ?, "
    "facts = ?, images = ?, undoable = ? WHERE campaign = ? AND number = ?"
)
_UNMENTION = Statement("DELETE FROM mention WHERE campaign = ? AND kind = 'character' AND id = ?")
_ENTRY = Statement(
    "INSERT INTO journal (campaign, number, action, at, interaction, actor, subject, channel, reason, "
    "facts, images, undoable, undoes) VALUES {rows}"
)
_MENTION = Statement("INSERT INTO mention VALUES {rows}")
CARD = Statement("INSERT OR REPLACE INTO card VALUES {rows}")
_CLEAR_BOARD = Statement("DELETE FROM board WHERE campaign = ?")
_BOARD = Statement("INSERT OR REPLACE INTO board VALUES {rows}")


def action_rows(table: Table, entry: Entry) -> Iterator[Write]:
    campaign = table.campaign.id
    yield from _rights_rows(table.before, table.campaign)
    codec = codec_of(table.ruleset)
    for piece in table.changed.values():
        yield _PIECE, (campaign, piece.id, checked_json(piece, codec.piece))
    for number in table.flipped:
        yield _FLIP, (campaign, number)
    circumstances = (entry.action, entry.at, entry.interaction, entry.actor, entry.subject, entry.channel)
    record = (entry.reason, checked_json(entry.facts, codec.facts), to_json(entry.images), entry.undoable, entry.undoes)
    yield _ENTRY, (campaign, entry.number, *circumstances, *record)
    for character in {fact.character for fact in entry.facts} - {None}:
        yield _MENTION, (campaign, "character", character, entry.number)
    for call in entry.earlier_calls:
        yield _MENTION, (campaign, "call", call, entry.number)
    for channel in {fact.channel for fact in entry.facts if fact.channel}:
        yield _MENTION, (campaign, "channel", channel, entry.number)


def rewritten(campaign: int, entry: Entry) -> Row:
    """An old entry as a row for `REWRITE`."""
    people = (entry.interaction, entry.actor, entry.subject)
    record = (entry.reason, to_json(entry.facts), to_json(entry.images), entry.undoable)
    return (*people, *record, campaign, entry.number)


def board_row(campaign: int, board: Board | None) -> Write:
    return (_BOARD, (campaign, *astuple(board))) if board else (_CLEAR_BOARD, (campaign,))


def _rights_rows(before: Campaign, after: Campaign) -> Iterator[Write]:
    if after.charter is not before.charter:
        yield from _charter_rows(after.charter)
    if after.pauses is not before.pauses:
        yield _CLEAR_PAUSES, (after.id,)
        yield from ((_PAUSE, (after.id, *pause)) for pause in after.pauses.items())
    if after.seats is not before.seats:
        for character in before.seats.keys() - after.seats.keys():  # only an erasure takes a seat away
            yield _UNSEAT, (after.id, character)
            yield _UNMENTION, (after.id, character)
        for character, seat in after.seats.items() - before.seats.items():
            yield _SEAT, (after.id, character, seat.person, seat.active)


def _charter_rows(charter: Charter) -> Iterator[Write]:
    yield _CAMPAIGN, (charter.id, charter.guild, charter.name, charter.ruleset, charter.founder)
    yield _CLEAR_GMS, (charter.id,)
    yield from ((_GM, (charter.id, person, False)) for person in charter.gms)
    yield from ((_GM, (charter.id, role, True)) for role in charter.gm_roles)
    yield _CLEAR_CHANNELS, (charter.id,)
    yield from ((_CHANNEL, (channel, charter.id)) for channel in charter.channels)
