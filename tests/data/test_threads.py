"""Heavy work gives way to answers. The clock is scripted, so nothing here is timed."""

import pytest

from data import threads
from rules.priority import give_way


class Clock:
    """Time that passes only by sleeping. While `busy`, a new answer is always under way."""

    def __init__(self):
        self.now, self.busy = 1.0, False

    def perf_counter(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        if self.busy:
            threads.prioritize_answer()


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(threads, "time", clock := Clock())
    monkeypatch.setattr(threads, "_answering_until", 0)
    return clock


def long_loop():
    for _ in range(100):
        give_way()


async def test_a_job_does_not_wait_on_an_idle_bot(clock):
    await threads.to_thread(long_loop)
    assert clock.now == 1


async def test_a_job_waits_once_for_an_answer(clock):
    threads.prioritize_answer()
    await threads.to_thread(long_loop)
    assert clock.now == pytest.approx(1 + threads.ANSWER_SECONDS)


async def test_a_job_goes_on_though_the_bot_is_never_idle(clock):
    clock.busy = True
    await threads.to_thread(long_loop)
    assert threads.TURN_SECONDS <= clock.now - 1 < 2 * threads.TURN_SECONDS


async def test_the_event_loop_never_waits(clock):
    await threads.to_thread(long_loop)
    threads.prioritize_answer()
    long_loop()
    assert clock.now == 1
