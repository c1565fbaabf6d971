"""Short ways to play Zamani in a test, and to read what came of it."""

from rules.games.zamani.events import FearRolled
from rules.model.campaign import PARTY


async def strike(table, result, source="Ghoul", **options):
    """Give Amara a result from the book."""
    return await table.gm.does("zamani call", source=source, result=result, who="Amara", **options)


async def wait(table, rounds, faces=()):
    return await table.gm.does("time", amount=f"{rounds} rounds", faces=faces)


async def owed(table, name="Amara"):
    return [pending.check for pending in (await table.character(name)).owed]


async def effects(table, name="Amara"):
    """The level that each source has them at."""
    return {met.name: met.state for met in (await table.sheet(name)).encounters if met.in_force}


async def traits(table, name="Amara"):
    return [(trait.kind, trait.like) for trait in (await table.sheet(name)).traits]


async def present(table):
    return {source.name: source for source in (await table.campaign()).scenes[PARTY].sources}


async def rolled(table):
    """The one fear roll of the latest action."""
    (event,) = await table.events(FearRolled)
    return event


async def problem(user, command, **options):
    await user.is_refused(command, **options)
    return user.world.refusal.message
