"""Steps that several of World Saga's tests take."""

MORE = "Valiant or Calm…"


async def edit(saga, name, **values):
    return await saga.gm.does("worldsaga edit", character=name, **values)


async def frighten(saga, name="Ilsa"):
    """Drain all Courage, so that Confront Fear is owed."""
    return await saga.gm.does("worldsaga damage", amount="30", who=name)


async def confront(saga, *faces):
    """Frighten Ilsa, and roll her Confront Fear."""
    call = await frighten(saga)
    await saga.ilsa.clicks(call, "Roll", faces=faces)
    return call.card


async def suppressed(saga, name, trauma):
    await edit(saga, name, add_trauma=trauma)
    await saga.gm.does("worldsaga treat", character=name, trauma=trauma)


async def owed(saga, name):
    return [pending.check for pending in (await saga.character(name)).owed]


async def refusal(user, command, **options):
    """The problem that a /worldsaga command is refused with, having changed nothing."""
    await user.is_refused(f"worldsaga {command}", **options)
    return user.world.refusal.message


def buttons(card):
    """The labels of the game's own buttons on a card, by kind: "lower", "reroll" or "calm"."""
    ids = {control.custom_id.split(":")[0]: label for label, control in card.controls.items()}
    return {name.removeprefix("saga-"): label for name, label in ids.items() if name.startswith("saga-")}


async def press(user, card, kind, *faces):
    if MORE in card.controls:
        card = (await user.clicks(card, MORE)).card
    return await user.clicks(card, buttons(card)[kind], faces=faces)
