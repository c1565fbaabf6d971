"""Run heavy jobs in other processes, since a busy thread here would hold up every server's rolls."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import TypeVar, TypeVarTuple

from cogs.core.ui.i18n import ENGLISH, current_language, languages, use_language

R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")

PROCESSES = 2
IDLE_SECONDS = 600


class Worker:
    """A pool of processes that start on demand and end when idle."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0
        self._idle: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[*Arguments], R], *arguments: *Arguments) -> R:
        """Run a module-level function in the pool. Its arguments, and its result or Refusal, are pickled.

        A job must change nothing, because it is run once more if a process has died, even an idle one.
        """
        try:
            return await self._run_once(job, *arguments)
        except BrokenExecutor:
            return await self._run_once(job, *arguments)

    async def _run_once(self, job: Callable[[*Arguments], R], *arguments: *Arguments) -> R:
        loop = asyncio.get_running_loop()
        if self._idle:
            self._idle.cancel()
        pool = self._pool = self._pool or ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn"), _set_up)
        self._jobs += 1
        try:
            return await asyncio.wrap_future(
                pool.submit(_in_language, current_language().code, partial(job, *arguments))
            )
        except BrokenExecutor:
            if self._pool is pool:
                self.close()
            raise
        finally:
            self._jobs -= 1
            if not self._jobs and self._pool:
                self._idle = loop.call_later(IDLE_SECONDS, self.close)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _in_language(code: str, job: Callable[[], R]) -> R:
    with use_language(ENGLISH if code == ENGLISH.code else languages().get(code, ENGLISH)):
        return job()


def _set_up() -> None:
    """Make a new worker ignore Ctrl-C, run at low priority, and exit when the bot does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The bot's log is filtered, and these would go around it with whatever names they quote.
    warnings.simplefilter("ignore")
    logging.disable()
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)
