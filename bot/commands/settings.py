"""/settings, for those who manage a server."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.commands.launch import server_settings
from bot.commands.topic import Topic, control, require_member_may
from bot.store import servers
from bot.ui import settings as ui
from bot.ui.reply import Reply


class Settings(Topic):
    @app_commands.command(description="Default rules, game channels and resets (Manage Server).")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def settings(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await reply.private(ui.settings_screen(await self._current(reply)))

    @control("settings")
    async def show_page(self, reply: Reply, page: str) -> None:
        server = await self._current(reply)
        if page == "reset":
            await reply.update(ui.reset_question())
        else:
            show = ui.channels_screen if page == "channels" else ui.settings_screen
            await reply.update(show(server))

    @control("default")
    async def set_default(self, reply: Reply, name: str) -> None:
        server = await self._current(reply)
        server = replace(server, defaults=ui.with_default(server.defaults, name, reply.values[0]))
        await servers.save_settings(self.db, reply.guild_id, server)
        await reply.update(ui.settings_screen(server))

    @control("channels")
    async def set_channels(self, reply: Reply, _used: str) -> None:
        """Serves the menu and `Allow everywhere`, which chooses no channels."""
        server = replace(await self._current(reply), channels=tuple(map(int, reply.values)))
        await servers.save_settings(self.db, reply.guild_id, server)
        await reply.update(ui.channels_screen(server))

    @control("reset")
    async def reset(self, reply: Reply) -> None:
        server = await self._current(reply)
        await servers.reset_leaderboards(self.db, reply.guild_id)
        await reply.update(ui.settings_screen(server, ui.RESET_DONE))

    async def _current(self, reply: Reply) -> servers.ServerSettings:
        require_member_may(reply, "manage_guild")  # On every click: a panel can outlast the right.
        return await server_settings(self.services, reply)
