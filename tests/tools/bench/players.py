"""Symbaroum players in many servers, who make the checks that are timed."""

import itertools
from collections import Counter
from random import Random

from tests.tools.bench.baselines.client import DEGREES
from tests.tools.bench.campaigns import NAMES, PARTY, create_campaign
from tests.tools.bench.load import run_all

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

    def check(self):
        """Return the next player's check, not yet sent."""
        server, number = next(self._turns)
        self._checks[server, number] += 1
        return self._discord.seat(server, 1 + number).slash("symbaroum check", degree=self._random.choice(DEGREES))

    @property
    def checks_left(self):
        """How many more checks are safe before `heal`."""
        return SAFE_CHECKS * PARTY * len(self._servers) - self._checks.total()

    async def heal(self):
        """Take away all Despair. An edit that changes nothing is refused, which does no harm."""
        checked, self._checks = self._checks, Counter()
        edits = (
            self._discord.seat(server).slash("symbaroum edit", character=NAMES[number], temporary=0, permanent=0)
            for server, number in checked
        )
        await run_all(edits, SETUP_IN_FLIGHT)
