"""A place for long loops to wait, so that heavy work on a thread does not slow other servers' answers."""

from collections.abc import Callable
from contextvars import ContextVar

wait_for_others: ContextVar[Callable[[], None] | None] = ContextVar("wait_for_others", default=None)
"""Set by whoever starts the thread."""


def give_way() -> None:
    """Call this at each turn of a loop over characters or outcomes. Outside a heavy job, it does nothing."""
    if wait := wait_for_others.get():
        wait()
