"""The simulated server: its members, its channel and threads, and the passing of time."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord.preview import Preview

from bot.app import create_bot
from bot.chat.translation import language
from bot.config import Config

TICK_SECONDS = 0.25

# SimCord shows nothing until the bot is idle, and the solver's first use may have to compile it.
_PATIENCE_SECONDS = 180


def what_to_click(locale: str) -> str:
    return (
        f"Ada has challenged you, Ben. Press {language(locale)('Accept')}, then a number under the "
        "board to drop a disc. Change player with “Viewing as” at the top. Type / for the "
        "commands: Ada may run /settings and /tournament. A menu at the top opens any threads."
    )


class Stage:
    """SimCord allows one operation at a time, so whoever starts one holds `lock`."""

    def __init__(self, env: simcord.Env, preview: Preview) -> None:
        self.preview = preview
        self.lock = asyncio.Lock()
        self.opened = asyncio.Event()
        self._env = env
        self._channel = preview.channel
        self._calls_shown = len(env.http_requests)
        self._latest_paths: list[str] = []

    def now(self) -> datetime:
        return self._env.now()

    def rooms(self) -> dict[str, simcord.ChannelHandle]:
        """The channel and its threads, by id."""
        return {str(room.id): room for room in (self._channel, *self._channel.threads)}

    def turn_to(self, room_id: str | None) -> None:
        """SimCord opens a page, and sends what is typed, in the one channel that it knows of."""
        self.preview.channel = self.rooms().get(room_id or "", self._channel)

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
async def open_stage(locale: str = "en-US") -> AsyncIterator[Stage]:
    """Start the bot on a database of its own, with Ada's challenge waiting for Ben."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="fourinarow-demo-"))
        client = create_bot(Config(database=Path(folder, "demo.db"), shard_count=1))
        env = simcord.Env(client, settle_timeout=_PATIENCE_SECONDS)
        env.backend.bot_user.name = "Four in a Row"
        _speak(env, locale)
        env.backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(client.close)  # SimCord never does.
        await env.start()

        server = env.create_guild("Demo")
        rights = discord.Permissions(manage_guild=True, manage_messages=True, manage_events=True)
        moderator = server.create_role("Moderator", permissions=rights)
        ada = server.add_member(env.create_user("Ada"), roles=[moderator])
        ben, cleo, dev = (server.add_member(env.create_user(n)) for n in ("Ben", "Cleo", "Dev"))
        channel = server.create_text_channel("play", topic="Ada has a moderator's rights.")
        await env.settle()
        await ada.send(channel, what_to_click(locale))
        await ada.slash(channel, "challenge", opponent=ben, first="opponent")

        preview = env.preview(
            channel, viewers=[ben, ada, cleo, dev], layout="channel", locale=locale
        )
        yield Stage(env, await stack.enter_async_context(preview))


def _speak(env: simcord.Env, locale: str) -> None:
    """SimCord's members and servers all have English."""
    emit = env.backend.emit

    def in_locale(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            payload |= {"locale": locale, "guild_locale": locale}
        emit(event, payload)

    env.backend.emit = in_locale  # type: ignore[method-assign]
