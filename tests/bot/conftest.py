import pytest

from tests.support.loopback.host import hosting


@pytest.fixture
async def host(tmp_path):
    async with hosting(tmp_path, guilds=4) as host:
        yield host
