"""Finding a new match a channel of its own."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from bot.chat import permissions
from bot.chat.faults import DISCORD_ERRORS
from bot.chat.markup import channel_list, link, plain_name
from bot.chat.refusals import Denied
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.translation import language
from bot.features.services import Services
from bot.features.settings.current import server_settings
from bot.sessions.live import LiveMatch
from bot.sessions.sessions import ChannelBusy
from bot.store.records import Place
from bot.store.servers import ServerSettings
from render.common.language import N_
from rules.match.state import Player


async def require_can_start(services: Services, reply: Reply) -> ServerSettings:
    """Refuse now what could not be started later. Gives the server's settings."""
    place = reply.place
    server = await server_settings(services, reply)
    if not server.allows(place):
        channels = channel_list(reply.say, server.channels)
        raise Denied(N_("On this server, games start in {channels}."), channels=channels)
    to_post = permissions.to_post(place.parent_id is not None)
    if lacking := permissions.missing(reply.say, reply.permissions, "view_channel", to_post):
        raise Denied(
            N_("I need {permissions} in this channel. Ask a moderator, or play elsewhere."),
            permissions=lacking,
        )
    services.sessions.require_room(place.guild_id)
    is_busy = services.sessions.in_channel(place.channel_id)
    if is_busy and not services.threads.may_open(place):
        raise _busy(services, place)
    return server


async def launch(
    services: Services,
    place: Place,
    players: Sequence[Player],
    start: Callable[[Place], Awaitable[LiveMatch]],
) -> LiveMatch:
    """Start a match at that place or, if a game is running there, in a new thread."""
    with suppress(ChannelBusy):
        return await start(place)
    if not services.threads.may_open(place):
        raise _busy(services, place)
    services.sessions.require_room(place.guild_id)  # Or the thread would be left empty.
    say = language(place.language)
    name = say(" vs ").join(plain_name(say, player) for player in players)
    try:
        thread = await services.threads.open(place, name)
    except DISCORD_ERRORS:
        raise _busy(services, place) from None
    return await start(thread)


async def point_to_thread(reply: Reply, thread: Place) -> None:
    say, where = reply.say_aloud, link(thread, None)
    await reply.public(
        Screen(say("A game is running here, so the new one is in {link}.", link=where))
    )


def _busy(services: Services, place: Place) -> Denied:
    running = services.sessions.in_channel(place.channel_id)
    return Denied(
        N_(
            "A game is already running here: {link}\nI cannot open a thread for another, so wait"
            " for it to end or use another channel."
        ),
        link=link(place, running.delivery.message_id if running else None),
    )
