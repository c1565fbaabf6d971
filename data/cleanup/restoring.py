"""Repeat the deletions that a restored database has not had."""

import logging

from data.backup.deletions import DeletionList, hash_person
from data.cleanup.erasure import erase, is_alone_in, plan_erasure
from data.db.database import NotSaved
from data.records.journal import campaigns_involving, latest_action_time
from data.store import Store
from rules.dice.base import Dice
from rules.model.campaign import CampaignInfo

log = logging.getLogger(__name__)
LONGEST_DELETION_SECONDS = 60 * 60
"""A backup made this soon after a deletion began may have caught it unfinished."""

_PEOPLE = """SELECT founder FROM campaign UNION SELECT holder FROM gm WHERE NOT is_role UNION SELECT person FROM seat
UNION SELECT person FROM participant"""
_FIRST_SEEN = """SELECT coalesce(min(at) FILTER (WHERE actor = ?2 OR subject = ?2), max(at))
FROM journal WHERE campaign = ?1"""


async def repeat_deletions(store: Store, dice: Dice) -> tuple[int, int]:
    """Delete again whatever is on the deletion list. Return how many campaigns and people that was.

    It runs at every start, so a backup that was copied into place by hand is covered too. Nothing else may be
    using the store.
    """
    deletions = DeletionList(store.path)
    return await _delete_campaigns(store, deletions.campaigns()), await _erase_people(store, deletions.people(), dice)


async def _delete_campaigns(store: Store, deleted: set[int]) -> int:
    found = [row for row in await store.database.read("SELECT guild, id FROM campaign") if row[1] in deleted]
    for guild, campaign in found:
        await store.delete((await store.server(guild)).campaigns[campaign])
    return len(found)


async def _erase_people(store: Store, deleted: dict[str, int], dice: Dice) -> int:
    since = await latest_action_time(store.database) - LONGEST_DELETION_SECONDS
    recent = {person: at for person, at in deleted.items() if at >= since}
    if not recent:
        return 0
    stored = {hash_person(person): person for (person,) in await store.database.read(_PEOPLE) if person}
    erased = set()
    for person, at in [(stored[key], at) for key, at in recent.items() if key in stored]:
        for guild, campaign in await campaigns_involving(store.database, person):
            ((first_seen,),) = await store.database.read(_FIRST_SEEN, (campaign, person))
            if first_seen > at:
                continue  # they came back after the deletion
            try:
                await _erase(store, (await store.server(guild)).campaigns[campaign], person, at, dice)
                erased.add(person)
            except NotSaved:
                raise
            except Exception:  # one unreadable campaign must not keep the bot from starting
                log.exception("A person's deletion could not be repeated in campaign %d.", campaign)
    await store.database.truncate_wal()
    return len(erased)


async def _erase(store: Store, info: CampaignInfo, person: int, at: int, dice: Dice) -> None:
    campaign = await store.campaign(info)
    if await is_alone_in(store, campaign, person):
        await store.delete(info)
    else:
        await erase(store, campaign, plan_erasure(store.path, campaign, person), dice, at)
