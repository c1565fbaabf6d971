"""Zamani's own commands."""

from tests.tools.bench.players import PARTY

FACES = "20"
OCCASIONAL = ()
FEARS = ("spiders", "undead", "deep water", "serpents", "fire")


def stats(random):
    return {"spirit": random.randint(4, 9), "fitness": random.randint(5, 9)}


async def wear(stage, name, number):
    fear = FEARS[number % len(FEARS)]
    await stage.does(stage.gm, "zamani trait", trait="special", like=fear, modifier=1 + number % 2, character=name)
    if number < stage.in_scene:
        await stage.does(stage.gm, "zamani call", source=f"Shade {number}", like=fear, who=name, result="L")
        await stage.does(stage.gm, "zamani dismiss", source=f"Shade {number}")


async def alarm(stage):
    return await stage.does(stage.gm, "zamani call", source="Serpent king", like="serpents", strength=6)


async def facing(stage):
    player = stage.player
    card = await stage.does(player, "zamani check", source="Ghoul", like="undead", result="M", called="by the book")
    await stage.presses(player, card, "zamani-cornered")
    await stage.does(player, "zamani cornered")
    await stage.does(stage.gm, "zamani check", source="Shade 0", like="spiders", character=stage.ally)
    await stage.does(stage.gm, "zamani edit", character=stage.hero, forget="Ghoul")
    await stage.does(player, "zamani trait", trait="phobia", like="serpents")


async def dismissing(stage):
    await stage.presses(stage.gm, await alarm(stage), "rest")
    await stage.does(stage.gm, "zamani dismiss", source="Serpent king")


async def overwhelming(stage):
    card = await stage.does(stage.gm, "zamani call", source="The Drowned One", result="C!", called="by the book")
    if len(stage.names) > PARTY:  # only a crowded card has the button
        await stage.presses(stage.player, card, "details")


EVERYDAY = (facing, dismissing, overwhelming)
