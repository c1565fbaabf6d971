"""Symbaroum players in many servers, who make the checks that most sections time."""

import itertools
from collections import Counter
from random import Random

from tests.tools.bench.baseline import DEGREES
from tests.tools.bench.load import Round, drive

PARTY = 5
SETUP_IN_FLIGHT = 32
OUTLASTED = 3
"""A sturdy character is not lost in this many checks, whatever the dice."""

_FIRST = ("Alda", "Bartolom", "Crona", "Dorin", "Elméa", "Fenya", "Grumpa", "Hasséd", "Iasogoi", "Jorlamar")
_SECOND = (
    "Argona",
    "Brigo",
    "Derego",
    "Erebus",
    "Flamebeard",
    "Garlaka",
    "Haloban",
    "Kohinoor",
    "Mekele",
    "Nightpitch",
)
_THIRD = ("the Elder", "of Thistle Hold")
NAMES = [f"{first} {second} {third}" for third, second, first in itertools.product(_THIRD, _SECOND, _FIRST)]


def sturdy(random):
    return {"resolute": random.randint(17, 25), "cunning": random.randint(1, 6), "quick": random.randint(5, 15)}


async def found(discord, server, characters, in_scene, *, ruleset="symbaroum", stats=sturdy):
    """A campaign made by commands. Member 0 is its GM, and each next member plays one character in the scene."""
    random = Random(server)
    await drive([discord.seat(server).slash("campaign create", name="Davokar", ruleset=ruleset)], 1)
    creations = (
        discord.seat(server, 1 + number % in_scene).slash(f"{ruleset} create", name=name, **stats(random))
        for number, name in enumerate(NAMES[:characters])
    )
    await drive(creations, 1)


async def found_parties(discord, servers, characters=PARTY, in_scene=PARTY):
    await drive((found(discord, server, characters, in_scene) for server in servers), SETUP_IN_FLIGHT, id)


class Players:
    """They take turns server by server. A baseline bot's characters are never lost, and so need no `healing`."""

    def __init__(self, discord, meter, servers, party=PARTY, *, healing=True):
        self.discord = discord
        self.meter = meter
        self.healing = healing
        self._random = Random(0)
        order = self._random.sample(servers, len(servers))
        self._turns = ((server, number) for number in itertools.cycle(range(party)) for server in order)
        self._count = party * len(servers)
        self._shaken = Counter()

    def check(self):
        server, number = next(self._turns)
        self._shaken[server, number] += 1
        return self.discord.seat(server, 1 + number).slash("symbaroum check", degree=self._random.choice(DEGREES))

    async def checks(self, count, in_flight):
        """Time a round. The clock stops while characters are healed, before any could be lost."""
        result = Round()
        while count:
            if not (room := self.room):
                await self.heal()
                continue
            lap = min(count, room)
            await result.run(self.meter, [self.check() for _ in range(lap)], in_flight)
            count -= lap
        return result

    @property
    def room(self):
        """How many more checks are safe."""
        return OUTLASTED * self._count - self._shaken.total()

    async def heal(self):
        shaken, self._shaken = self._shaken, Counter()
        edits = (
            self.discord.seat(server).slash("symbaroum edit", character=NAMES[number], temporary=0, permanent=0)
            for server, number in (shaken if self.healing else ())
        )
        await drive(edits, SETUP_IN_FLIGHT, id)  # an edit that changes nothing is refused, which does no harm
