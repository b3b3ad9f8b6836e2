"""The simulated server: its members, its one channel, and the passing of time."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview

from bot.app import create_bot
from bot.config import Config

WHAT_TO_CLICK = (
    "Ada has challenged you, Ben. Press Accept, then a number under the board to drop a disc. "
    "Change player with “Viewing as” at the top. Type / for /leaderboard, /tiles and the rest."
)
TICK_SECONDS = 0.25

# SimCord shows nothing until the bot is idle, and the solver's first use may have to compile it.
_PATIENCE_SECONDS = 180


class Stage:
    """SimCord allows one operation at a time, so whoever starts one holds `lock`."""

    def __init__(self, env: simcord.Env, preview: Preview) -> None:
        self.preview = preview
        self.lock = asyncio.Lock()
        self.opened = asyncio.Event()
        self._env = env
        self._calls_shown = len(env.http_requests)
        self._latest_paths: list[str] = []

    def now(self) -> datetime:
        return self._env.now()

    async def keep_time(self) -> None:
        """Move the simulated clock, from the first visit on: the challenge waits until then."""
        await self.opened.wait()
        while True:
            await asyncio.sleep(TICK_SECONDS)
            await self.pass_time(TICK_SECONDS)

    async def pass_time(self, seconds: float) -> None:
        async with self.lock:
            with suppress(TimeoutError):
                await self._env.advance_time(seconds)
            await self.show_changes()

    async def show_changes(self) -> None:
        """Bring every open page up to date with what the bot has done."""
        if len(self._env.http_requests) == self._calls_shown:
            return
        with suppress(TimeoutError):  # The bot is still busy; the next tick tries again.
            await self.preview.refresh()
            self._latest_paths = [c.path for c in self._env.http_requests[self._calls_shown :]]
            self._calls_shown = len(self._env.http_requests)

    def just_changed(self, message_id: str) -> bool:
        return any(path.endswith(f"/messages/{message_id}") for path in self._latest_paths)


@asynccontextmanager
async def open_stage() -> AsyncIterator[Stage]:
    """Start the bot on a database of its own, with Ada's challenge waiting for Ben."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="fourinarow-demo-"))
        client = create_bot(Config(database=Path(folder, "demo.db"), shard_count=1))
        env = simcord.Env(client, settle_timeout=_PATIENCE_SECONDS)
        env.backend.bot_user.name = "Four in a Row"
        env.backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(client.close)  # SimCord never does.
        await env.start()

        server = env.create_guild("Demo")
        moderator = server.create_role(
            "Moderator", permissions=discord.Permissions(manage_guild=True, manage_messages=True)
        )
        ada = server.add_member(env.create_user("Ada"), roles=[moderator])
        ben, cleo, dev = (server.add_member(env.create_user(n)) for n in ("Ben", "Cleo", "Dev"))
        # The page shows one channel, so a game in a thread would be out of sight.
        no_threads = discord.PermissionOverwrite(
            create_public_threads=False, create_private_threads=False
        )
        channel = server.create_text_channel(
            "play",
            overwrites={server.default_role: no_threads},
            topic="Ada has a moderator's rights.",
        )
        await env.settle()
        await ada.send(channel, WHAT_TO_CLICK)
        await ada.slash(channel, "challenge", opponent=ben, first="opponent")

        preview = env.preview(channel, viewers=[ben, ada, cleo, dev], layout="channel")
        yield Stage(env, await stack.enter_async_context(preview))
