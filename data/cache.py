"""The campaigns that are kept in memory, up to a number of bytes."""

from typing import NamedTuple

from cachetools import LRUCache

from rules.model.campaign import Campaign

SMALL_CAMPAIGNS_BYTES = 24 * 2**20
LARGE_CAMPAIGNS_BYTES = 16 * 2**20
LARGE_BYTES = 256 * 2**10
OVERHEAD_BYTES = 2048


class Loaded(NamedTuple):
    campaign: Campaign
    size: int
    """The bytes of its entities as JSON, which is close to what they take in memory."""
    stored: int
    """The bytes that it takes in the database, with its journal."""


class CampaignCache:
    """Large campaigns are kept apart, so that they can push out only each other."""

    def __init__(self) -> None:
        self._small: LRUCache[int, Loaded] = LRUCache(SMALL_CAMPAIGNS_BYTES, _weight)
        self._large: LRUCache[int, Loaded] = LRUCache(LARGE_CAMPAIGNS_BYTES, _weight)

    def get(self, campaign: int) -> Loaded | None:
        return self._small.get(campaign) or self._large.get(campaign)

    def put(self, loaded: Loaded) -> None:
        own, other = (self._large, self._small) if loaded.size > LARGE_BYTES else (self._small, self._large)
        other.pop(loaded.campaign.id, None)
        own[loaded.campaign.id] = loaded

    def remove(self, campaign: int) -> None:
        self._small.pop(campaign, None)
        self._large.pop(campaign, None)


def _weight(loaded: Loaded) -> int:
    return min(LARGE_CAMPAIGNS_BYTES, loaded.size + OVERHEAD_BYTES)
