"""Keeps the names in lists current. Without the members intent, only an interaction tells."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.chat.reply import player_of
from bot.features.feature import Feature
from bot.features.services import Services
from bot.store import members
from bot.store.database import Database
from bot.store.errors import StorageUnavailable
from bot.store.records import DIRECT_MESSAGES
from rules.match.state import Player


class Nicknames(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._lately: dict[tuple[int, int], str] = {}  # Saves a read on each move of a game.

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        guild_id, user = interaction.guild_id or DIRECT_MESSAGES, interaction.user
        if self._lately.get((guild_id, user.id)) != user.display_name:
            self._lately[guild_id, user.id] = user.display_name
            await note_name(self.db, guild_id, player_of(user))

    async def sweep(self) -> None:
        self._lately.clear()


async def note_name(db: Database, guild_id: int, player: Player) -> None:
    with suppress(StorageUnavailable):  # An old name is no reason to refuse anything.
        await members.rename(db, guild_id, player)
