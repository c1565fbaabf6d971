"""Deadlines and absence in a game that is defined by a file."""

from tests.cogs.core.play_by_post.helpers import HOUR, owing, setting, wait


async def test_a_deadline_rolls_spares_and_skips(world):
    party = ({"name": "Hardy", "pow": 15}, {"name": "Frail", "pow": 1}, {"name": "Gone", "pow": 15})
    await world.start("sanity", *party)
    await setting(world, "deadline", "1h")
    await world.players[2].does("away")
    await world.gm.does("sanity call", loss="1/1d6")
    assert await owing(world) == ["Hardy", "Frail"]
    world.roll_freely()
    await wait(world, HOUR)
    assert await owing(world) == ["Frail"]
