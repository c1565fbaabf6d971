"""Delete one person's data from a campaign, and from the file that held it.

An interrupted deletion is finished by running it again. So the journal is rewritten newest first, which leaves the
entry that shows who typed a name for last, and ownership is deleted after it.
"""

import asyncio
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from data.cleanup.typed_text import entities_of, find_placeholders, replace_text
from data.db.writer import Statement, Write
from data.finishing import finish_action
from data.records.journal import entries_of
from data.records.saving import rewritten_entry
from data.store import Store
from rules.dice.base import Dice
from rules.model.campaign import Campaign, Tombstone
from rules.model.events import Erased, WhisperText
from rules.model.journal import Entry
from rules.model.transaction import Transaction

CHECKPOINT_TRIES = 5

_OTHERS = "SELECT 1 FROM participant WHERE campaign = ? AND person != ?"
_FORGET_PARTICIPANT = Statement("DELETE FROM participant WHERE campaign = ? AND person = ?")


class Erasure(Struct, frozen=True):
    """What has to be rewritten to delete a person from a campaign."""

    person: int
    placeholders: dict[str, str]
    journal_rows: list[Write]


def characters_of(campaign: Campaign, person: int) -> set[int]:
    """Return the ids of a person's characters, deleted ones included."""
    return {character for character, ownership in campaign.owners.items() if ownership.person == person}


async def is_alone_in(store: Store, campaign: Campaign, person: int) -> bool:
    """Return whether this is the person's own campaign, in which the bot knows of nobody else."""
    info = campaign.info
    people = {info.founder, *info.gms, *info.gm_roles, *(ownership.person for ownership in campaign.owners.values())}
    return people == {person} and not await store.database.read(_OTHERS, (campaign.id, person))


def plan_erasure(path: Path, campaign: Campaign, person: int) -> Erasure:
    """Read the whole journal and work out what to rewrite. It blocks, so the running bot gives it to the worker."""
    placeholders = find_placeholders(campaign, entries_of(path, campaign, snapshots=True), person)
    return Erasure(person, placeholders, _rewritten_rows(path, campaign, person, placeholders, 0))


def update_plan(path: Path, planned: Campaign, now: Campaign, erasure: Erasure) -> Erasure | None:
    """Add the entries saved since a plan was made. Return None if they change what is the person's. It blocks."""
    person = erasure.person
    if now.entries == planned.entries:
        return erasure
    if (
        characters_of(planned, person) != characters_of(now, person)
        or (person in planned.info.gms) != (person in now.info.gms)
        or any(entry.actor == person for entry in entries_of(path, now, after=planned.entries))
    ):
        return None
    newer = _rewritten_rows(path, now, person, erasure.placeholders, planned.entries)
    return replace(erasure, journal_rows=newer + erasure.journal_rows)


def _rewritten_rows(
    path: Path, campaign: Campaign, person: int, placeholders: dict[str, str], after: int
) -> list[Write]:
    """Return the writes for the entries after a given one, newest first."""
    theirs, rows = characters_of(campaign, person), []
    for entry in entries_of(path, campaign, snapshots=True, after=after):
        cleared = _without(entry, person, theirs, placeholders)
        if cleared != entry:
            rows.append(rewritten_entry(campaign.id, cleared))
    return rows[::-1]


async def erase(store: Store, campaign: Campaign, erasure: Erasure, dice: Dice, at: int) -> None:
    """Carry out a plan. The caller holds the campaign's lock, and the plan is up to date."""
    tx, person = Transaction(campaign, dice), erasure.person
    _rename(tx, erasure.placeholders)
    if tx.changed:
        await _save(store, tx, at)
        tx = Transaction(tx.campaign, dice)
    await store.database.write_in_parts([*erasure.journal_rows, (_FORGET_PARTICIPANT, (campaign.id, person))])
    info, theirs = campaign.info, characters_of(campaign, person)
    for character in theirs:
        tx.put(Tombstone(id=character))
    founder = None if info.founder == person else info.founder
    tx.update_campaign(
        owners={character: ownership for character, ownership in campaign.owners.items() if character not in theirs},
        info=replace(info, founder=founder, gms=info.gms - {person}),
    )
    tx.record(Erased(len(theirs & campaign.characters.keys())))
    await _save(store, tx, at)


async def empty_wal(store: Store) -> None:
    """Empty the write-ahead log of the old pages. If a backup outlasts the tries, the hourly maintenance does it."""
    for _ in range(CHECKPOINT_TRIES):
        if await store.database.truncate_wal():
            return
        await asyncio.sleep(1)


def _rename(tx: Transaction, placeholders: dict[str, str]) -> None:
    for entity in entities_of(tx.before):
        if (renamed := replace_text(entity, placeholders)) != entity:
            tx.restore(renamed)  # with its version, so that earlier actions on it can still be undone


async def _save(store: Store, tx: Transaction, at: int) -> None:
    await finish_action(store, tx, "/privacy delete", at=at, snapshots=False)


def _without(entry: Entry, person: int, theirs: set[int], placeholders: dict[str, str]) -> Entry:
    """Return an entry without the person and their characters. What it did to others can still be undone."""
    facts = tuple(fact for fact in entry.facts if fact.character not in theirs)
    snapshots = tuple(snapshot for snapshot in entry.snapshots if snapshot.before.id not in theirs)
    if entry.actor == person:
        facts = tuple(fact for fact in facts if not isinstance(fact.event, WhisperText))
    only_theirs = facts != entry.facts and not any(fact.character for fact in facts)
    return replace(
        entry,
        interaction=None if entry.actor == person else entry.interaction,
        actor=None if entry.actor == person else entry.actor,
        subject=None if entry.subject == person else entry.subject,
        reason=None if entry.actor == person or only_theirs else entry.reason,
        facts=replace_text(facts, placeholders),
        snapshots=tuple(
            replace(
                each,
                before=replace_text(each.before, placeholders),
                before_roll=replace_text(each.before_roll, placeholders),
            )
            for each in snapshots
        ),
        undoable=entry.undoable and bool(snapshots or (facts and not entry.snapshots)),
    )
