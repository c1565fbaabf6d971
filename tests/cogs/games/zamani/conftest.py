import pytest


@pytest.fixture
async def table(world):
    """A Zamani campaign with Amara and Jabari, each of Spirit 5 and Fitness 8."""
    await world.start("zamani", *({"name": name, "spirit": 5, "fitness": 8} for name in ("Amara", "Jabari")))
    return world


@pytest.fixture
def amara(table):
    return table.players[0]


@pytest.fixture
def jabari(table):
    return table.players[1]
