"""A server's settings as they apply now."""

from dataclasses import replace

from bot.chat.reply import Reply
from bot.features.services import Services
from bot.store import servers


async def server_settings(services: Services, reply: Reply) -> servers.ServerSettings:
    server, guild = await servers.settings(services.db, reply.guild_id), reply.interaction.guild
    if guild is None or not guild.channels:
        return server
    # Channels that have since been deleted must not leave a server with nowhere to play.
    return replace(server, channels=tuple(filter(guild.get_channel, server.channels)))
