"""A prepared threat enters play alike in every game, whichever command names it."""

import pytest

from rules.games.zamani.sheet import Fear
from tests.support.downloads import exported
from tests.support.screens import pick
from tests.support.secrets import all_they_can_see

NAME = "Drowned Priest"
STATS = {
    "symbaroum": {"resolute": 15, "cunning": 5},
    "worldsaga": {"resolve": 12, "courage": 9},
    "zamani": {"spirit": 5, "fitness": 8},
    "unbound": {"fellowship": 12, "spirit": 12},
    "sanity": {"pow": 12},
}
PRIEST = {"strength": 12, "like": "undead"}
DREAD = {"dc": 15, "emotion": "fear", "steps": 3}
WAYS_IN = [
    ("symbaroum", {"degree": "hard"}, "frighten", {"threat": NAME}),
    ("symbaroum", {"level": 1}, "frighten", {"threat": NAME}),
    ("symbaroum", {"level": 1}, "dismay apply", {"level": 1, "creature": NAME}),
    ("worldsaga", {"damage": "2"}, "frighten", {"threat": NAME}),
    ("zamani", PRIEST, "frighten", {"threat": NAME}),
    ("zamani", PRIEST, "zamani call", {"source": NAME}),
    ("zamani", PRIEST, "zamani call", {"source": NAME, "result": "L"}),
    ("zamani", PRIEST, "zamani check", {"source": NAME.lower(), "character": "Ana"}),
    ("unbound", DREAD, "frighten", {"threat": NAME}),
    ("unbound", DREAD, "unbound call", {"source": NAME, "dc": 15}),
    ("unbound", DREAD, "unbound check", {"source": NAME, "dc": 15, "character": "Ana"}),
    ("sanity", {"loss": "1/1d6"}, "frighten", {"threat": NAME}),
]


async def start(world, game, **threat):
    world.roll_freely()
    await world.start(game, {"name": "Ana", **STATS[game]})
    await world.gm.does(f"{game} prepare", name=NAME, read_aloud="Water drips.", **threat)
    return world.players[0]


@pytest.mark.parametrize(("game", "threat", "command", "options"), WAYS_IN)
async def test_a_hidden_threat_stays_hidden_until_it_is_revealed(world, game, threat, command, options):
    player = await start(world, game, hidden=True, **threat)
    answer = await world.gm.does(command, **options)
    assert answer.result.ephemeral
    assert "Water drips." in answer.card.text
    seen = await all_they_can_see(world, player) + str(await exported(player, "privacy export"))
    assert "priest" not in seen.lower()
    assert NAME in (await world.gm.does("log")).text
    await world.gm.does("reveal", threat="drown")
    await world.env.advance_time(5)
    assert NAME in answer.card.text


@pytest.mark.parametrize(("game", "threat", "command", "options"), WAYS_IN)
async def test_an_open_threats_card_names_it_once(world, game, threat, command, options):
    await start(world, game, **threat)
    card = (await world.gm.does(command, **options)).card
    assert ("Water drips." in card.text, f"*{NAME}*" in card.text and card.text.count(NAME) > 1) == (True, False)
    assert NAME in card.text


async def test_a_result_from_the_gms_screen_brings_the_prepared_threat(world):
    player = await start(world, "zamani", hidden=True, **PRIEST)
    form = await pick(world.gm, await world.gm.does("gm"), "Apply a result from the book")
    source, result, *_others = form.fields
    await world.gm.fills(form, {source: NAME, result: "L"})
    (priest,) = (await world.campaign()).scenes[1].sources
    assert priest.detail == Fear("creature", 12, "undead")
    assert "priest" not in (await all_they_can_see(world, player)).lower()


async def test_what_a_gm_leaves_out_is_as_it_was_prepared(world):
    await start(world, "zamani", **PRIEST)
    question = await world.gm.does("zamani call", source="priest", kind="object")
    await world.gm.clicks(question, NAME)
    (source,) = (await world.campaign()).scenes[1].sources
    assert (source.name, source.detail) == (NAME, Fear("object", 12, "undead"))


async def test_an_unbound_call_takes_the_stakes_of_its_prepared_source(world):
    await start(world, "unbound", **DREAD)
    await world.gm.does("unbound call", source=NAME, dc=18)
    (owed,) = (await world.character("Ana")).owed
    assert (owed.check.dc, owed.check.emotion, owed.check.steps) == (18, "fear", 3)


async def test_a_player_who_guesses_a_prepared_name_learns_nothing(world):
    player = await start(world, "zamani", hidden=True, **PRIEST)
    guess = await player.does("zamani check", source=NAME)
    await world.gm.does("frighten", threat=NAME)
    await world.env.advance_time(5)
    assert NAME in guess.card.text
    assert "strength 5" in guess.card.text


async def test_a_threat_on_an_unseen_character_posts_nothing(world):
    await start(world, "symbaroum", degree="hard")
    await world.gm.does("symbaroum create", name="Spy", resolute=10, cunning=10)
    assert not (await world.gm.does("frighten", threat=NAME, who="Spy")).public


async def test_what_a_secret_call_says_of_a_known_source_stays_secret(world):
    player = await start(world, "zamani", **PRIEST)
    await world.gm.does("zamani call", source="The Baron")
    await world.gm.does("zamani call", source="The Baron", strength=12, like="vampire", secret=True)
    seen = await all_they_can_see(world, player)
    assert ("vampire" in seen, "strength 12" in seen, "The Baron" in seen) == (False, False, True)
    assert "vampire" not in str(await exported(player, "privacy export"))
