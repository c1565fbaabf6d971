"""Symbaroum's own commands."""

from tests.tools.bench.players import sturdy

FACES = "2"


def stats(random):
    return sturdy(random) | {"persuasive": random.randint(5, 15), "steadfast": random.random() < 0.3}


async def wear(stage, name, number):
    await stage.does(stage.gm, "symbaroum despair", amount=str(1 + number % 3), permanent=True, who=name)
    await stage.does(stage.gm, "symbaroum test", attribute="quick", character=name)
    if number < stage.in_scene:
        await stage.does(stage.gm, "dismay apply", level=1, creature=f"Blight beast {number}", who=name)
        await stage.does(stage.gm, "symbaroum check", character=name)
        await stage.does(stage.gm, "dismay lift")
        await stage.does(stage.gm, "turn")


async def alarm(stage):
    return await stage.does(stage.gm, "symbaroum call", degree="difficult", reason="The dead rise")


async def rolling(stage):
    await stage.does(stage.player, "symbaroum check", degree="hard")
    await stage.does(stage.other, "symbaroum check", degree="hard", secret=True, called="secret")
    await stage.does(stage.player, "symbaroum test", attribute="quick", modifier=-2)
    await stage.does(stage.player, "symbaroum edit", strong=13)


async def despairing(stage):
    await stage.does(stage.gm, "symbaroum despair", amount="2")
    await stage.does(stage.gm, "symbaroum call", degree="hard", secret=True, called="secret")


async def auras(stage):
    gm, creature = stage.gm, "Blight beast 0"
    card = await stage.does(gm, "dismay apply", level=2, creature=creature)
    await stage.does(stage.player, "dismay list")
    await stage.presses(gm, card, "rest")
    await stage.presses(gm, card, "turn")
    await stage.picks(
        gm, stage.newest_with("range"), "range", *(f"{name}: in range" for name in stage.names[1 : stage.in_scene])
    )
    await stage.does(gm, "dismay range", who=f"{stage.hero}, {stage.ally}", creature=creature)
    await stage.does(gm, "dismay lift", creature=creature)


async def hiding(stage):
    await stage.does(stage.gm, "dismay apply", level=3, creature="Lindworm", hidden=True, called="hidden")


async def forecasting(stage):
    await stage.does(stage.gm, "dismay forecast", level=2)


EVERYDAY = (rolling, despairing, auras, hiding)
OCCASIONAL = (forecasting,)
