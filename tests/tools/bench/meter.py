"""A bot's memory, and its CPU time to the nanosecond."""

import asyncio
import time
from contextlib import suppress

import psutil

BUSY = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


def _cpu_clock(pid):
    """Return what Linux's clock_getcpuclockid(3) does. psutil counts in ticks of 10 ms, which is ten commands."""
    return ~pid << 3 | 2


class Meter:
    """Measures a bot's process together with the workers that `find_workers` last found."""

    def __init__(self, bot):
        self.bot = bot
        self._process = psutil.Process(bot.pid)
        self._workers = []
        self._seconds = {}
        self._idle_at = None

    def find_workers(self):
        self._workers = self._process.children(recursive=True)

    def cpu(self):
        """Return the seconds used so far, by all threads."""
        for process in (self._process, *self._workers):
            with suppress(OSError):
                self._seconds[process.pid] = time.clock_gettime(_cpu_clock(process.pid))
        return sum(self._seconds.values())

    def megabytes(self):
        """Return the bot's resident memory, and what each worker holds besides the pages that they share."""
        resident = self._process.memory_info().rss
        for process in self._workers:
            with suppress(psutil.NoSuchProcess):
                resident += process.memory_full_info().uss
        return resident / 1e6

    async def cpu_when_idle(self, seconds):
        """Wait until the bot has used no CPU for this long, so that what follows an answer is counted too."""
        used = self.cpu()
        while used != self._idle_at:
            await asyncio.sleep(seconds)
            before, used = used, self.cpu()
            if used == before and not self._is_busy():
                self._idle_at = used
        return used

    def _is_busy(self):
        try:
            threads = (psutil.Process(thread.id) for thread in self._process.threads())
            return any(task.status() in BUSY for task in (*threads, *self._workers))
        except psutil.NoSuchProcess:
            self.find_workers()
            return True
