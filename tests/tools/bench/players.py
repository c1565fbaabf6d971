"""Symbaroum players in many servers, who make the checks that are timed."""

import itertools
from collections import Counter
from random import Random

from tests.tools.bench.baseline import DEGREES
from tests.tools.bench.campaigns import NAMES, PARTY, create_campaign
from tests.tools.bench.load import PATIENCE, run_all

SETUP_IN_FLIGHT = 32
SAFE_CHECKS = 3
"""A character is not lost in this many checks, whatever the dice."""


class Players:
    """A party of five in each server. The servers take turns."""

    def __init__(self, discord, servers):
        self._discord = discord
        self._servers = servers
        self._random = Random(0)
        order = self._random.sample(servers, len(servers))
        self._turns = itertools.cycle([(server, number) for number in range(PARTY) for server in order])
        self._checks = Counter()

    async def create_campaigns(self):
        await run_all((create_campaign(self._discord, server) for server in self._servers), SETUP_IN_FLIGHT)

    async def open_sheets(self):
        seats = [self._discord.seat(server, 1 + number) for server in self._servers for number in range(PARTY)]
        await run_all((seat.slash("sheet") for seat in seats), SETUP_IN_FLIGHT)

    def check(self):
        """Return the next player's check, not yet sent."""
        return self._check(*next(self._turns))

    async def check_and_heal(self):
        """Return the answer to the next player's check. The GM heals them after every third, so this can go on."""
        server, number = next(self._turns)
        answer = await self._check(server, number).answer(PATIENCE)
        if (self._checks[server, number] + server) % SAFE_CHECKS == 0:
            await self._heal(server, number)
        return answer

    @property
    def checks_left(self):
        """How many more checks are safe before `heal`."""
        return SAFE_CHECKS * PARTY * len(self._servers) - self._checks.total()

    async def heal(self):
        checked, self._checks = self._checks, Counter()
        await run_all(itertools.starmap(self._heal, checked), SETUP_IN_FLIGHT)

    def _check(self, server, number):
        self._checks[server, number] += 1
        return self._discord.seat(server, 1 + number).slash("symbaroum check", degree=self._random.choice(DEGREES))

    def _heal(self, server, number):
        """Take away all Despair. An edit that changes nothing is refused, which does no harm."""
        return self._discord.seat(server).slash("symbaroum edit", character=NAMES[number], temporary=0, permanent=0)
