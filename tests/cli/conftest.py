import pytest

from tests.support.loopback import Loopback


@pytest.fixture
async def loopback(tmp_path):
    loopback = Loopback(tmp_path)
    async with loopback.fake.serving():
        yield loopback
