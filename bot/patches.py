"""What the bot changes inside discord.py, which has no setting for these."""

from typing import Any

import aiohttp
import discord
from yarl import URL

SECONDS_FOR_A_CALL = 20.0


def pin_gateway(client: discord.Client, gateway: URL) -> None:
    """Send every connection to `gateway`, though Discord names its own to start and to resume."""
    connect = client.http.ws_connect

    async def connect_there(url: str, *, compress: int = 0) -> aiohttp.ClientWebSocketResponse:
        return await connect(str(gateway.update_query(URL(url).query)), compress=compress)

    client.http.ws_connect = connect_there  # type: ignore[method-assign]


def limit_call_time(client: discord.Client) -> None:
    """After login. A call that gets no answer would otherwise hold its channel for 5 minutes."""
    if session := vars(client.http).get("_HTTPClient__session"):  # A simulator has none.
        session._timeout = aiohttp.ClientTimeout(total=SECONDS_FOR_A_CALL)


def forget_servers_left_unheard(client: discord.Client) -> None:
    """A sharded client keeps, for ever, a server that removed it between two sessions."""
    state = client._connection
    parse = state.parsers["READY"]

    def parse_ready(data: Any) -> None:
        listed = {int(guild["id"]) for guild in data["guilds"]}
        for guild in list(client.guilds):
            if guild.shard_id == data["shard"][0] and guild.id not in listed:
                state._remove_guild(guild)
        parse(data)

    state.parsers["READY"] = parse_ready
