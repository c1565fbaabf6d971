"""The store: campaigns in SQLite, with the ones in play kept in memory.

One process owns a database file, so what is in memory cannot go stale. It changes only after a commit.
"""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol, Self
from weakref import WeakValueDictionary

from cachetools import LRUCache
from filelock import BaseFileLock
from msgspec.structs import replace

from data.db.database import Database, NotSaved
from data.db.files import SpareRoom, claim
from data.db.writer import Write
from data.opening import prepare
from data.records import loading, saving
from data.records.cards import CardStore, PostedCard, Redraw, card_row, redraw_after, redraw_row
from data.records.deadlines import deadline_rows
from data.records.journal import Journal
from data.records.loading import Loaded, Server
from data.records.sweeping import sweep
from rules.model.campaign import Board, Campaign, CampaignInfo, Tombstone
from rules.model.events import Deleted, Paused, Resumed
from rules.model.journal import Entry
from rules.model.ruleset import Ruleset
from rules.model.transaction import Transaction
from rules.refusal import N_, Refusal

_CAMPAIGN_DELETED = N_("{name} has been deleted. /campaign list shows the others.")

SERVERS_IN_MEMORY = 10_000
CAMPAIGN_BYTES_IN_MEMORY = 40 * 2**20
CAMPAIGN_OVERHEAD_BYTES = 2048


class Listener(Protocol):
    """Is told of each action and each deletion, right after its commit."""

    def on_save(self, tx: Transaction, entry: Entry, redraw: Redraw | None) -> None: ...

    def on_drop(self, info: CampaignInfo, unfinished: list[PostedCard]) -> None: ...


