"""Making campaigns by commands. In each server member 0 is the GM, and the next members play."""

import itertools
from random import Random

from msgspec import json

from bot.games import GAMES, games_of
from rules import limits
from tests.support.loopback import Upload
from tests.tools.bench.load import accepted, run_command

PARTY = 5
_FIRST = ("Alda", "Bartolom", "Crona", "Dorin", "Elméa", "Fenya", "Grumpa", "Hasséd", "Iasogoi", "Jorlamar")
_SECOND = ("Argona", "Brigo", "Derego", "Erebus", "Flint", "Garlaka", "Haloban", "Kohinoor", "Mekele", "Nightpitch")
_THIRD = ("the Elder", "of Thistle Hold")
NAMES = [f"{first} {second} {third}" for third, second, first in itertools.product(_THIRD, _SECOND, _FIRST)]
NOTE = "The water closed over the boat, and nobody came up again. " * 20
TRAUMAS = (
    ("trigger", "Deep water"),
    ("trigger", "Shut in"),
    ("chronic", "Always on watch"),
    ("chronic", "Banked fire"),
)

STATS = {
    "symbaroum": {"resolute": (17, 25), "cunning": (1, 6), "quick": (5, 15)},
    "worldsaga": {"resolve": (10, 14), "courage": (12, 20), "wil": (-2, 3)},
    "zamani": {"spirit": (4, 9), "fitness": (5, 9)},
    "unbound": {"fellowship": (12, 18), "spirit": (8, 16), "intellect": (8, 18)},
    "sanity": {"pow": (10, 18)},
    "mythos": {"pow": (50, 80), "int": (50, 80)},
    "panic": {"sanity": (20, 50), "fear": (20, 50), "body": (20, 50)},
    "stressdice": {},
}
"""The range of each stat of a new character."""


async def create_campaign(discord, server, game="symbaroum", characters=PARTY):
    """Create a campaign, and return its GM. Those for whom the scene has no room start on the bench."""
    random, gm = Random(server), discord.seat(server)
    await run_command(gm, "campaign create", name="Davokar", ruleset=game)
    for number, name in enumerate(NAMES[:characters]):
        stats = {stat: random.randint(*bounds) for stat, bounds in STATS[game].items()}
        await run_command(_player(discord, server, number), f"{game} create", name=name, **stats)
    return gm


async def create_large_campaign(discord, server, game, characters, threats):
    """Create what a big group has after years of play, but for the journal. In Unbound, each has four Traumas."""
    gm = await create_campaign(discord, server, game, characters)
    (sample, *_) = next(each for each in games_of(GAMES) if each.ruleset.key == game).help.sample_threats
    options = {name.replace("_", "-"): value for name, value in sample.items()}
    for number in range(threats):
        await run_command(gm, f"{game} prepare", **options | {"name": f"Horror {number}", "notes": NOTE[:150]})
    for number in range(characters) if game == "unbound" else ():
        for kind, example in TRAUMAS:
            await give_trauma(discord, server, number, kind, example)
    return gm


async def export(gm, **options):
    return (await run_command(gm, "campaign export", **options)).message.files[0]


async def give_trauma(discord, server, number, kind="chronic", example="Always on watch"):
    """Give a Trauma to the Unbound character with this number."""
    gm = discord.seat(server)
    form = await run_command(gm, "unbound trauma propose", type=kind, example=example, character=NAMES[number])
    accepted(await _player(discord, server, number).click(accepted(await gm.submit(form)), "Accept"))


async def largest_export(discord, server, characters):
    """Return an Unbound campaign with all the Chronic Traumas allowed, and notes that all but fill the largest file.

    Half of the bench is unseen, so that an action on everyone has a public and a private card.
    """
    gm = await create_campaign(discord, server, "unbound", characters)
    await give_trauma(discord, server, 0)
    campaign = json.decode((await export(gm)).data)
    sheets = [character["sheet"] for character in campaign["characters"]]
    for character in campaign["characters"][::2]:
        character["unseen"] = character["scene"] is None
    (trauma,) = sheets[0]["traumas"]

    def with_notes(length):
        for sheet in sheets:
            sheet["traumas"] = [trauma | {"name": f"Wreck {n}", "notes": NOTE[:length]} for n in range(limits.TRAITS)]
        return json.encode(campaign)

    room = (0.99 * limits.FILE_BYTES - len(with_notes(0))) / (len(sheets) * limits.TRAITS)
    return Upload("largest.json", with_notes(min(limits.NOTE, int(room))))


async def haunted_export(discord, server, characters):
    """Return a Zamani campaign whose sheets have all the traits allowed, each from a source that could be hidden."""
    campaign = json.decode((await export(await create_campaign(discord, server, "zamani", characters))).data)
    traits = [{"kind": "special", "like": f"Beast {n}", "source": f"Lair {n}"} for n in range(limits.TRAITS)]
    for character in campaign["characters"]:
        character["sheet"]["traits"] = traits
    return Upload("haunted.json", json.encode(campaign))


def _player(discord, server, character):
    return discord.seat(server, 1 + character % limits.CHARACTERS_IN_A_SCENE)
