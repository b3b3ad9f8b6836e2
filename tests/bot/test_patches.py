"""discord.py's real HTTP client, against a loopback server with a bucket of 50 in 5 minutes."""

import asyncio
import gc

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import Route

from bot import patches

BUCKET = 50


@pytest.fixture
async def client(monkeypatch):
    made = []

    def answer(body, status=200, **headers):
        headers |= {"Content-Type": "application/json", "Via": "1.1 google"}
        return web.Response(body=discord.utils._to_json(body), status=status, headers=headers)

    async def who_am_i(_request):
        return answer({})

    async def open_thread(_request):
        if len(made) == BUCKET:
            return answer({"retry_after": 300}, 429)
        made.append(1)
        limits = {"Limit": BUCKET, "Remaining": BUCKET - len(made), "Reset-After": 300}
        return answer({}, **{f"X-RateLimit-{name}": str(value) for name, value in limits.items()})

    app = web.Application()
    app.add_routes([web.get("/users/@me", who_am_i), web.post("/channels/1/threads", open_thread)])
    async with TestServer(app) as server:
        monkeypatch.setattr(Route, "BASE", str(server.make_url("")).rstrip("/"))
        async with discord.Client(intents=discord.Intents.none(), max_ratelimit_timeout=30) as bot:
            await bot.http.static_login("token")
            yield bot


def open_thread(client):
    return client.http.start_thread_without_message(1, name="a", auto_archive_duration=60, type=11)


async def test_discord_py_still_needs_the_patch(client):
    await open_thread(client)

    with pytest.raises(discord.RateLimited):
        await open_thread(client)


async def test_a_long_bucket_is_used_up_and_then_refuses_without_waiting(client, caplog):
    patches.use_up_long_buckets(client)

    await asyncio.gather(*(open_thread(client) for _ in range(10)))
    for _ in range(BUCKET - 10):
        await open_thread(client)

    with pytest.raises(discord.RateLimited) as refused:
        await open_thread(client)
    gc.collect()
    assert refused.value.retry_after == pytest.approx(300, abs=10)
    assert "never retrieved" not in caplog.text
