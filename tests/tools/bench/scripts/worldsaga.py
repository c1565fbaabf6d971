"""World Saga's own commands."""

FACES = "5"
TRAUMA = "Shaken"
OCCASIONAL = ()


def stats(random):
    return {"resolve": random.randint(10, 14), "courage": random.randint(12, 20), "wil": random.randint(-2, 3)}


async def wear(stage, name, number):
    await stage.does(stage.gm, "worldsaga damage", amount="1d3", who=name, reason="A voice in the well")
    await stage.does(stage.gm, "worldsaga test", character=name)
    if number % 3 == 2:
        await stage.does(stage.gm, "worldsaga edit", character=name, fear=1, add_trauma=TRAUMA)


async def alarm(stage):
    return await stage.does(stage.gm, "worldsaga call", banes=1, reason="The dead rise")


async def daring(stage):
    player = stage.player
    for control in ("saga-lower", "saga-reroll"):
        await stage.presses(player, await stage.does(player, "worldsaga test", target=12, rolled="13"), control)
    await stage.does(stage.other, "worldsaga test", target=12, rolled="13")
    await stage.does(stage.other, "worldsaga valiant", action="lower")
    await stage.does(stage.other, "worldsaga spend", amount=1)
    await stage.does(player, "worldsaga edit", cha=4)


async def breaking(stage):
    card = await stage.does(stage.gm, "worldsaga damage", amount="30")
    await stage.does(stage.player, "odds", called="an owed test")
    await stage.does(stage.player, "worldsaga check", rolled="19 1")
    await stage.presses(stage.gm, card, "saga-calm")
    await stage.presses(stage.gm, card, "rest")
    await stage.does(stage.gm, "turn", called="amid fear")
    await stage.does(stage.gm, "rest", called="amid fear")


async def mending(stage):
    await stage.does(stage.gm, "worldsaga recover", action="assess-conviction")
    await stage.does(stage.gm, "worldsaga treat", trauma=TRAUMA, character=stage.names[2])


EVERYDAY = (daring, breaking, mending)
