import pytest


@pytest.fixture
async def saga(world):
    """A campaign with Ilsa and Maren. `saga.ilsa` and `saga.maren` are their players."""
    ilsa = {"name": "Ilsa", "resolve": 12, "courage": 3, "cor": 2, "int": 1}
    await world.start("worldsaga", ilsa, {"name": "Maren", "resolve": 14, "courage": 8})
    world.ilsa, world.maren, world.stranger = world.players[:3]
    return world
