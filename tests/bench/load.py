"""Put interactions through a bot, a fixed number at a time, and measure what they cost it."""

import asyncio
import statistics
import time
from dataclasses import dataclass, field


@dataclass
class Round:
    """Only public answers count as work. Private ones are refusals, but their time is still charged."""

    seconds: float = 0
    cpu: float = 0
    latencies: list = field(default_factory=list)
    refusals: list = field(default_factory=list)
    deferrals: int = 0

    def record(self, answer):
        self.deferrals += answer.interaction.deferred
        if answer.message and answer.ephemeral:
            self.refusals.append(answer.text)
        else:
            self.latencies.append(answer.latency)

    @property
    def rate(self):
        return len(self.latencies) / self.seconds

    @property
    def cpu_each(self):
        return self.cpu / len(self.latencies)

    @property
    def latency(self):
        return statistics.median(self.latencies)


async def drive(interactions, in_flight, record=lambda answer: None):
    """Await every interaction, with `in_flight` of them unanswered at a time."""
    waiting = iter(interactions)

    async def lane():
        for interaction in waiting:
            record(await interaction)

    async with asyncio.TaskGroup() as lanes:
        for _ in range(in_flight):
            lanes.create_task(lane())


async def measure(bot, interactions, in_flight):
    """Time a round. Its interactions are built before the clock starts."""
    interactions = list(interactions)
    result = Round()
    cpu, start = bot.cpu(), time.perf_counter()
    await drive(interactions, in_flight, result.record)
    result.seconds = time.perf_counter() - start
    result.cpu = bot.cpu() - cpu
    if not result.latencies:
        raise RuntimeError(f"Every answer was a refusal, such as: {result.refusals[0]}")
    return result
