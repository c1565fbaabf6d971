"""Limits on how often one person may use the bot."""

from cachetools import TTLCache
from discord.app_commands import Cooldown

MINUTE = 60
PEOPLE_IN_MEMORY = 50_000
AUTOCOMPLETES_PER_ACTION = 5
"""Discord asks for suggestions as someone types, so one command can bring several requests."""


class RateLimit:
    """An allowance for each person and minute, which may be spent in one burst. An allowance of 0 is no limit."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._cooldowns: TTLCache[int, Cooldown] = TTLCache(PEOPLE_IN_MEMORY, MINUTE)

    def retry_after(self, person: int) -> float | None:
        """Count one use. If it is one too many, return the seconds until the next is allowed."""
        if not self.per_minute:
            return None
        if (cooldown := self._cooldowns.get(person)) is None:
            cooldown = self._cooldowns[person] = Cooldown(self.per_minute, MINUTE)
        return cooldown.update_rate_limit()
