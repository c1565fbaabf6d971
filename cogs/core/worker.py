"""Run heavy jobs in other processes, since a busy thread here would hold up every server's rolls."""

import asyncio
import logging
import multiprocessing
import os
import pickle
import signal
import threading
import warnings
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextvars import ContextVar
from functools import partial
from io import BytesIO
from typing import TypeVar, TypeVarTuple, cast

from cogs.core.memory import return_freed_memory, trim_memory
from cogs.core.ui.i18n import ENGLISH, current_language, languages, use_language
from rules.refusal import Refusal

R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")

PROCESSES = 2
IDLE_SECONDS = 120
JOBS_OF_ONE_SERVER = 10
LARGE_JOB_BYTES = 2**20
"""A job whose pickles are larger than this has a new process, which then ends and gives all of its memory back."""

current_queue: ContextVar[int] = ContextVar("current_queue", default=0)
"""The id of the server, or else of the user, behind whose other jobs this task's jobs wait."""


class Worker:
    """A pool of processes that start on demand and end when idle.

    Each server runs one job at a time, and its next one goes to the back of the line for a process.
    """

    def __init__(self, ready: Callable[[int], Awaitable[None]]) -> None:
        """`ready` returns when a server could save what a job gives it, so that results do not pile up in memory."""
        self._ready = ready
        self._free_processes = asyncio.Semaphore(PROCESSES)
        self._queues: dict[int, asyncio.Lock] = {}
        self._queued: Counter[int] = Counter()
        self._idle: dict[ProcessPoolExecutor, asyncio.TimerHandle] = {}
        """Each waiting process, as a pool of one so that it can end by itself, and the timer that will end it."""

    async def run(self, job: Callable[[*Arguments], R], *arguments: *Arguments) -> R:
        """Run a module-level function in the pool. Its arguments, and its result or Refusal, are pickled.

        A job must change nothing, because it is run once more if a process has died, even an idle one.
        Never wait for it while holding a campaign's lock.
        """
        return await self._in_turn(partial(self._run_with_retry, job, *arguments))

    async def run_on_file(self, job: Callable[[bytes], R], fetch: Callable[[], Awaitable[bytes]]) -> R:
        """Like `run`, for a job on a file. It is fetched only when its turn comes, so no waiting job holds one."""

        async def fetch_and_run() -> R:
            return await self._run_with_retry(job, await fetch())

        return await self._in_turn(fetch_and_run)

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
                await self._ready(queue)
                async with self._free_processes:
                    return await work()
        finally:
            self._queued[queue] -= 1
            if not self._queued[queue]:
                del self._queued[queue], self._queues[queue]

    async def _run_with_retry(self, job: Callable[[*Arguments], R], *arguments: *Arguments) -> R:
        await asyncio.to_thread(trim_memory)  # to make room for the worker
        pickled = await asyncio.to_thread(_dump, partial(job, *arguments))
        try:
            answer = await self._run_once(pickled)
        except BrokenExecutor:
            self.close()  # whatever killed that one may have killed the other
            answer = await self._run_once(pickled)
        return cast(R, await asyncio.to_thread(_load, answer))

    async def _run_once(self, job: bytes) -> bytes:
        keep = len(job) <= LARGE_JOB_BYTES
        if not keep:
            self.close()  # they hold the libraries of their earlier jobs
        if self._idle:
            process, timer = self._idle.popitem()  # the one used last, so that a second is left to end
            timer.cancel()
        else:
            process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up)
        try:
            answer = await asyncio.wrap_future(process.submit(_run_pickled, current_language().code, job))
            keep &= len(answer) <= LARGE_JOB_BYTES
            return answer
        except (BrokenExecutor, asyncio.CancelledError):
            keep = False
            raise
        finally:
            if keep:
                self._idle[process] = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._end, process)
            else:
                process.shutdown(wait=False)

    def _end(self, process: ProcessPoolExecutor) -> None:
        self._idle.pop(process).cancel()
        process.shutdown(wait=False)

    def close(self) -> None:
        """End the idle processes. One that is working ends when its job is cancelled."""
        for process in list(self._idle):
            self._end(process)


class _Frames:
    """A file for pickle. Its methods are Python, so a thread can give up the GIL at each frame of a long pickle."""

    def __init__(self, data: bytes = b"") -> None:
        self.buffer = BytesIO(data)

    def write(self, frame: bytes) -> int:
        return self.buffer.write(frame)

    def read(self, size: int) -> bytes:
        return self.buffer.read(size)

    def readline(self) -> bytes:
        return self.buffer.readline()


def _dump(value: object) -> bytes:
    pickle.dump(value, file := _Frames())
    return file.buffer.getvalue()


def _load(pickled: bytes) -> object:
    return pickle.load(_Frames(pickled))


def _run_pickled(language: str, job: bytes) -> bytes:
    with use_language(ENGLISH if language == ENGLISH.code else languages().get(language, ENGLISH)):
        return pickle.dumps(pickle.loads(job)())


def _set_up() -> None:
    """Make a new worker ignore Ctrl-C, run at low priority, and exit when the bot does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The bot's log is filtered, and these would go around it with whatever names they quote.
    warnings.simplefilter("ignore")
    logging.disable()
    return_freed_memory()
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)
