from rules.model.events import DeadlinePassed

HOUR = 3600


async def wait(world, seconds):
    """Move the clock, and return the public messages that the bot posted meanwhile."""
    before = {message.id for message in world.public_messages()}
    await world.env.advance_time(seconds)
    await world.env.advance_time(1)
    return [message for message in world.public_messages() if message.id not in before]


def pinged(*messages):
    return [int(mention.strip("<@>")) for message in messages for mention in (message.content or "").split()]


async def owing(world):
    return [character.name for character in (await world.campaign()).characters.values() if character.owed]


async def setting(world, name, value):
    return await world.gm.does("campaign settings", setting=name, value=value)


async def deadlines_passed(world):
    campaign = await world.campaign()
    entries = [await world.store.journal.entry(campaign, number + 1) for number in range(campaign.entries)]
    return sum(isinstance(fact.event, DeadlinePassed) for entry in entries for fact in entry.facts)


async def bring_to_the_brink(world, name="Karla"):
    """Leave a Symbaroum character one point of Despair from being lost."""
    maximum = (await world.sheet(name)).stats.maximum
    await world.gm.does("symbaroum edit", character=name, temporary=maximum - 1)
