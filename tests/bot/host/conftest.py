import pytest
from discord.http import Route

from tests.bot.host.portal import Portal
from tests.process.host import open_host


@pytest.fixture
def portal(monkeypatch):
    return Portal().install(monkeypatch)


@pytest.fixture
async def host(portal, tmp_path, monkeypatch):
    async with open_host(tmp_path) as host:
        monkeypatch.setattr(Route, "BASE", f"{host.discord.url}/api/v10")
        yield host
