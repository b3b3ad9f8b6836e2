"""Finding a new game a channel of its own."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.commands.services import Services
from bot.sessions.live import LiveMatch
from bot.sessions.obstacles import Obstacle
from bot.sessions.sessions import ChannelBusy
from bot.store import servers
from bot.store.records import Place
from bot.ui import permissions
from bot.ui.faults import DISCORD_ERRORS, describe
from bot.ui.invitations import thread_name
from bot.ui.markup import link
from bot.ui.reply import Reply
from bot.ui.settings import channel_list
from rules.match.refusals import Refused
from rules.match.state import Player

log = logging.getLogger(__name__)


async def server_settings(services: Services, reply: Reply) -> servers.ServerSettings:
    server, guild = await servers.settings(services.db, reply.guild_id), reply.interaction.guild
    if guild is None or not guild.channels:
        return server
    # Channels that have since been deleted must not leave a server with nowhere to play.
    return replace(server, channels=tuple(filter(guild.get_channel, server.channels)))


async def require_can_start(services: Services, reply: Reply) -> servers.ServerSettings:
    """Refuse now what could not be started later. Gives the server's settings."""
    place = reply.place
    server = await server_settings(services, reply)
    allowed = server.channels
    if allowed and place.channel_id not in allowed and place.parent_id not in allowed:
        raise Refused(Obstacle.WRONG_CHANNEL, channels=channel_list(allowed))
    to_post = permissions.to_post(place.parent_id is not None)
    if lacking := permissions.missing(reply.permissions, "view_channel", to_post):
        raise Refused(Obstacle.BOT_LACKS, permissions=lacking)
    services.sessions.require_room(place.guild_id)
    if services.sessions.in_channel(place.channel_id) and _thread_parent(reply) is None:
        raise _busy(services, place)
    return server


async def launch(
    services: Services,
    reply: Reply,
    players: Sequence[Player],
    start: Callable[[Place], Awaitable[LiveMatch]],
) -> LiveMatch:
    """Start a match where the user is or, if a game is running there, in a new thread."""
    place = reply.place
    with suppress(ChannelBusy):
        return await start(place)
    parent = _thread_parent(reply)
    if parent is None:
        raise _busy(services, place)
    services.sessions.require_room(place.guild_id)  # Or the thread would be left empty.
    try:
        thread = await parent.create_thread(
            name=thread_name(players), type=discord.ChannelType.public_thread
        )
    except DISCORD_ERRORS as error:
        log.warning("Could not open a thread in channel %d (%s).", parent.id, describe(error))
        raise _busy(services, place) from None
    return await start(Place(place.guild_id, thread.id, parent.id))


def _thread_parent(reply: Reply) -> discord.TextChannel | None:
    guild, place = reply.interaction.guild, reply.place
    parent = guild and guild.get_channel(place.parent_id or place.channel_id)
    may_open = (
        reply.permissions.create_public_threads and reply.permissions.send_messages_in_threads
    )
    return parent if may_open and isinstance(parent, discord.TextChannel) else None


def _busy(services: Services, place: Place) -> Refused:
    running = services.sessions.in_channel(place.channel_id)
    return Refused(
        Obstacle.CHANNEL_BUSY, link=link(place, running.delivery.message_id if running else None)
    )
