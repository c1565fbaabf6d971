"""Charts, forecasts and files are worked on in other processes, so that they hold up nobody's roll."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextvars import ContextVar
from functools import partial
from typing import TypeVar, TypeVarTuple

from cogs.core.fairness import Accounts
from cogs.core.ui.i18n import ENGLISH, current_language, languages, use_language
from rules.refusal import Refusal

R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")

PROCESSES = 2
IDLE_SECONDS = 120
JOBS_OF_ONE_SERVER = 10

current_queue: ContextVar[int] = ContextVar("current_queue", default=0)
"""The id of the server, or else of the user, behind whose other jobs this task's jobs wait."""


class Worker:
    """A pool of processes that start on demand and end when idle. Each server runs one job at a time."""

    def __init__(self, accounts: Accounts) -> None:
        self._accounts = accounts
        self._pool: ProcessPoolExecutor | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        self._queues: dict[int, asyncio.Lock] = {}
        self._queued: Counter[int] = Counter()

    async def run(self, job: Callable[[*Arguments], R], *arguments: *Arguments) -> R:
        """Run a module-level function in the pool. Its arguments, and its result or Refusal, are pickled.

        A job must change nothing, because it is run once more if a process has died, even an idle one.
        Never wait for it while holding a campaign's lock.
        """
        return await self._in_turn(partial(self._run_with_retry, partial(job, *arguments)))

    async def run_on_file(self, job: Callable[[bytes], R], fetch: Callable[[], Awaitable[bytes]]) -> R:
        """Like `run`, for a job on a file. It is fetched only when its turn comes, so no waiting job holds one."""

        async def fetch_and_run() -> R:
            return await self._run_with_retry(partial(job, await fetch()))

        return await self._in_turn(fetch_and_run)

    def close(self) -> None:
        """Let the processes end, once they have finished what they were given. The next job starts new ones."""
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None

    async def _in_turn(self, work: Callable[[], Awaitable[R]]) -> R:
        queue = current_queue.get()
        if self._queued[queue] >= JOBS_OF_ONE_SERVER:
            raise Refusal(
                "This server already has {limit} imports, exports or forecasts waiting. Try again when they are done.",
                limit=JOBS_OF_ONE_SERVER,
            )
        self._queued[queue] += 1
        try:
            async with self._queues.setdefault(queue, asyncio.Lock()):
                return await work()
        finally:
            self._queued[queue] -= 1
            if not self._queued[queue]:
                del self._queued[queue], self._queues[queue]

    async def _run_with_retry(self, job: Callable[[], R]) -> R:
        try:
            return await self._run_once(job)
        except BrokenProcessPool:
            return await self._run_once(job)

    async def _run_once(self, job: Callable[[], R]) -> R:
        loop = asyncio.get_running_loop()
        if self._pool is None:
            self._pool = ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn"), _prepare_process)
        if self._idle_timer:
            self._idle_timer.cancel()
        self._idle_timer = loop.call_later(IDLE_SECONDS, self.close)
        pool = self._pool
        try:
            # The pool would pickle on its own threads, where that holds up the event loop at nobody's expense.
            pickled, seconds = await loop.run_in_executor(pool, _run_job, pickle.dumps(job), current_language().code)
        except BrokenProcessPool:
            if self._pool is pool:
                self.close()
            raise
        self._accounts[current_queue.get()].charge(seconds)
        result: R = pickle.loads(pickled)
        return result


def _prepare_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and it is the bot that decides
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # the bot's log is filtered, and a warning could quote any name
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's processes would outlive a bot that is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _run_job(job: bytes, language: str) -> tuple[bytes, float]:
    """Return a pickled job's pickled result, and the CPU time that it took."""
    start = time.process_time()
    with use_language(ENGLISH if language == ENGLISH.code else languages().get(language, ENGLISH)):
        return pickle.dumps(pickle.loads(job)()), time.process_time() - start
