"""/settings, for those who manage a server."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.chat.reply import Reply
from bot.features.feature import Feature, control, require_member_may
from bot.features.settings import screens
from bot.features.settings.current import server_settings
from bot.store import servers
from render.common.language import N_


class Settings(Feature):
    @app_commands.command(
        description=N_("Default rules, game channels and resets (Manage Server).")
    )
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def settings(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await reply.private(screens.settings_screen(reply.say, await self._current(reply)))

    @control("settings")
    async def show_page(self, reply: Reply, page: str) -> None:
        server = await self._current(reply)
        if page == "reset":
            await reply.update(screens.reset_question(reply.say))
        else:
            show = screens.channels_screen if page == "channels" else screens.settings_screen
            await reply.update(show(reply.say, server))

    @control("default")
    async def set_default(self, reply: Reply, name: str) -> None:
        server = await self._current(reply)
        server = replace(
            server, defaults=screens.with_default(server.defaults, name, reply.values[0])
        )
        await servers.save_settings(self.db, reply.guild_id, server)
        await reply.update(screens.settings_screen(reply.say, server))

    @control("channels")
    async def set_channels(self, reply: Reply, _used: str) -> None:
        """Serves the menu and `Allow everywhere`, which chooses no channels."""
        server = replace(await self._current(reply), channels=tuple(map(int, reply.values)))
        await servers.save_settings(self.db, reply.guild_id, server)
        await reply.update(screens.channels_screen(reply.say, server))

    @control("reset")
    async def reset(self, reply: Reply) -> None:
        server = await self._current(reply)
        await servers.reset_leaderboards(self.db, reply.guild_id)
        done = reply.say("✅ The leaderboards are reset. Past games stay in `/history`.")
        await reply.update(screens.settings_screen(reply.say, server, done))

    async def _current(self, reply: Reply) -> servers.ServerSettings:
        require_member_may(reply, "manage_guild")  # On every click: a panel can outlast the right.
        return await server_settings(self.services, reply)
