"""Removing one person from a campaign, and from the file that held it.

The journal goes first and the seats last, so an erasure that is cut short is finished by asking again.
"""

import asyncio
from pathlib import Path

from msgspec.structs import replace

from data.db.database import Row
from data.records.history import entries_of
from data.records.saving import REWRITE, rewritten
from data.store import Store
from rules.actions import party
from rules.model.campaign import Campaign, Tombstone
from rules.model.events import Erased
from rules.model.journal import Entry
from rules.model.transaction import Transaction

ROWS_PER_COMMIT = 250
"""Other servers' actions are saved between these commits."""
TRIES_TO_EMPTY_THE_LOG = 5

_OTHERS = "SELECT 1 FROM journal WHERE campaign = ?1 AND (actor != ?2 OR subject != ?2) LIMIT 1"


def characters_of(campaign: Campaign, person: int) -> set[int]:
    """Deleted characters keep their seats, so they are among these."""
    return {character for character, ownership in campaign.owners.items() if ownership.person == person}


async def is_alone_in(store: Store, campaign: Campaign, person: int) -> bool:
    """Whether this is the person's own campaign, in which the bot knows of nobody else."""
    info = campaign.info
    people = {info.founder, *info.gms, *info.gm_roles, *(ownership.person for ownership in campaign.owners.values())}
    return people == {person} and not await store.database.read(_OTHERS, (campaign.id, person))


def journal_without(path: Path, campaign: Campaign, person: int) -> list[Row]:
    """The entries to rewrite, without this person and their characters. For the worker process."""
    theirs = characters_of(campaign, person)
    return [
        rewritten(campaign.id, cleared)
        for entry in entries_of(path, campaign, snapshots=True)
        if (cleared := _without(entry, person, theirs)) != entry
    ]


async def erase(store: Store, tx: Transaction, person: int, rows: list[Row], at: int) -> None:
    """The caller holds the campaign's lock, and has held it since `journal_without` read the journal."""
    for start in range(0, len(rows), ROWS_PER_COMMIT):
        await store.database.write([(REWRITE, row) for row in rows[start : start + ROWS_PER_COMMIT]])
    campaign, info = tx.campaign, tx.campaign.info
    theirs = characters_of(campaign, person)
    for character in theirs:
        tx.put(Tombstone(id=character))
    party.close_empty_groups(tx)
    founder = None if info.founder == person else info.founder
    tx.update_campaign(
        owners={character: ownership for character, ownership in campaign.owners.items() if character not in theirs},
        info=replace(info, founder=founder, gms=info.gms - {person}),
    )
    tx.record(Erased(len(theirs & campaign.characters.keys())))
    await store.save(tx, replace(tx.entry("/privacy delete", at=at), snapshots=(), undoable=False))


async def empty_the_log(store: Store) -> None:
    """The write-ahead log still has the pages as they were. If a backup outlasts this, the hourly upkeep does it."""
    for _ in range(TRIES_TO_EMPTY_THE_LOG):
        if await store.database.truncate_wal():
            return
        await asyncio.sleep(1)


def _without(entry: Entry, person: int, theirs: set[int]) -> Entry:
    """What the entry did to other characters stays, and can still be undone."""
    facts = tuple(fact for fact in entry.facts if fact.character not in theirs)
    snapshots = tuple(snapshot for snapshot in entry.snapshots if snapshot.before.id not in theirs)
    only_theirs = facts != entry.facts and not any(fact.character for fact in facts)
    return replace(
        entry,
        interaction=None if entry.actor == person else entry.interaction,
        actor=None if entry.actor == person else entry.actor,
        subject=None if entry.subject == person else entry.subject,
        reason=None if entry.actor == person or only_theirs else entry.reason,
        facts=facts,
        snapshots=snapshots,
        undoable=entry.undoable and bool(snapshots or (facts and not entry.snapshots)),
    )
