"""Unbound's own commands."""

FACES = "12"
OCCASIONAL = ()
EMOTIONS = ("fear", "sadness", "anger", "disgust", "trust")
TRIGGER = "Deep water"


def stats(random):
    return {"fellowship": random.randint(12, 18), "spirit": random.randint(8, 16), "intellect": random.randint(8, 18)}


async def _propose(stage, name, kind, example):
    form = await stage.does(stage.gm, "unbound trauma propose", type=kind, example=example, character=name)
    return await stage.fills(stage.gm, form)


async def wear(stage, name, number):
    await stage.does(stage.gm, "unbound feel", emotion=EMOTIONS[number % len(EMOTIONS)], steps=1 + number % 2, who=name)
    owner = stage.discord.seat(stage.server, 1 + number % stage.in_scene)
    await stage.presses(owner, await _propose(stage, name, "trigger", TRIGGER), "unbound-accept")
    if number % 3 == 2:
        await stage.presses(owner, await _propose(stage, name, "chronic", "Always on watch"), "unbound-accept")


async def alarm(stage):
    return await stage.does(stage.gm, "unbound call", dc=14, emotion="fear", steps=2, against="fear", trauma=TRIGGER)


async def feeling(stage):
    player = stage.player
    await stage.does(player, "unbound check", dc=14, emotion="fear", against="fear", trauma=TRIGGER)
    await stage.does(player, "unbound urge", emotion="fear")
    await stage.does(stage.gm, "unbound edit", character=stage.ally, field="courage", value="5")
    await stage.does(stage.other, "unbound suppress", source="Dragon", dc=12)
    await stage.does(stage.gm, "unbound feel", emotion="anger", steps=2, attack=True, against="morale")


async def breaking(stage):
    gm = stage.gm
    card = await stage.does(gm, "unbound feel", emotion="fear", steps=30, attack=True, who=stage.hero, called="one")
    await stage.does(stage.player, "unbound check", rolled="1", called="a Mind Save")
    offer = await stage.presses(gm, card, "unbound-offer")
    await stage.picks(gm, offer, "unbound-point", offer.components[-1]["options"][0]["value"])
    proposal = await stage.fills(gm, await stage.presses(gm, offer, "unbound-form"), "Counts the exits")
    await stage.presses(stage.player, proposal, "unbound-decline")


async def scarring(stage):
    gm, player, name = stage.gm, stage.player, "Fresh grief"
    await stage.presses(player, await _propose(stage, stage.hero, "acute", name), "unbound-accept")
    await stage.does(player, "unbound trauma trigger", trauma=TRIGGER)
    await stage.does(player, "unbound trauma show", trauma=name)
    await stage.does(player, "unbound trauma treat", trauma=name, way="addressing")
    await stage.does(gm, "unbound trauma edit", trauma=name, field="notes", value="A friend died within sight.")
    for action in ("worsen", "ease", "remove"):
        await stage.does(gm, f"unbound trauma {action}", trauma=name)


async def unravelling(stage):
    gm, afflicted = stage.gm, {"track": "psychosis", "character": stage.hero}
    await stage.does(gm, "unbound insanity set", points=2, notes="The walls whisper.", **afflicted)
    await stage.does(gm, "unbound insanity check", rolled="1", **afflicted)
    await stage.presses(gm, stage.newest_with("gm"), "gm")
    await stage.does(gm, "unbound insanity end", **afflicted)
    await stage.does(gm, "unbound insanity treat", way="addressing", **afflicted)


EVERYDAY = (feeling, breaking, scarring, unravelling)
