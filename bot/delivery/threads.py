"""Opening a thread for a game, bringing its players in and putting it away."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat.faults import DISCORD_ERRORS
from bot.delivery.channels import Channels
from bot.store.records import Place
from render.common.length import clipped

_LONGEST_NAME = 100


class Threads:
    def __init__(self, client: discord.Client, channels: Channels) -> None:
        self._http = client.http  # An archived thread is not in the cache to call methods on.
        self._channels = channels

    def may_open(self, place: Place) -> bool:
        granted = self._channels.granted(place)
        may_open = granted.create_public_threads and granted.send_messages_in_threads
        return may_open and isinstance(self._channels.parent(place), discord.TextChannel)

    async def open(self, place: Place, name: str, from_message: int | None = None) -> Place:
        """In that channel, or beside that thread. Raises the error of a Discord call."""
        parent = self._channels.parent(place)
        assert isinstance(parent, discord.TextChannel)
        thread = await parent.create_thread(
            name=clipped(name, _LONGEST_NAME),
            type=discord.ChannelType.public_thread,
            auto_archive_duration=10080,
        )
        return replace(place, channel_id=thread.id, parent_id=parent.id)

    async def add(self, thread: Place, user_ids: Iterable[int]) -> None:
        """So that it shows in their list of channels. A game can do without."""
        for user_id in user_ids:
            with suppress(*DISCORD_ERRORS):
                await self._http.add_user_to_thread(thread.channel_id, user_id)

    async def set_archived(self, thread: Place, archived: bool) -> None:
        """Raises the error of a Discord call."""
        await self._http.edit_channel(thread.channel_id, archived=archived)
