"""A bot's CPU time to the nanosecond, from Linux's clock for each process."""

import asyncio
import time
from contextlib import suppress

import psutil

MEBIBYTE = 2**20
BUSY = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


def _cpu_clock(pid):
    """What clock_getcpuclockid(3) returns. psutil counts in ticks of 10 ms, which is ten commands."""
    return ~pid << 3 | 2


class Meter:
    def __init__(self, bot):
        self.process = psutil.Process(bot.pid)
        self.workers = []
        self._rested = None

    def find_workers(self):
        self.workers = self.process.children(recursive=True)
        return self.workers

    def cpu(self):
        """Seconds so far, in every thread of the bot and of the workers last found."""
        seconds = time.clock_gettime(_cpu_clock(self.process.pid))
        for worker in self.workers:
            with suppress(OSError):
                seconds += time.clock_gettime(_cpu_clock(worker.pid))
        return seconds

    def resident(self):
        """MiB, without the workers."""
        return self.process.memory_info().rss / MEBIBYTE

    async def cpu_at_rest(self):
        """Wait for what follows an answer, such as the edit of a card, so that it is charged too."""
        before, still = self.cpu(), 0
        while still < 2 and before != self._rested:
            await asyncio.sleep(0.001)
            now = self.cpu()
            still = still + 1 if now == before and not self._busy() else 0
            before = now
        self._rested = before
        return before

    def _busy(self):
        try:
            threads = (psutil.Process(thread.id) for thread in self.process.threads())
            return any(task.status() in BUSY for task in (*threads, *self.workers))
        except psutil.NoSuchProcess:
            self.find_workers()
            return True
