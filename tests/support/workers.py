"""Worker processes that one test's bot leaves to the next, since a new one spends up to a second on imports."""

from concurrent.futures import ProcessPoolExecutor
from functools import cache
from unittest.mock import patch


class SharedPool(ProcessPoolExecutor):
    def shutdown(self, wait=True, *, cancel_futures=False):
        """Keep the processes. They end with this one."""


@cache
def shared_pool(processes, context, initializer):
    return SharedPool(processes, context, _at_usual_priority, (initializer,))


def _at_usual_priority(initializer):
    """Tests keep every core busy, so a process that gave way to them would hardly run."""
    with patch("os.nice", create=True):
        initializer()
