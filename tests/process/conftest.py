import pytest

from tests.standin.host import Host
from tests.standin.server import StandIn


@pytest.fixture
async def standin():
    async with StandIn.serving() as standin:
        yield standin


@pytest.fixture
async def host(standin, tmp_path, compiled):
    host = Host(standin, tmp_path)
    yield host
    await host.kill()
