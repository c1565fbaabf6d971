import pytest

from tests.cogs.games.unbound.helpers import MAREN, TOBIAH


@pytest.fixture
async def table(world):
    await world.start("unbound", MAREN, TOBIAH)
    return world


@pytest.fixture
def maren(table):
    """Maren's player."""
    return table.players[0]