class Store:
    """Loads, caches and saves campaigns."""

    def __init__(self, path: Path, database: Database, claimed: BaseFileLock, rulesets: Iterable[Ruleset]) -> None:
        self.path = path
        self.database = database
        self.journal = Journal(database)
        self.cards = CardStore(database)
        self.listener: Listener | None = None
        self.on_deadlines_changed: Callable[[], None] = lambda: None
        self.rulesets = {ruleset.stored_key: ruleset for ruleset in rulesets}
        self.quota_mb = 0
        """How much one server may store. 0 is no limit."""
        self._claimed = claimed
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._servers: LRUCache[int, Server] = LRUCache(SERVERS_IN_MEMORY)
        self._campaigns = LRUCache[int, Loaded](CAMPAIGN_BYTES_IN_MEMORY, _weight)

    @classmethod
    async def open(cls, path: Path, rulesets: Iterable[Ruleset]) -> Self:
        claimed = claim(path)
        try:
            SpareRoom(path).release()  # left by a kill. On a full disk, opening needs the room
            prepare(path)
            return cls(path, await Database.connect(path), claimed, rulesets)
        except BaseException:
            claimed.release()
            raise

    async def close(self) -> None:
        await self.cards.close()
        await self.database.close()
        self._claimed.release()

    def lock(self, key: object) -> asyncio.Lock:
        """Return the lock for a key. An action holds the lock of its campaign's id from load to commit."""
        lock = self._locks.get(key)
        if lock is None:
            lock = self._locks[key] = asyncio.Lock()
        return lock

    async def server(self, guild: int) -> Server:
        if (server := self._servers.get(guild)) is None:
            async with self.lock(("server", guild)):
                server = self._servers.get(guild) or await loading.load_server(self.database, guild)
                self._servers[guild] = server
        return server

    async def campaign(self, info: CampaignInfo) -> Campaign:
        """Return a campaign as last committed, for reading."""
        if loaded := self._campaigns.get(info.id):
            return loaded.campaign
        async with self.lock(info.id):
            return await self.load(info)

    async def ruleset_of(self, info: CampaignInfo) -> Ruleset:
        """Return a campaign's ruleset, without loading the campaign. Only one from a file needs its settings read."""
        ruleset = self.rulesets[info.ruleset]
        if not ruleset.is_from_file:
            return ruleset
        if loaded := self._campaigns.get(info.id):
            return loaded.campaign.ruleset
        if (setup := await loading.load_setup(self.database, ruleset, info.id)) is None:
            raise Refusal(_CAMPAIGN_DELETED, name=info.name)
        return ruleset.configured(setup.settings)

    async def load(self, info: CampaignInfo) -> Campaign:
        """Return a campaign in order to change it. The caller holds its lock."""
        if (loaded := await self._loaded(info)) is None:
            raise Refusal(_CAMPAIGN_DELETED, name=info.name)
        return loaded.campaign

    async def save(self, tx: Transaction, entry: Entry, card: PostedCard | None = None) -> None:
        """Commit an action with its journal entry, and the row of its card. The caller holds the campaign's lock."""
        info = tx.before.info
        writes, after = saving.action_rows(tx, entry, await self._loaded(info) or Loaded(tx.before, {}, 0))
        server = await self.server(info.guild)
        used = sum(server.stored.values()) - server.stored.get(info.id, 0) + after.stored
        if 0 < self.quota_mb * 2**20 < used and not _is_always_allowed(tx, entry):
            raise Refusal(
                "This server has used its {megabytes} MB of storage, so nothing was saved. To make room, use "
                "/campaign delete on a campaign that you no longer play. To get rid of only a long log, save the "
                "campaign as JSON with /campaign export, delete it, and load the file with /campaign import. Whoever "
                "hosts the bot can also raise the limit.",
                megabytes=self.quota_mb,
            )
        if card:
            writes.append(card_row(info.id, card))
        if redraw := redraw_after(tx, entry, any_live=self.cards.may_have_live(info.id)):
            writes.append(redraw_row(info.id, redraw))
        await self._commit(info, writes, after)
        server.stored[info.id] = after.stored
        if self.listener:
            self.listener.on_save(tx, entry, redraw)

    async def drop(self, info: CampaignInfo) -> None:
        """Delete a campaign. Its journal waits to be swept. The caller holds its lock."""
        unfinished = await self.cards.unfinished(info.id)
        await self.database.making_room(partial(self._commit, info, [(saving.DELETE_CAMPAIGN, (info.id,))], None))
        if self.listener:
            self.listener.on_drop(info, unfinished)

    async def delete(self, info: CampaignInfo) -> None:
        async with self.lock(info.id):
            await self.drop(info)
        with suppress(NotSaved):  # the campaign is gone, and the hourly upkeep finishes the sweep
            await sweep(self.database, info.id)

    async def set_board(
        self, info: CampaignInfo, board: Board | None, *, replacing: Board | None = None, card: PostedCard | None = None
    ) -> bool:
        """Save where the board is, with the card of a new one. With `replacing`, only if that is still the board."""
        async with self.lock(info.id):
            campaign = await self.load(info)
            if replacing and campaign.board != replacing:
                return False
            writes = [saving.board_row(info.id, board)]
            if card:
                writes.append(card_row(info.id, card))
            await self._commit(campaign.info, writes, self._holding(replace(campaign, board=board)))
            if card:
                self.cards.put(info.id, card)
            return True

    async def set_deadlines(self, before: Campaign, after: Campaign, reminder: PostedCard | None = None) -> None:
        """Save a change to the deadlines that makes no journal entry. The caller holds the campaign's lock."""
        writes = list(deadline_rows(before, after))
        if reminder:
            writes.append(card_row(after.id, reminder))
        if writes:
            await self._commit(before.info, writes, self._holding(after))

    async def played_by(self, guild: int, person: int) -> set[int]:
        """Return the ids of the server's campaigns in which a person has had a character."""
        sql = "SELECT campaign FROM seat JOIN campaign c ON c.id = campaign WHERE person = ? AND guild = ?"
        return {campaign for (campaign,) in await self.database.read(sql, (person, guild))}

    async def _loaded(self, info: CampaignInfo) -> Loaded | None:
        loaded = self._campaigns.get(info.id)
        if loaded is None:
            loaded = await loading.load_campaign(self.database, self.rulesets, info.id)
            if loaded:
                self._campaigns[info.id] = loaded
        return loaded

    def _holding(self, campaign: Campaign) -> Loaded | None:
        """Return what to keep in memory of a campaign whose entities have not changed."""
        loaded = self._campaigns.get(campaign.id)
        return loaded._replace(campaign=campaign) if loaded else None

    async def _commit(self, info: CampaignInfo, writes: Sequence[Write], after: Loaded | None) -> None:
        """Write, and then update the cache. After a failure, the next action reads the campaign from disk."""
        try:
            await self.database.write(writes)
        except BaseException:
            after = None
            raise
        finally:
            if after is None:
                self._campaigns.pop(info.id, None)
            else:
                self._campaigns[info.id] = after
            if after is None or after.campaign.info is not info:
                async with self.lock(("server", info.guild)):
                    self._servers.pop(info.guild, None)


def _weight(loaded: Loaded) -> int:
    return min(CAMPAIGN_BYTES_IN_MEMORY, sum(loaded.sizes.values()) + CAMPAIGN_OVERHEAD_BYTES)


def _is_always_allowed(tx: Transaction, entry: Entry) -> bool:
    """Whether an action is saved even over the quota: a pause or its end, a deletion, or the bot's own upkeep."""
    return (
        entry.interaction is None
        or any(isinstance(fact.event, Paused | Resumed | Deleted) for fact in entry.facts)
        or (bool(tx.changed) and all(isinstance(entity, Tombstone) for entity in tx.changed.values()))
    )
