"""Characters for Unbound's tests, and short ways to afflict them."""

MAREN = {"name": "Maren", "fellowship": 14, "spirit": 12}
"""Composure +3, Emotional Health 15."""
TOBIAH = {"name": "Tobiah", "fellowship": 8, "spirit": 10}
"""Composure −1, Emotional Health 8."""


async def problem(user, command, /, **options):
    """Return why a command is refused, having checked that it changed nothing."""
    await user.is_refused(command, **options)
    return user.world.refusal.message


async def submit(user, opened, **fields):
    """Submit the form that an answer opened, with a text for each field's key."""
    labels = {field["custom_id"].partition("#")[0]: label for label, field in opened.fields.items()}
    return await user.fills(opened, {labels[key]: text for key, text in fields.items()})


def prefilled(opened):
    return [label["component"].get("value") for label in opened.result.modal["components"]]


async def propose(world, kind, **fields):
    return await submit(world.gm, await world.gm.does("unbound trauma propose", type=kind, character="Maren"), **fields)


async def give(world, kind, **fields):
    card = await propose(world, kind, **fields)
    await world.players[0].clicks(card, "Accept")
    return card


async def afflict(world, track, points, **options):
    return await world.gm.does("unbound insanity set", track=track, points=points, character="Maren", **options)


async def owed(world, name="Maren"):
    return [pending.check for pending in (await world.character(name)).owed]
