"""One worker process, and both ends of the pipes to it: pickled jobs go in, and what they return or raise comes out.

The pickles are streamed. A ProcessPoolExecutor would copy each one whole, while holding the GIL.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cogs.core.memory import return_freed_memory, trim_memory
from cogs.core.ui.i18n import ENGLISH, current_language, languages, use_language


class WorkerDied(Exception):
    """A process ended before it had answered."""


class WorkerProcess:
    """The bot's end."""

    def __init__(self) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # the bot's log is filtered, and a warning here could quote any name
        )

    def run(self, job: Callable[[], Any]) -> tuple[Any, Exception | None, int]:
        """Return what a job returns, what it raises, and the bytes that went both ways. It blocks."""
        pipes = _Pipes(self._child.stdin, self._child.stdout)
        try:
            pickle.dump((current_language().code, job), pipes)
            result, error = pickle.load(pipes)
        except (OSError, EOFError, pickle.UnpicklingError) as failure:
            raise WorkerDied from failure
        return result, error, pipes.size

    def end(self) -> None:
        """Kill the process, and leave it to a thread to wait for that."""
        self._child.kill()
        threading.Thread(target=self._close).start()

    def _close(self) -> None:
        with suppress(OSError), self._child:
            pass


class _Pipes:
    """A process's input and output as one file for pickle. It counts the bytes, and gives way at each frame."""

    def __init__(self, stdin: Any, stdout: Any) -> None:
        self._stdin, self._stdout = stdin, stdout
        self.readline = stdout.readline
        self.size = 0

    def write(self, frame: bytes) -> None:
        self._count(len(frame))
        self._stdin.write(frame)
        self._stdin.flush()

    def read(self, size: int) -> bytes:
        self._count(size)
        return bytes(self._stdout.read(size))

    def readinto(self, buffer: Any) -> int:
        self._count(len(buffer))
        return int(self._stdout.readinto(buffer))

    def _count(self, size: int) -> None:
        self.size += size


def main() -> None:
    """The worker's end: run jobs at low priority until the bot closes the pipe, as it also does by dying."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return_freed_memory()
    if hasattr(os, "nice"):
        os.nice(10)
    with os.fdopen(sys.stdin.fileno(), "rb") as jobs, os.fdopen(sys.stdout.fileno(), "wb") as answers:
        sys.stdout = sys.stderr
        while jobs.peek():
            pickle.dump(_run(*pickle.load(jobs)), answers)
            answers.flush()
            gc.collect()
            gc.freeze()  # or each collection would go through all of matplotlib again
            trim_memory()


def _run(language: str, job: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        with use_language(ENGLISH if language == ENGLISH.code else languages().get(language, ENGLISH)):
            return job(), None
    except Exception as error:
        return None, error


if __name__ == "__main__":
    main()
