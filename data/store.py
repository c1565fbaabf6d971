"""The store: campaigns in SQLite, with the ones in play kept in memory.

One process owns a database file, so what is in memory cannot go stale. It changes only after a commit.
"""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol, Self
from weakref import WeakValueDictionary

from cachetools import LRUCache
from filelock import BaseFileLock
from msgspec.structs import replace

from data.db.database import Database, NotSaved, Write
from data.db.files import claim
from data.opening import prepare
from data.records import loading, saving
from data.records.cards import CardStore, PostedCard, card_row
from data.records.deadlines import deadline_rows
from data.records.errors import StoreProblem
from data.records.journal import Journal
from data.records.loading import Server
from data.records.sweeping import sweep
from rules.model.campaign import Board, Campaign, CampaignInfo
from rules.model.journal import Entry
from rules.model.ruleset import Ruleset
from rules.model.transaction import Transaction
from rules.refusal import Refusal

SERVERS_IN_MEMORY = 10_000
ENTITIES_IN_MEMORY = 50_000


class Listener(Protocol):
    """Is told of each action and each deletion, right after its commit."""

    def on_save(self, tx: Transaction, entry: Entry) -> None: ...

    def on_drop(self, info: CampaignInfo, unfinished: list[PostedCard]) -> None: ...


class Store:
    """Loads, caches and saves campaigns."""

    def __init__(self, path: Path, database: Database, claimed: BaseFileLock, rulesets: Iterable[Ruleset]) -> None:
        self.path = path
        self.database = database
        self.journal = Journal(database)
        self.cards = CardStore(database)
        self.listener: Listener | None = None
        self.rulesets = {ruleset.stored_key: ruleset for ruleset in rulesets}
        self._claimed = claimed
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._servers: LRUCache[int, Server] = LRUCache(SERVERS_IN_MEMORY)
        self._campaigns: LRUCache[int, Campaign] = LRUCache(ENTITIES_IN_MEMORY, _weight)

    @classmethod
    async def open(cls, path: Path, rulesets: Iterable[Ruleset]) -> Self:
        claimed = claim(path)
        try:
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
        if (campaign := self._campaigns.get(info.id)) is None:
            async with self.lock(info.id):
                campaign = await self.load(info)
        return campaign

    async def ruleset_of(self, info: CampaignInfo) -> Ruleset:
        """Return a campaign's ruleset. Only one from a file needs the campaign loaded."""
        ruleset = self.rulesets[info.ruleset]
        return (await self.campaign(info)).ruleset if ruleset.is_from_file else ruleset

    async def load(self, info: CampaignInfo) -> Campaign:
        """Return a campaign in order to change it. The caller holds its lock."""
        if (campaign := self._campaigns.get(info.id)) is None:
            campaign = await loading.load_campaign(self.database, self.rulesets, info.id)
            if campaign is None:
                raise Refusal(StoreProblem.CAMPAIGN_DELETED, name=info.name)
            self._campaigns[info.id] = campaign
        return campaign

    async def save(self, tx: Transaction, entry: Entry) -> None:
        """Commit an action with its journal entry. The caller holds the campaign's lock."""
        await self._commit(tx.before.info, list(saving.action_rows(tx, entry)), tx.campaign)
        if self.listener:
            self.listener.on_save(tx, entry)

    async def drop(self, info: CampaignInfo) -> None:
        """Delete all of a campaign but its journal, which waits to be swept. The caller holds its lock."""
        unfinished = await self.cards.unfinished(info.id)
        await self._commit(info, [(saving.DELETE_CAMPAIGN, (info.id,))], None)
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
            writes = [saving.board_row(info.id, board), *([card_row(info.id, card)] if card else [])]
            await self._commit(campaign.info, writes, replace(campaign, board=board))
            if card:
                self.cards.put(info.id, card)
            return True

    async def set_deadlines(self, before: Campaign, after: Campaign) -> None:
        """Save a change to the deadlines that makes no journal entry. The caller holds the campaign's lock."""
        if writes := list(deadline_rows(before, after)):
            await self._commit(before.info, writes, after)

    async def played_by(self, guild: int, person: int) -> set[int]:
        """Return the ids of the server's campaigns in which a person has had a character."""
        sql = "SELECT campaign FROM seat JOIN campaign c ON c.id = campaign WHERE person = ? AND guild = ?"
        return {campaign for (campaign,) in await self.database.read(sql, (person, guild))}

    async def _commit(self, info: CampaignInfo, writes: Sequence[Write], after: Campaign | None) -> None:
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
            if after is None or after.info is not info:
                async with self.lock(("server", info.guild)):
                    self._servers.pop(info.guild, None)


def _weight(campaign: Campaign) -> int:
    return min(ENTITIES_IN_MEMORY, 2 + len(campaign.characters) + (len(campaign.known) + len(campaign.tombstones)) // 4)
