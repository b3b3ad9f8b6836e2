"""What Discord tells the bot unasked: connections, and messages, channels and servers going."""

import logging
from collections.abc import Callable, Set
from contextlib import suppress

import discord
from discord.ext import commands

from bot.chat.screen import position_shown
from bot.delivery.board import Board
from bot.delivery.boards import Boards
from bot.sessions.housekeeping import Housekeeping
from bot.sessions.sessions import Servers, Sessions
from bot.store.errors import StorageUnavailable
from bot.store.records import DIRECT_MESSAGES, Place

log = logging.getLogger(__name__)
listener = commands.Cog.listener


class GatewayEvents(commands.Cog):
    def __init__(
        self, client: discord.Client, sessions: Sessions, boards: Boards, housekeeping: Housekeeping
    ) -> None:
        self._client = client
        self._sessions = sessions
        self._boards = boards
        self._housekeeping = housekeeping
        self._ready_shards: set[int] = set()
        self._lost_shards: set[int] = set()

    @listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self._lost_shards.discard(shard_id)
        self._ready_shards.discard(shard_id)

    @listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        self._ready_shards.add(shard_id)
        on_shard = self._on_shard(shard_id)
        await self._take_up(on_shard)
        present = {guild.id for guild in self._client.guilds}
        with suppress(StorageUnavailable):  # The next connection makes up for it.
            await self._housekeeping.reconcile(on_shard, present)
        log.info("Shard %d is ready. Live games in all: %d.", shard_id, self._sessions.count)

    @listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self._lost_shards.discard(shard_id)
        self._resume(self._on_shard(shard_id))

    @listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._lost_shards.add(shard_id)
        self._sessions.pause(self._on_shard(shard_id))

    @listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._sessions.pause(lambda guild_id: guild_id == guild.id)

    @listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.shard_id in self._ready_shards:  # Until then, the whole shard is taken up at once.
            await self._take_up(lambda guild_id: guild_id == guild.id)

    @listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        with suppress(StorageUnavailable):
            await self._housekeeping.note_presence(guild.id, True)

    @listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._lose(lambda place: place.guild_id == guild.id)
        with suppress(StorageUnavailable):
            await self._housekeeping.note_presence(guild.id, False)

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._lose(lambda place: channel.id in (place.channel_id, place.parent_id))

    @listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if board := self._board_in(event.thread_id):
            board.note_channel_gone()

    @listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if board := self._board_in(event.thread_id):
            is_locked = bool(event.data["thread_metadata"].get("locked"))
            board.access.note_locked(is_locked)
            if is_locked:
                await board.stop_clock()
            else:
                self._boards.refresh(board)

    @listener()
    async def on_message(self, message: discord.Message) -> None:
        board = self._board_in(message.channel.id)
        board_id = board and board.live.delivery.message_id
        if board and board_id and message.id > board_id and not message.flags.ephemeral:
            board.note_below(message.id)

    @listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        board = self._board_in(event.channel_id)
        if board and board.live.delivery.message_id == event.message_id:
            board.note_edited(position_shown(event.message))

    @listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, {event.message_id})

    @listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_ids)

    @listener("on_raw_reaction_clear")
    @listener("on_raw_reaction_clear_emoji")
    async def on_reactions_cleared(
        self, event: discord.RawReactionClearEvent | discord.RawReactionClearEmojiEvent
    ) -> None:
        board = self._board_in(event.channel_id)
        if board and board.live.delivery.message_id == event.message_id:
            board.note_reactions_cleared()

    def _board_in(self, channel_id: int) -> Board | None:
        live = self._sessions.in_channel(channel_id)
        return self._boards.of(live) if live else None

    def _deleted(self, channel_id: int, message_ids: Set[int]) -> None:
        if board := self._board_in(channel_id):
            board.note_deleted(message_ids)

    async def _take_up(self, covered: Servers) -> None:
        """Go on with the games of servers where anything may have happened unheard."""
        self._lose(lambda place: covered(place.guild_id) and self._has_vanished(place))
        self._resume(covered)
        for live in self._sessions.unsettled():
            if not covered(live.place.guild_id):
                continue
            if live.match.allowance:  # Worth a call only where a swallowed tap could lose the game.
                self._boards.of(live).reactions.suspect_leftovers()
            if live.place.parent_id and self._boards.of(live).access.is_locked:
                await self._boards.of(live).stop_clock()

    def _resume(self, covered: Servers) -> None:
        # discord.py calls a shard ready even if it has lost its connection again since.
        lost = self._lost_shards
        in_outage = {g.id for g in self._client.guilds if g.unavailable or g.shard_id in lost}
        self._sessions.resume(lambda guild_id: covered(guild_id) and guild_id not in in_outage)

    def _lose(self, is_lost: Callable[[Place], bool]) -> None:
        for live in self._sessions.unsettled():
            if is_lost(live.place):
                self._boards.of(live).note_channel_gone()

    def _has_vanished(self, place: Place) -> bool:
        if place.guild_id == DIRECT_MESSAGES:
            return False
        guild = self._client.get_guild(place.guild_id)
        if guild is None:
            return True
        return not guild.unavailable and not guild.get_channel(place.parent_id or place.channel_id)

    def _on_shard(self, shard_id: int) -> Servers:
        count = self._client.shard_count or 1
        return lambda guild_id: shard_of(guild_id, count) == shard_id


def shard_of(guild_id: int, shard_count: int) -> int:
    return (guild_id >> 22) % shard_count
