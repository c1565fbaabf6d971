"""Heavy work on threads, at a lower priority than answers.

Python's threads share the GIL evenly, so a busy one makes every answer three times as slow. These sleep instead,
at their next `give_way`, for the moment that an answer takes.
"""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")

ANSWER_SECONDS = 0.002
SLICE_SECONDS = 0.0005
"""How long a job runs before it checks again for an answer under way."""
TURN_SECONDS = 0.01
"""On a bot that is never idle, a job waits this long and then runs this long."""

_answering_until = 0.0


def prioritize_answer() -> None:
    """Hold heavy work back for a moment, because an interaction has arrived or is about to be answered."""
    global _answering_until
    _answering_until = time.perf_counter() + ANSWER_SECONDS


def seconds_to_wait() -> float:
    """Return for how much longer heavy work should hold back."""
    return max(0, _answering_until - time.perf_counter())


async def to_thread(work: Callable[[*Arguments], R], *arguments: *Arguments) -> R:
    """Like `asyncio.to_thread`, for work that keeps Python busy."""
    return await asyncio.to_thread(work, *arguments)
