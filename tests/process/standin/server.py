"""A stand-in for Discord on loopback, with just enough REST and gateway for the real process."""

import asyncio
import time
from collections import defaultdict, deque
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from random import Random

from aiohttp import web

from tests.process.standin import bodies, payloads
from tests.process.standin.bodies import Refusal
from tests.process.standin.channels import Channels
from tests.process.standin.faults import VIA, Bucket, json_response
from tests.process.standin.gateway import Gateway
from tests.process.standin.interactions import Interactions
from tests.process.standin.messages import Messages
from tests.process.standin.routes import ROUTES

TOKEN = "a-token-that-only.the-stand-in.has-ever-known-about-0123"
REAL_LATENCY = 0.1, 0.3  # Seconds, there and back.
THREADS_A_WINDOW, THREAD_WINDOW_SECONDS = 50, 300  # For each server, as bots' authors report.


@dataclass
class Call:
    route: str  # The name of its function in routes.py.
    method: str
    address: str  # What follows the API's version.
    params: dict
    path: dict
    fields: dict
    uploads: dict
    transport: asyncio.Transport
    caller: str  # The first part of the address, which tells processes apart.
    at: float = field(default_factory=time.time)
    status: int | None = None

    @property
    def channel_id(self):
        return int(self.path.get("channel", 0))

    @property
    def user_id(self):
        return payloads.BOT_ID if self.path["user"] == "@me" else int(self.path["user"])

    @property
    def needs_bot_token(self):
        return "token" not in self.path


class StandIn:
    def __init__(self):
        self.url = None
        self.token = TOKEN
        self.shards = 1  # As many as it recommends.
        self.latency = 0, 0  # The least and most seconds, there and back.
        self.calls_under_way = 0
        self.commands = []
        self.calls = []
        self.mistakes = []  # Requests that no bot should make, however slow its machine.
        self.faults = defaultdict(deque)  # By route: what happens to its next calls.
        self.intercept = None  # What happens to every other call.
        self._rng, self._skipped = Random(0), 0
        self.channels = Channels()
        self.guilds = self.channels.guilds
        self.gateway = self.channels.gateway = Gateway(TOKEN, self.channels, self._one_way)
        self.messages = Messages(self.channels, self._clock)
        self.interactions = Interactions(self.channels, self.messages, self.gateway, self._clock)
        self._thread_buckets = defaultdict(
            partial(Bucket, "threads", THREADS_A_WINDOW, THREAD_WINDOW_SECONDS, self._clock)
        )

    def skip(self, seconds):
        """Age tokens, nonces and buckets. The bot's own clock does not move."""
        self._skipped += seconds

    def add_guild(self, channels=1, shard=(0, 1)):
        """Gives the ids of its channels. A bot hears of it when it next identifies."""
        while payloads.shard_of(guild_id := payloads.snowflake(), shard[1]) != shard[0]:
            pass
        self.guilds[guild_id] = [payloads.snowflake() for _ in range(channels)]
        return self.guilds[guild_id]

    def calls_to(self, route):
        return [call for call in self.calls if call.route == route]

    async def answer(self, handler, request):
        try:
            fields, uploads = await bodies.read(request)
        except ConnectionError:
            return web.Response(status=400)  # The bot died in mid-request.
        path, params = dict(request.match_info), dict(request.query)
        asked = request.method, request.path.partition("/v10")[2], params, path, fields, uploads
        call = Call(handler.__name__, *asked, request.transport, path["caller"])
        self.calls_under_way += 1
        await self._travel()  # A request that has left arrives, even if the bot has died since.
        self.calls_under_way -= 1
        self.calls.append(call)
        carry_out, planned = partial(self._carry_out, handler, call), self.faults[call.route]
        if call.needs_bot_token and request.headers.get("Authorization") != f"Bot {self.token}":
            response = json_response({"message": "401: Unauthorized", "code": 0}, 401)
        elif fault := planned.popleft() if planned else self.intercept:
            response = fault(call, carry_out)
        else:
            response = carry_out()
        call.status = response.status
        await self._travel()
        return response

    async def unknown(self, request):
        self.mistakes.append(f"No such route: {request.method} {request.path}")
        return json_response({"message": "404: Not Found", "code": 0}, 404)

    def _clock(self):
        return time.monotonic() + self._skipped

    def _one_way(self):
        return self._rng.uniform(*self.latency) / 2

    async def _travel(self):
        if seconds := self._one_way():
            await asyncio.sleep(seconds)

    def _carry_out(self, handler, call):
        try:
            guild_id = call.channel_id and self.channels.guild_of(call.channel_id)
            if not self.channels.admits_bot(call.channel_id):
                raise Refusal(403, 50001, "Missing Access")
        except Refusal as refusal:
            return _refused(refusal)
        if call.route.startswith("open_thread"):
            return self._thread_buckets[guild_id](call, partial(self._handle, handler, call))
        return self._handle(handler, call)

    def _handle(self, handler, call):
        try:
            result = handler(self, call)
        except Refusal as refusal:
            if refusal.code in (bodies.INVALID_BODY, 50006):
                self.mistakes.append(f"{call.route}: {refusal.message}")
            return _refused(refusal)
        except Exception as error:
            self.mistakes.append(f"{call.route}: {error!r}")
            raise
        return web.Response(status=204, headers=VIA) if result is None else json_response(result)


def _refused(refusal):
    return json_response({"message": refusal.message, "code": refusal.code}, refusal.status)


@asynccontextmanager
async def open_stand_in():
    """Fails if the bot made a request that Discord would call invalid."""
    discord, app = StandIn(), web.Application(client_max_size=100 * 2**20)
    app.router.add_get("/gateway", discord.gateway.serve)
    for (method, path), handler in ROUTES.items():
        app.router.add_route(method, "/{caller}/v10" + path, partial(discord.answer, handler))
    app.router.add_route("*", "/{path:.*}", discord.unknown)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        address = f"127.0.0.1:{runner.addresses[0][1]}"
        discord.url, discord.gateway.url = f"http://{address}", f"ws://{address}/gateway"
        yield discord
    finally:
        await asyncio.sleep(2 * discord.latency[1])  # aiohttp complains of calls that it cuts off.
        await runner.cleanup()
    assert not discord.mistakes, discord.mistakes
