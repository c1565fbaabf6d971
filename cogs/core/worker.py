"""Run heavy jobs in other processes, since a busy thread here would hold up every server's rolls."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from functools import partial
from typing import TypeVar, TypeVarTuple, cast

from cogs.core.memory import trim_memory
from cogs.core.worker_process import WorkerDied, WorkerProcess
from data.threads import to_thread
from rules.refusal import Refusal

R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")

PROCESSES = 2
IDLE_SECONDS = 120
JOBS_OF_ONE_SERVER = 10
LARGE_BYTES = 2**20
BYTES_PER_SECOND = 4 * 2**20
"""The pace of one server's large jobs. aiohttp copies a 10 MB file at once, which holds the event loop for 10 ms."""

current_queue: ContextVar[int] = ContextVar("current_queue", default=0)
"""The id of the server, or else of the user, behind whose other jobs this task's jobs wait."""


class Worker:
    """A pool of processes that start on demand and end when idle.

    Each server runs one job at a time, and its next one goes to the back of the line for a process.
    """

    def __init__(self) -> None:
        self._free_processes = asyncio.Semaphore(PROCESSES)
        self._queues: dict[int, asyncio.Lock] = {}
        self._queued: Counter[int] = Counter()
        self._next_job_at: dict[int, float] = {}
        self._idle: dict[WorkerProcess, asyncio.TimerHandle] = {}
        """Each waiting process, and the timer that will end it."""

    async def run(self, job: Callable[[*Arguments], R], *arguments: *Arguments) -> R:
        """Run a module-level function in the pool. Its arguments, and its result or Refusal, are pickled.

        A job must change nothing, because it is run once more if a process has died, even an idle one.
        Never wait for it while holding a campaign's lock.
        """
        return await self._in_turn(partial(self._run_with_retry, partial(job, *arguments)))

    async def run_on_file(self, job: Callable[[bytes], R], fetch: Callable[[], Awaitable[bytes]]) -> R:
        """Like `run`, for a job on a file. It is fetched only when its turn comes, so no waiting job holds one."""

        async def fetch_and_run() -> R:
            body = await fetch()
            if len(body) > LARGE_BYTES:
                self.close()  # the idle ones still hold the libraries of their earlier jobs
            return await self._run_with_retry(partial(job, body))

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
                await asyncio.sleep(self._next_job_at.pop(queue, 0) - time.monotonic())
                async with self._free_processes:
                    return await work()
        finally:
            self._queued[queue] -= 1
            if not self._queued[queue]:
                del self._queued[queue], self._queues[queue]

    async def _run_with_retry(self, job: Callable[[], R]) -> R:
        try:
            return await self._run_once(job)
        except WorkerDied:
            self.close()  # whatever killed that one may have killed the other
            return await self._run_once(job)

    async def _run_once(self, job: Callable[[], R]) -> R:
        if self._idle:
            process, timer = self._idle.popitem()  # the one used last, so that a second is left to end
            timer.cancel()
        else:
            await asyncio.to_thread(trim_memory)  # to make room for it
            process = await asyncio.to_thread(WorkerProcess)
        try:
            result, error, size = await to_thread(process.run, job)
        except BaseException:
            process.end()
            raise
        self._idle[process] = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._end, process)
        if size > LARGE_BYTES:
            self._next_job_at[current_queue.get()] = time.monotonic() + size / BYTES_PER_SECOND
        if error:
            raise error
        return cast(R, result)

    def _end(self, process: WorkerProcess) -> None:
        self._idle.pop(process).cancel()
        process.end()

    def close(self) -> None:
        """End the idle processes. One that is working ends when its job is cancelled."""
        for process in list(self._idle):
            self._end(process)
