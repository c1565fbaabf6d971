"""Turning an action into rows to write: its journal entry, and whatever it changed."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import json
from msgspec.structs import astuple

from data.db.writer import Order, Statement, Write
from data.records.codec import checked_json, codec_of, to_json
from data.records.deadlines import deadline_rows
from data.records.loading import Loaded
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
_ENTITY = Statement("INSERT INTO entity VALUES {rows} ON CONFLICT (campaign, id) DO UPDATE SET body = excluded.body")
_FLIP = Statement("UPDATE journal SET undone = NOT undone WHERE campaign = ? AND number = ?")
_REWRITE = Statement(
    "UPDATE journal SET interaction = ?, actor = ?, subject = ?, reason = ?, "
    "facts = ?, images = ?, undoable = ? WHERE campaign = ? AND number = ?"
)
_UNMENTION = Statement("DELETE FROM mention WHERE campaign = ? AND kind = 'character' AND id = ?", Order.DELETE)
_ENTRY = Statement(
    "INSERT INTO journal (campaign, number, action, at, interaction, actor, subject, channel, reason, "
    "facts, images, undoable, undoes, clocks, stored_bytes) VALUES {rows}"
)
_MENTION = Statement("INSERT INTO mention VALUES {rows}")
_CLEAR_BOARD = Statement("DELETE FROM board WHERE campaign = ?", Order.DELETE)
_BOARD = Statement("INSERT OR REPLACE INTO board VALUES {rows}")


def action_rows(tx: Transaction, entry: Entry, before: Loaded) -> tuple[list[Write], Loaded]:
    """Return an action's writes, and the campaign as it is once they are committed."""
    campaign, codec = tx.campaign.id, codec_of(tx.ruleset)
    writes = [*_unjournaled_rows(tx.before, tx.campaign), *_related_rows(tx, entry)]
    sizes, stored = dict(before.sizes), before.stored
    for entity in tx.changed.values():
        body = checked_json(entity, codec.entity)
        writes.append((_ENTITY, (campaign, entity.id, body)))
        sizes[entity.id] = len(body)
        stored += sizes[entity.id] - before.sizes.get(entity.id, 0)
    facts = checked_json(entry.facts, codec.facts)
    snapshots = json.encode(entry.snapshots)
    clocks = _clocks_json(entry.clocks) if entry.clocks else None
    stored += (
        ENTRY_OVERHEAD_BYTES + len(facts) + len(snapshots) + len(clocks or "") + len((entry.reason or "").encode())
    )
    circumstances = (entry.action, entry.at, entry.interaction, entry.actor, entry.subject, entry.channel)
    record = (entry.reason, facts, snapshots, entry.undoable, entry.undoes, clocks, stored)
    writes.append((_ENTRY, (campaign, entry.number, *circumstances, *record)))
    return writes, Loaded(tx.campaign, sizes, stored)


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


def rewritten_entry(campaign: int, entry: Entry) -> Write:
    """Return the write that replaces an old entry's people and content."""
    people = (entry.interaction, entry.actor, entry.subject)
    record = (entry.reason, to_json(entry.facts), to_json(entry.snapshots), entry.undoable)
    return _REWRITE, (*people, *record, campaign, entry.number)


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
        erased = before.owners.keys() - after.owners.keys()
        for character in erased:
            yield _DELETE_OWNER, (after.id, character)
            yield _UNMENTION, (after.id, character)
        for character, ownership in after.owners.items() - before.owners.items():
            yield _OWNER, (after.id, character, ownership.person, ownership.active)


def _info_rows(info: CampaignInfo) -> Iterator[Write]:
    yield _CAMPAIGN, (info.id, info.guild, info.name, info.ruleset, info.founder)
    yield _CLEAR_GMS, (info.id,)
    yield from ((_GM, (info.id, person, False)) for person in info.gms)
    yield from ((_GM, (info.id, role, True)) for role in info.gm_roles)
    yield _CLEAR_CHANNELS, (info.id,)
    yield from ((_CHANNEL, (channel, info.id)) for channel in info.channels)
