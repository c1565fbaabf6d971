"""A worker's own side: it reads pickled jobs from standard input, and writes what each returns or raises."""

import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable

from cogs.core.memory import return_freed_memory, trim_memory
from cogs.core.ui.i18n import ENGLISH, languages, use_language


def main() -> None:
    """Run jobs at low priority until the bot closes the pipe, as it also does by dying."""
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
