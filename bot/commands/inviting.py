"""Posting a challenge or a tile lobby, and its buttons."""

from contextlib import suppress
from dataclasses import replace

from bot.commands.launch import launch
from bot.commands.services import Services
from bot.commands.topic import Topic, control
from bot.sessions import seating
from bot.sessions.invitations import Change
from bot.store import pairings, privacy
from bot.store.records import Invitation
from bot.ui.faults import DISCORD_ERRORS
from bot.ui.invitations import invitation_screen, started_screen
from bot.ui.reply import Reply
from rules.errors import Refusal
from rules.games import Kind
from rules.match.house_rules import (
    Settings,
    Variants,
)
from rules.match.state import Player


def draft_invitation(
    services: Services,
    reply: Reply,
    settings: Settings,
    named: Player | None,
    variants: Variants | None = None,
) -> Invitation:
    expires = services.clock() + seating.LIFETIME
    return Invitation(reply.place, (reply.player,), settings, expires, named, variants)


async def _is_at_limit(services: Services, draft: Invitation) -> bool:
    if draft.named is None or draft.variants or not draft.settings.rated:
        return False
    (pair,) = pairings.pairs(draft.place.guild_id, Kind.CLASSIC, (draft.host, draft.named))
    return await pairings.is_at_limit(services.db, pair, services.clock())


async def post_invitation(services: Services, reply: Reply, draft: Invitation) -> None:
    named, at_limit = draft.named, await _is_at_limit(services, draft)
    opt_outs = await privacy.opt_outs(services.db, named.id) if named and named.id else set()
    invitation = await services.invitations.make(draft)
    ping = privacy.Topic.PINGS not in opt_outs
    screen = invitation_screen(invitation, ping=ping, at_limit=at_limit)
    try:
        message_id = await reply.public(screen)
    except DISCORD_ERRORS:
        # Nobody can answer it, and it would block another try.
        await services.invitations.change(invitation.id, seating.cancelled)
        raise
    with suppress(Refusal):  # It may have been answered already.
        await services.invitations.change(
            invitation.id, lambda i: replace(i, message_id=message_id)
        )


class Inviting(Topic):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._invitations = services.invitations
        self._invitations.listeners.append(self._show_lapsed)
        self._noticeboard = services.noticeboard

    @control("accept")
    async def accept(self, reply: Reply, challenge_id: int) -> None:
        await self._start(reply, challenge_id, lambda c: seating.accepted(c, reply.player))

    @control("decline")
    async def decline(self, reply: Reply, challenge_id: int) -> None:
        await self._change(reply, challenge_id, lambda c: seating.declined(c, reply.player))

    @control("cancel")
    async def cancel(self, reply: Reply, challenge_id: int) -> None:
        await self._change(reply, challenge_id, lambda c: seating.cancelled_by(c, reply.player))

    @control("join")
    async def join(self, reply: Reply, lobby_id: int) -> None:
        await self._change(reply, lobby_id, lambda x: seating.joined(x, reply.player, self.clock()))

    @control("leave")
    async def leave(self, reply: Reply, lobby_id: int) -> None:
        await self._change(reply, lobby_id, lambda lobby: seating.left(lobby, reply.player))

    @control("add-computer")
    async def add_computer(self, reply: Reply, lobby_id: int) -> None:
        now = self.clock()
        await self._change(reply, lobby_id, lambda x: seating.computer_added(x, reply.player, now))

    @control("start")
    async def start(self, reply: Reply, lobby_id: int) -> None:
        await self._start(reply, lobby_id, lambda lobby: seating.started(lobby, reply.player))

    async def _change(self, reply: Reply, invitation_id: int, change: Change) -> None:
        invitation = await self._invitations.change(invitation_id, change)
        await self._noticeboard.show(invitation, invitation_screen(invitation), reply)

    async def _start(self, reply: Reply, invitation_id: int, seat: Change) -> None:
        async with self._invitations.starting(invitation_id, seat) as ready:
            live = await launch(
                self.services, reply, ready.players, lambda at: self._invitations.start(ready, at)
            )
        await self._noticeboard.show(ready, started_screen(ready, live.place), reply)
        await self.publisher.publish(live, reply)

    def _show_lapsed(self, invitation: Invitation) -> None:
        showing = self._noticeboard.show(invitation, invitation_screen(invitation))
        self.services.background.start(showing, "closing an invitation")
