"""A bot as a real process that can reach only the loopback server."""

import asyncio
import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.loopback.world import TOKEN

ROOT = Path(__file__).parents[3]
ENTRY = Path(__file__).with_name("entry.py")
COLOUR = re.compile(r"\x1b\[[\d;]*m")


class BotProcess:
    """It inherits none of the developer's settings, and by default has a directory and database of its own.

    A value of None in `env` leaves that variable unset. `stdin` may be a terminal.
    """

    def __init__(self, port, entry, *, env=None, argv=(), cwd=None, stdin=subprocess.DEVNULL):
        self._scratch = tempfile.TemporaryDirectory(prefix="loopback-")
        self._log = Path(self._scratch.name, "output.log")
        self._final_output = None
        settings = {
            **{name: value for name, value in os.environ.items() if not name.startswith(("DISCORD_", "DISMAY_"))},
            "PYTHONPATH": ROOT,
            "XDG_DATA_HOME": self._scratch.name,  # where a saved token is looked for
            "DISCORD_TOKEN": TOKEN,
            "DISMAY_ACTIONS_PER_MINUTE": 0,  # tests act faster than any person
            "DISMAY_DATABASE": Path(self._scratch.name, "bot.db"),
            **(env or {}),
        }
        with self._log.open("wb") as log:
            self._process = psutil.Popen(
                [sys.executable, "-P", "-u", str(ENTRY), str(port), entry, *map(str, argv)],
                env={name: str(value) for name, value in settings.items() if value is not None},
                cwd=cwd or self._scratch.name,
                stdin=stdin,
                start_new_session=True,  # so that no prompt finds the developer's own terminal
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        self.pid = self._process.pid

    async def __aenter__(self):
        return self

    async def __aexit__(self, _, error, __):
        await self.stop()
        self._final_output = self.output
        self._scratch.cleanup()
        if error and self.output:
            error.add_note(f"The bot's last output:\n{self.output[-4000:]}")

    @property
    def output(self):
        """Standard output and standard error so far, without colours."""
        if self._final_output is not None:
            return self._final_output
        return COLOUR.sub("", self._log.read_text(errors="replace"))

    @property
    def returncode(self):
        return self._process.poll()

    @property
    def alive(self):
        return self.returncode is None

    def cpu(self):
        """Seconds of CPU used so far, worker processes included."""
        return sum(sum(process.cpu_times()[:4]) for process in self._family())

    def rss(self):
        """Resident bytes, worker processes included."""
        return sum(process.memory_info().rss for process in self._family())

    def limit_files(self, size):
        """No file may grow beyond this many bytes, as on a full disk. None lifts the limit. Linux only."""
        endless = psutil.RLIM_INFINITY
        self._process.rlimit(psutil.RLIMIT_FSIZE, (endless if size is None else size, endless))

    def signal(self, number):
        with suppress(psutil.NoSuchProcess):
            self._process.send_signal(number)

    async def wait(self, patience=10):
        """Wait for the process to end, and return its exit code."""
        async with asyncio.timeout(patience):
            while self.alive:  # noqa: ASYNC110 - Popen offers nothing to await
                await asyncio.sleep(0.01)
        return self.returncode

    async def kill(self):
        """SIGKILL the bot and its workers."""
        for process in self._family() if self.alive else ():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        return await self.wait()

    async def stop(self, patience=5):
        """Ask the bot to stop, and kill it if it does not."""
        self.signal(signal.SIGTERM)
        try:
            return await self.wait(patience)
        except TimeoutError:
            return await self.kill()

    def _family(self):
        return [self._process, *self._process.children(recursive=True)]
