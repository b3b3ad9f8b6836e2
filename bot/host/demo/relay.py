"""Serves SimCord's page on loopback, and fits its clicks in between the ticks of the clock."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files

import aiohttp
from aiohttp import web
from yarl import URL

from bot.config import ConfigError
from bot.host.demo.stage import Stage

HOST = "127.0.0.1"

_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}

# Host and Origin name the relay, which SimCord would refuse. The others describe one connection.
_NOT_FORWARDED = {"host", "origin", "connection", "content-length", "transfer-encoding"}


class _Relay:
    def __init__(self, stage: Stage, session: aiohttp.ClientSession) -> None:
        self._stage = stage
        self._session = session
        self._upstream = URL(stage.preview.url).origin()
        self._next_page: dict[str, str] = {}  # The room and the viewer that were last chosen.
        self._room_of_page: dict[str, str | None] = {}

    async def handle(self, request: web.Request) -> web.Response:
        if not _is_from_our_page(request):
            raise web.HTTPForbidden
        if request.path == "/demo/time":  # With no lock, so that it answers while the bot works.
            return web.json_response(self._stage.now().timestamp())
        if request.path == "/demo/rooms":
            if request.method == "POST":
                self._next_page = dict(request.query)
            return web.json_response([[key, r.name] for key, r in self._stage.rooms().items()])
        body = await request.read()
        try:
            if (request.method, request.path) == ("POST", "/api/pages"):
                return await self._open_page(request)
            if (request.method, request.path) == ("POST", "/api/action"):
                return await self._act(request, body)
            if request.path == "/api/state":
                # In mid-action the old picture is gone and the new one is not published yet.
                async with self._stage.lock:
                    return await self._forward(request, body)
            response = await self._forward(request, body)
        except aiohttp.ClientError:
            raise web.HTTPGone from None  # The session was ended from the page.
        if request.path in _ADDITIONS:
            addition = files("bot.host.demo").joinpath(_ADDITIONS[request.path]).read_text("utf-8")
            response.text = f"{response.text}\n{addition}"
        return response

    async def _open_page(self, request: web.Request) -> web.Response:
        room, viewer = self._next_page.get("room"), self._next_page.get("viewer")
        async with self._stage.lock:
            self._stage.turn_to(room)
            response = await self._forward(request, json.dumps({"viewer_id": viewer}).encode())
        if response.status == 200:
            self._room_of_page[json.loads(response.text or "{}")["context"]["id"]] = room
            self._stage.opened.set()
        return response

    async def _act(self, request: web.Request, body: bytes) -> web.Response:
        async with self._stage.lock:
            self._stage.turn_to(
                self._room_of_page.get(request.headers.get("X-Simcord-Context", ""))
            )
            response = await self._forward(request, body)
            if again := self._on_newest_revision(body, response):
                response = await self._forward(request, again)
            # Before the answer, so that the page reads the newest revision straight after it.
            await self._stage.show_changes()
            return response

    def _on_newest_revision(self, body: bytes, response: web.Response) -> bytes | None:
        """The action again, if it was refused only because something else on the page changed."""
        if response.content_type != "application/json":
            return None
        receipt = json.loads(response.text or "{}")
        if all(note["code"] != "stale-revision" for note in receipt.get("diagnostics", [])):
            return None
        action = json.loads(body)
        # Controls are named by position, and another may stand there now.
        if "control_key" in action and self._stage.just_changed(action.get("target_id")):
            return None
        return json.dumps(action | {"published_revision": receipt["revision"]}).encode()

    async def _forward(self, request: web.Request, body: bytes) -> web.Response:
        url = self._upstream.with_path(request.path).with_query(request.query)
        headers = {k: v for k, v in request.headers.items() if k.lower() not in _NOT_FORWARDED}
        async with self._session.request(request.method, url, headers=headers, data=body) as reply:
            headers = {k: v for k, v in reply.headers.items() if k.lower() not in _NOT_FORWARDED}
            return web.Response(status=reply.status, headers=headers, body=await reply.read())


def _is_from_our_page(request: web.Request) -> bool:
    """Other sites open in the same browser can send requests to loopback too."""
    own_origin = f"http://{request.host}"
    is_loopback = request.host.split(":")[0] in (HOST, "localhost")
    return is_loopback and request.headers.get("Origin", own_origin) in (own_origin, "null")


@asynccontextmanager
async def open_relay(stage: Stage, port: int) -> AsyncIterator[str]:
    """Serve the page on `port`, or with 0 on any free one, and yield its address."""
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()) as session:
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", _Relay(stage, session).handle)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, HOST, port).start()
            except OSError:
                raise ConfigError(
                    f"Port {port} is in use or not allowed. Choose another --port, or leave it out."
                ) from None
            # The fragment is SimCord's key to the session.
            yield str(URL(stage.preview.url).with_port(runner.addresses[0][1]))
        finally:
            await runner.cleanup()
