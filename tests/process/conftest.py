import sys

import pytest
from simcord import HttpLogEntry

from tests import discord_spec
from tests.process.host import open_host
from tests.process.room import Room


@pytest.fixture
async def host(tmp_path):
    if sys.platform == "win32":
        pytest.skip("Windows cannot send these signals")
    async with open_host(tmp_path) as host:
        yield host
        print(*(process.output for process in host.processes))  # Shown if the test failed.
    calls = host.discord.calls
    requests = (HttpLogEntry(c.method, c.address, c.params, c.fields or None, None) for c in calls)
    assert not discord_spec.misfits(requests)


@pytest.fixture
def discord(host):
    return host.discord


@pytest.fixture
def rooms(discord):
    return [Room(discord, channel_id) for channel_id in discord.add_guild(channels=3)]


@pytest.fixture
def room(rooms):
    return rooms[0]
