"""Channels, as the client knows them."""

import discord
from discord import Permissions

from bot.chat import permissions
from bot.store.records import DIRECT_MESSAGES, Place


class Channels:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    def is_bot(self, user_id: int) -> bool:
        return self._client.user is not None and self._client.user.id == user_id

    def guild(self, guild_id: int) -> discord.Guild | None:
        """None if the bot is not on it, or it is out of service."""
        guild = self._client.get_guild(guild_id)
        return None if guild is None or guild.unavailable else guild

    def channel(self, place: Place) -> discord.PartialMessageable:
        guild_id = place.guild_id or None
        return self._client.get_partial_messageable(place.channel_id, guild_id=guild_id)

    def message(self, place: Place, message_id: int) -> discord.PartialMessage:
        return self.channel(place).get_partial_message(message_id)

    def thread(self, place: Place) -> discord.Thread | None:
        """None also for an archived thread, which leaves the cache."""
        guild = self._client.get_guild(place.guild_id) if place.parent_id else None
        return guild.get_thread(place.channel_id) if guild else None

    def granted(self, place: Place) -> Permissions:
        if place.guild_id == DIRECT_MESSAGES:
            return permissions.IN_DIRECT_MESSAGES
        channel = self.parent(place)
        if channel is None or not isinstance(channel.guild.me, discord.Member):
            return permissions.NEEDED  # Unknown, so try and see.
        granted = channel.permissions_for(channel.guild.me)
        if place.parent_id and not granted.send_messages:
            # discord.py hides these where Send Messages is off, which a thread does not need.
            granted |= Permissions(attach_files=True, embed_links=True)
        return granted

    def parent(self, place: Place) -> discord.abc.GuildChannel | None:
        """A thread takes its rights from its parent."""
        guild = self._client.get_guild(place.guild_id)
        return guild.get_channel(place.parent_id or place.channel_id) if guild else None
