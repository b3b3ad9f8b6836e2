"""Keeps the message of a challenge or a lobby true, also after a crash."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from bot.chat.faults import DISCORD_ERRORS
from bot.chat.markup import link
from bot.chat.reply import Reply
from bot.chat.screen import Screen, control_id, control_ids
from bot.chat.translation import language
from bot.features.play.challenge_screen import challenge_screen
from bot.features.services import Services
from bot.sessions import seating
from bot.sessions.live import LiveMatch
from bot.sessions.refusals import Reason
from bot.store.records import Invitation, Status
from rules.errors import Refusal, Refused


def screen_of(
    services: Services, invitation: Invitation, ping: bool = False, at_limit: bool = False
) -> Screen:
    say, face = language(invitation.place.language), services.faces[invitation.kind]
    if invitation.is_lobby:
        screen = face.lobby(say, invitation)
    else:
        screen = challenge_screen(say, face, invitation, ping, at_limit)
    if invitation.thread_id is None:
        return screen
    thread = link(replace(invitation.place, channel_id=invitation.thread_id), None)
    return Screen(f"{screen.content} {say('The game is in {link}.', link=thread)}")


async def show(services: Services, invitation: Invitation, click: Reply | None = None) -> None:
    screen = screen_of(services, invitation)
    await services.cards.show(invitation.place, invitation.message_id, screen, click)
    if invitation.status is not Status.OPEN:
        await services.invitations.shown(invitation)


async def drop(services: Services, invitation_id: int) -> None:
    """It has no message, so nobody can answer it, and it would block another try."""
    with suppress(Refusal):
        cancelled = await services.invitations.change(invitation_id, seating.cancelled)
        await services.invitations.shown(cancelled)


@asynccontextmanager
async def closing_if_dead(
    services: Services, invitation_id: int, click: Reply | None
) -> AsyncIterator[None]:
    """A press on a message that only looks open takes its buttons away."""
    try:
        yield
    except Refused as refusal:
        message = click.interaction.message if click else None
        is_dead = refusal.why is Reason.INVITATION_CLOSED
        if click and message and is_dead and not services.invitations.get(invitation_id):
            live = await _board_of(services, click.channel_id, message.id)
            if live and live.is_behind:
                await services.boards.show(live, click)
            elif not live and click.control_id in control_ids(message):
                closed = Screen(click.say_aloud("This invitation is closed."))
                await services.cards.show(click.place, message.id, closed, click)
        raise


async def recover(services: Services, interrupted: Invitation) -> None:
    """Find a message that was posted just before a crash, and close one that should be."""
    place, message_id = interrupted.place, interrupted.message_id
    if message_id is None:
        if not services.channels.granted(place).read_message_history:
            return
        own_controls = {control_id(name, interrupted.id) for name in ("accept", "join")}
        try:
            own = await services.channels.own_messages(place)
        except DISCORD_ERRORS:
            return
        message_id = next((m.id for m in own if own_controls & set(control_ids(m))), None)
    if message_id is None:
        await drop(services, interrupted.id)
        return
    await services.invitations.note_posted(interrupted, message_id)
    current = services.invitations.get(interrupted.id)
    if current is None and interrupted.status is Status.OPEN:
        current = replace(interrupted, status=Status.EXPIRED)
    current = replace(current or interrupted, message_id=message_id)
    with suppress(Refusal):
        is_board = await _board_of(services, place.channel_id, message_id)
        if current.status is not Status.OPEN and not is_board:
            await show(services, current)


async def _board_of(services: Services, channel_id: int, message_id: int) -> LiveMatch | None:
    live = await services.sessions.find_in(channel_id)
    return live if live and live.delivery.message_id == message_id else None
