"""Turning an action into rows to write: its journal entry, and whatever it changed."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from msgspec import json
from msgspec.structs import astuple

from data.db.writer import Order, Row, Statement, Write
from data.records import snapshots
from data.records.codec import checked_json, codec_of, to_json
from data.records.deadlines import deadline_rows
from rules.model.campaign import Board, Campaign, CampaignInfo
from rules.model.journal import ClocksMoved, Entry
from rules.model.transaction import Transaction

ENTRY_OVERHEAD_BYTES = 200
"""About what an entry's numbers, indexes and card take."""

DELETE_CAMPAIGN = Statement("DELETE FROM campaign WHERE id = ?", Order.DELETE)
_CAMPAIGN = Statement(
    "INSERT INTO campaign VALUES {rows} "
    "ON CONFLICT (id) DO UPDATE SET name = excluded.name, founder = excluded.founder",
    Order.CAMPAIGN,
)
_CLEAR_GMS = Statement("DELETE FROM gm WHERE campaign = ?", Order.DELETE)
_GM = Statement("INSERT INTO gm VALUES {rows}")
_CLEAR_CHANNELS = Statement("DELETE FROM channel WHERE campaign = ?", Order.DELETE)
_CHANNEL = Statement("INSERT INTO channel VALUES {rows}")
_CLEAR_PAUSES = Statement("DELETE FROM pause WHERE campaign = ?", Order.DELETE)
_PAUSE = Statement("INSERT INTO pause VALUES {rows}")
_DELETE_OWNER = Statement("DELETE FROM seat WHERE campaign = ? AND character = ?", Order.DELETE)
_OWNER = Statement("INSERT OR REPLACE INTO seat VALUES {rows}")
_ENTITY = Statement(
    "INSERT INTO piece VALUES {rows} "
    "ON CONFLICT (campaign, id) DO UPDATE SET body = excluded.body, large_body = excluded.large_body"
)
_LARGE_BODY = Statement("INSERT OR REPLACE INTO large_body VALUES {rows}")
_FLIP = Statement("UPDATE journal SET undone = NOT undone WHERE campaign = ? AND number = ?")
REWRITE = Statement(
    "UPDATE journal SET interaction = ?, actor = ?, subject = ?, reason = ?, "
    "facts = ?, images = ?, differences = ?, undoable = ? WHERE campaign = ? AND number = ?"
)
_UNMENTION = Statement("DELETE FROM mention WHERE campaign = ? AND kind = 'character' AND id = ?", Order.DELETE)
_ENTRY = Statement(
    "INSERT INTO journal (campaign, number, action, at, interaction, actor, subject, channel, reason, "
    "facts, images, undoable, undoes, differences, clocks, stored_bytes) VALUES {rows}"
)
BASE = Statement("INSERT OR REPLACE INTO base VALUES {rows}")
_DELETE_BASES = Statement("DELETE FROM base WHERE campaign = ? AND entity = ?", Order.DELETE)
_MENTION = Statement("INSERT INTO mention VALUES {rows}")
_CLEAR_BOARD = Statement("DELETE FROM board WHERE campaign = ?", Order.DELETE)
_BOARD = Statement("INSERT OR REPLACE INTO board VALUES {rows}")


class ActionRows(NamedTuple):
    ahead: list[Write]
    """The large rows. Nothing reads them until `writes` are committed, so they can be written first, in parts."""
    writes: list[Write]
    replaces_large: bool
    """Whether a large entity's old row is left unused."""
    growth: int
    """How many bytes the campaign's entities have grown by."""
    stored: int
    """The bytes that the campaign takes in the database afterwards."""


