"""Put interactions through a bot, a fixed number at a time, and measure what they cost it."""

import asyncio
import time
from dataclasses import dataclass, field
from statistics import median

from cogs.core.ui.card import REFUSED


class Refused(Exception):
    """The bot did not do what the benchmark meant to measure."""


def is_refusal(message):
    return message.ephemeral and any(embed.get("color") == REFUSED for embed in message.payload["embeds"])


def accepted(answer):
    if answer.message and is_refusal(answer.message):
        raise Refused(f"{answer.interaction.payload['data']}: {answer.text}")
    return answer


@dataclass
class Round:
    seconds: float = 0
    cpu: float = 0
    latencies: list = field(default_factory=list)

    async def run(self, meter, interactions, in_flight):
        """The interactions are built before the clock starts. A refusal is no work, and stops the benchmark."""
        interactions = list(interactions)
        cpu, start = await meter.cpu_at_rest(), time.perf_counter()
        await drive(interactions, in_flight, lambda answer: self.latencies.append(accepted(answer).latency))
        self.seconds += time.perf_counter() - start
        self.cpu += await meter.cpu_at_rest() - cpu


@dataclass
class Score:
    """Medians over the rounds."""

    loaded: list = field(default_factory=list)
    single: list = field(default_factory=list)

    @property
    def rates(self):
        return [len(each.latencies) / each.seconds for each in self.loaded]

    @property
    def rate(self):
        return median(self.rates)

    @property
    def cpu(self):
        return median(each.cpu / len(each.latencies) for each in self.loaded)

    @property
    def latency(self):
        return median(median(each.latencies) for each in self.single)


async def drive(awaitables, in_flight, record=accepted):
    """Await them all, with `in_flight` of them unfinished at a time."""
    waiting = iter(awaitables)

    async def lane():
        for awaitable in waiting:
            record(await awaitable)

    async with asyncio.TaskGroup() as lanes:
        for _ in range(in_flight):
            lanes.create_task(lane())


def turns(names, rounds):
    """Each once in a round, starting with another each time, so that a noisy machine slows them alike."""
    names = list(names)
    for number in range(rounds):
        first = number % len(names)
        yield from names[first:] + names[:first]


async def compare(contestants, sizes):
    """Score several sets of Players by turns, after a round to warm up."""
    scores = {name: Score() for name in contestants}
    for players in contestants.values():
        await players.checks(sizes.checks, sizes.in_flight)
    for name in turns(contestants, sizes.rounds):
        scores[name].loaded.append(await contestants[name].checks(sizes.checks, sizes.in_flight))
        scores[name].single.append(await contestants[name].checks(sizes.singles, 1))
    return scores
