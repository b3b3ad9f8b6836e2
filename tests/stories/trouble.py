"""Making Discord misbehave, and playing either game through it."""

import asyncio
import re
from contextlib import ExitStack, asynccontextmanager, contextmanager
from fnmatch import fnmatch
from functools import partial
from unittest.mock import patch

import discord
import pytest
from simcord._settlement import _is_parked
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter, _path_of

from tests.stories.tile_seat import live_match, menus, open_panel, open_table

EDIT = "PATCH", "/channels/*/messages/*"
SEND = "POST", "/channels/*/messages"
ANSWER = "POST", "/interactions/*/callback"
EDIT_ANSWER = "PATCH", "/webhooks/*"
ADD_REACTION = "PUT", "/channels/*/reactions/*"
REMOVE_REACTION = "DELETE", "/channels/*/reactions/*"
OPEN_THREAD = "POST", "/channels/*/threads"

every_way = pytest.mark.parametrize("by", ["press", "react", "tiles"])
both_games = pytest.mark.parametrize("by", ["press", "tiles"])
# A move made in these ways reaches the board by the channel, not by a click's answer.
by_channel = pytest.mark.parametrize("by", ["react", "tiles"])


class Game:
    """ann against bob, who move by button ("press"), by reaction ("react") or at "tiles"."""

    def __init__(self, club, by, channel=None):
        self.club, self.by, self.channel = club, by, channel or club.channel

    @classmethod
    async def start(cls, club, by, channel=None, moves=0, **options):
        game = cls(club, by, channel)
        if by == "tiles":
            await open_table(club, club.ann, club.bob, channel=channel, **options)
            game._tiles = game.match.game.state.view(None).tiles_left
        else:
            await club.start(channel=channel, **options)
        for _ in range(moves):
            await game.move()
        return game

    @property
    def match(self):
        """None once the channel is free."""
        live = live_match(self.club, self.channel)
        return live and live.match

    @property
    def made(self):
        return self.match.game.turns

    @property
    def board(self):
        return self.club.board(self.channel)

    @property
    def boards(self):
        return [m for m in self.channel.history() if "-# Game #" in m.content]

    @property
    def shown(self):
        """How many moves the board in the channel shows."""
        if self.by == "tiles":
            return self._tiles - int(re.search(r"(\d+) tiles left", self.board.content)[1])
        moves = re.search(r"Moves: (\d+)", self.board.content)
        return len(moves[1]) if moves else 0

    async def prepare(self):
        """Everything but the last tap of the next move. Gives that tap."""
        club = self.club
        mover = club.ann if self.match.mover.id == club.ann.id else club.bob
        if self.by != "tiles":
            return partial(getattr(club, self.by), mover, self.made % 7 + 1, self.channel)
        panel = await open_panel(club, mover, self.channel)
        cells = next(iter(menus(panel.message).values()))
        await mover.select(panel.message, [cells.options[0].value], custom_id=cells.custom_id)
        return partial(panel.press, "Confirm")

    async def move(self):
        return await (await self.prepare())()


def fail(club, call, status, code=0, times=1):
    club.env.inject_error(*call, status=status, code=code, times=times)


def recover(club):
    club.env.backend.faults.clear()


def counter(club, call=("*", "/channels/*")):
    """Gives a function that counts such calls from now on."""
    mark = len(club.env.http_requests)
    return lambda: sum(_is(call, *made) for made in club.calls_since(mark))


async def deny(club, *permissions, channel=None):
    """Take just these permissions from the bot. With none, it gets all back."""
    denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
    overwrite = Overwrite(club.bot.user.id, OverwriteType.MEMBER, deny=denied)
    club.env.backend.set_overwrite((channel or club.channel).id, overwrite)
    await club.env.settle()


async def open_thread(club):
    club.env.backend.create_thread(club.channel.id, "side room", club.ann.id)
    await club.env.settle()
    return club.channel.threads[-1]


async def restart_after(club, meanwhile, downtime=60):
    """Restart the bot, which hears nothing of what `meanwhile()` does."""
    with patch.object(club.env.backend, "subscribers", []):
        meanwhile()
    await club.restart(downtime)


async def gateway_says(club, event, *arguments):
    with club.env._bot_scope():
        club.bot.dispatch(event, *arguments)
    await club.env.settle()


async def at_once(club, *actions):
    """Deliver all before the bot handles any, which SimCord's actors would refuse to do."""

    async def do_not_wait(**_):
        pass

    with patch.object(club.env, "_settle_internal", do_not_wait):
        results = [await action() for action in actions]
    await club.env.settle()
    return results


@contextmanager
def intercepting(call, before):
    """Await `before(has_files)` ahead of each such call. It may delay the call, or raise."""

    def wrap(request):
        async def intercepted(self, route, *arguments, **options):
            if _is(call, route.method, _path_of(route.url)):
                await before(bool(options.get("files")))
            return await request(self, route, *arguments, **options)

        return intercepted

    with ExitStack() as stack:
        for client in (FakeHTTPClient, FakeWebhookAdapter):
            stack.enter_context(patch.object(client, "request", wrap(client.request)))
        yield


@contextmanager
def rate_limited(club, call, seconds):
    """Such calls get a 429 for that long. Gives the list of those that did."""
    refused, until = [], club.env.now().timestamp() + seconds

    async def refuse(_):
        if (left := until - club.env.now().timestamp()) > 0:
            refused.append(left)
            raise discord.RateLimited(left)

    with intercepting(call, refuse):
        yield refused


@asynccontextmanager
async def slow(club, call):
    """The first such call reaches Discord only when the block ends."""
    held = []
    async with _gate(club) as gate:

        async def hold_the_first(_):
            if not held:
                held.append(call)
                await gate.wait()

        with intercepting(call, hold_the_first):
            yield
    assert held, "no such call was made"


@asynccontextmanager
async def slow_disk(club):
    """Nothing is read or written until the block ends."""
    db = club.bot.services.db
    async with _gate(club) as gate:

        async def delayed(method, *arguments):
            await gate.wait()
            return await method(*arguments)

        with patch.multiple(db, read=partial(delayed, db.read), write=partial(delayed, db.write)):
            yield


@asynccontextmanager
async def _gate(club):
    """Until it opens, SimCord counts a bot that waits for it, or for a timer, as settled."""

    def is_parked(state, task, deadline):
        return _is_queueing(task) or _is_parked(state, task, deadline)

    def is_timer(_state, record, _deadline):
        if record.when is not None and record.real_handle:
            record.real_handle.cancel()  # Only virtual time may fire it.
        return record.when is not None

    gate = asyncio.Event()
    try:
        with patch.multiple("simcord.env", _is_parked=is_parked, _callback_is_parked=is_timer):
            yield gate
    finally:
        gate.set()
        await club.env.settle()


def _is_queueing(task):
    step = task.get_coro()
    while hasattr(getattr(step, "cr_await", None), "cr_code"):
        step = step.cr_await
    is_waiting = task._fut_waiter is not None and not task._fut_waiter.done()
    return is_waiting and step.cr_code.co_filename == asyncio.locks.__file__


def _is(call, method, path):
    return fnmatch(method, call[0]) and fnmatch(path, call[1])
