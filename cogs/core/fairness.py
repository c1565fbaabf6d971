"""Sharing the bot between servers: each is charged for the time that its actions take, and waits if it is far over."""

import asyncio
import time
import types
from collections.abc import Coroutine, Generator
from typing import Any, TypeVar

from cachetools import LRUCache

R = TypeVar("R")

SHARE = 0.1
"""The part of the bot's time that one server can use for as long as it likes."""
ALLOWANCE_SECONDS = 20
"""How far it can go over that share before it has to wait."""
NOTICEABLE_SECONDS = 0.05
NOTICEABLE_PRICE = 80
"""Once a server has kept everyone else waiting noticeably, each further second of that costs this many."""
SERVERS_IN_MEMORY = 50_000


class Account:
    """The time that one server has used."""

    def __init__(self) -> None:
        self._paid_off_at = 0.0
        self._held = 0.0
        """How long its actions have run in this round of the event loop."""

    def charge(self, seconds: float) -> None:
        self._paid_off_at = max(self._paid_off_at, time.perf_counter()) + seconds / SHARE

    def seconds_to_wait(self) -> float:
        return max(0, self._paid_off_at - ALLOWANCE_SECONDS / SHARE - time.perf_counter())

    @types.coroutine
    def run(self, work: Coroutine[Any, Any, R]) -> Generator[Any, Any, R]:
        """Await a coroutine, and charge the CPU time of each stretch that it runs. Waiting is free."""
        error: BaseException | None = None
        while True:
            start = time.thread_time()
            try:
                awaited = work.throw(error) if error else work.send(None)
            except StopIteration as finished:
                result: R = finished.value
                return result
            finally:
                self._charge_stretch(time.thread_time() - start)
            try:
                yield awaited
                error = None
            except BaseException as thrown:  # such as a cancellation, which is meant for the coroutine
                error = thrown

    def _charge_stretch(self, seconds: float) -> None:
        if not self._held:
            asyncio.get_running_loop().call_soon(self._begin_round)
        self._held += seconds
        noticeable = min(seconds, max(0, self._held - NOTICEABLE_SECONDS))
        self.charge(seconds - noticeable + noticeable * NOTICEABLE_PRICE)

    def _begin_round(self) -> None:
        self._held = 0


class Accounts(LRUCache[int, Account]):
    """Each server's account, by its id. Outside a server, a user has one of their own."""

    def __init__(self) -> None:
        super().__init__(SERVERS_IN_MEMORY)

    def __missing__(self, server: int) -> Account:
        account = self[server] = Account()
        return account