def action_rows(tx: Transaction, entry: Entry, bases: Mapping[int, str | None], stored: int) -> ActionRows:
    """Return an action's writes. `bases` are the changed large entities' undo bases, and `stored` the size before."""
    campaign, codec, growth, was_large = tx.campaign.id, codec_of(tx.ruleset), 0, False
    ahead: list[Write] = []
    writes = [*_unjournaled_rows(tx.before, tx.campaign), *_related_rows(tx, entry)]
    for entity in tx.changed.values():
        body, old = checked_json(entity, codec.entity), tx.before.entity(entity.id)
        old_size = len(json.encode(old)) if old and tx.before.scenes else 0
        growth += len(body.encode()) - old_size
        was_large |= old_size > snapshots.LARGE_BYTES
        if len(body) > snapshots.LARGE_BYTES:
            ahead.append((_LARGE_BODY, (campaign, entity.id, entry.number, body)))
            writes.append((_ENTITY, (campaign, entity.id, "", entry.number)))
        else:
            writes.append((_ENTITY, (campaign, entity.id, body, None)))
    whole, differences, new_bases = snapshots.encode(entry.snapshots, bases, rebase=True)
    ahead += [(BASE, (campaign, entity, entry.number, body)) for entity, body in new_bases.items()]
    facts, clocks = checked_json(entry.facts, codec.facts), entry.clocks and _clocks_json(entry.clocks)
    texts = (entry.reason, facts, whole, differences, clocks, *new_bases.values())
    journaled = ENTRY_OVERHEAD_BYTES + sum([len(text.encode()) for text in texts if text])
    stored += growth + journaled
    circumstances = (entry.action, entry.at, entry.interaction, entry.actor, entry.subject, entry.channel)
    record = (entry.reason, facts, whole, entry.undoable, entry.undoes, differences, clocks, stored)
    writes.append((_ENTRY, (campaign, entry.number, *circumstances, *record)))
    return ActionRows(ahead, writes, was_large, growth, stored)


def _clocks_json(clocks: ClocksMoved) -> str:
    return to_json([clocks.rounds, *(later - earlier for earlier, later in pairwise((0, *clocks.characters)))])


def _related_rows(tx: Transaction, entry: Entry) -> Iterator[Write]:
    """Yield the marks on the entries that an action undoes, and the mentions by which its own is found."""
    campaign = tx.campaign.id
    for number in tx.flipped:
        yield _FLIP, (campaign, number)
    for character in {fact.character for fact in entry.facts} - {None}:
        yield _MENTION, (campaign, "character", character, entry.number)
    for call in entry.earlier_calls:
        yield _MENTION, (campaign, "call", call, entry.number)
    for channel in {fact.channel for fact in entry.facts if fact.channel}:
        yield _MENTION, (campaign, "channel", channel, entry.number)


def rewritten(campaign: int, entry: Entry, bases: Mapping[int, str]) -> Row:
    """Return the parameters with which `REWRITE` replaces an old entry."""
    people = (entry.interaction, entry.actor, entry.subject)
    whole, differences, _ = snapshots.encode(entry.snapshots, bases, rebase=False)
    record = (entry.reason, to_json(entry.facts), whole, differences, entry.undoable)
    return (*people, *record, campaign, entry.number)


def board_row(campaign: int, board: Board | None) -> Write:
    return (_BOARD, (campaign, *astuple(board))) if board else (_CLEAR_BOARD, (campaign,))


def _unjournaled_rows(before: Campaign, after: Campaign) -> Iterator[Write]:
    """Yield the changes that no undo restores: to the campaign's info, its pauses, its deadlines and its owners."""
    if after.info is not before.info:
        yield from _info_rows(after.info)
    if after.pauses is not before.pauses:
        yield _CLEAR_PAUSES, (after.id,)
        yield from ((_PAUSE, (after.id, *pause)) for pause in after.pauses.items())
    if after.deadlines is not before.deadlines:
        yield from deadline_rows(before, after)
    if after.owners is not before.owners:
        for character in (
            before.owners.keys() - after.owners.keys()
        ):  # only an erasure leaves a character without an owner
            yield _DELETE_OWNER, (after.id, character)
            yield _UNMENTION, (after.id, character)
            yield _DELETE_BASES, (after.id, character)
        for character, ownership in after.owners.items() - before.owners.items():
            yield _OWNER, (after.id, character, ownership.person, ownership.active)


def _info_rows(info: CampaignInfo) -> Iterator[Write]:
    yield _CAMPAIGN, (info.id, info.guild, info.name, info.ruleset, info.founder)
    yield _CLEAR_GMS, (info.id,)
    yield from ((_GM, (info.id, person, False)) for person in info.gms)
    yield from ((_GM, (info.id, role, True)) for role in info.gm_roles)
    yield _CLEAR_CHANNELS, (info.id,)
    yield from ((_CHANNEL, (channel, info.id)) for channel in info.channels)
