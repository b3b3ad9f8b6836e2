"""Posting a challenge or a lobby for any game, and its buttons."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat.faults import DISCORD_ERRORS
from bot.chat.markup import link
from bot.chat.refusals import Denied
from bot.chat.reply import Reply, player_of
from bot.chat.screen import Screen
from bot.chat.translation import language
from bot.features.feature import Feature, control, require_server
from bot.features.play.challenge_screen import challenge_screen
from bot.features.play.launch import launch, require_can_start
from bot.features.services import Services
from bot.sessions import seating
from bot.sessions.invitations import Edit
from bot.store import daily_limit, privacy
from bot.store.records import Invitation
from render.common.language import N_
from rules.errors import Refusal
from rules.game import Options
from rules.match.house_rules import Choices, Settings, settle
from rules.match.state import Player

OTHER_BOT = N_("Other bots cannot play. Pick a person, or try `/computer`.")


async def post_challenge(
    services: Services, reply: Reply, kind: str, opponent: discord.User | None, given: Choices
) -> None:
    """All that a game's command for a challenge has to do."""
    require_server(reply)
    if opponent:
        await _require_challengeable(services, reply, opponent)
    settings = settle(given, (await require_can_start(services, reply)).defaults)
    named = player_of(opponent) if opponent else None
    await post_invitation(services, reply, draft_invitation(services, reply, kind, settings, named))


def draft_invitation(
    services: Services,
    reply: Reply,
    kind: str,
    settings: Settings,
    named: Player | None = None,
    options: Options | None = None,
) -> Invitation:
    expires, is_lobby = services.clock() + seating.LIFETIME, has_lobby(services, kind)
    players = (reply.player,)
    return Invitation(reply.place, kind, players, settings, expires, named, options or {}, is_lobby)


def has_lobby(services: Services, kind: str) -> bool:
    return services.faces[kind].rules.seats[-1] > 2


async def post_invitation(services: Services, reply: Reply, draft: Invitation) -> None:
    named, at_limit = draft.named, await _is_at_limit(services, draft)
    opt_outs = await privacy.opt_outs(services.db, named.id) if named and named.id else set()
    invitation = await services.invitations.make(draft)
    screen = _screen(services, invitation, privacy.Topic.PINGS not in opt_outs, at_limit)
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


async def change_invitation(
    services: Services, invitation_id: int, edit: Edit, click: Reply | None
) -> Invitation:
    invitation = await services.invitations.change(invitation_id, edit)
    await _show(services, invitation, click)
    return invitation


async def seat_in_lobby(
    services: Services, lobby_id: int, player: Player, click: Reply | None
) -> Invitation:
    def join(lobby: Invitation) -> Invitation:
        seats = services.faces[lobby.kind].rules.seats
        return seating.joined(lobby, player, seats, services.clock())

    return await change_invitation(services, lobby_id, join, click)


class Inviting(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._invitations = services.invitations
        self._invitations.listeners.append(self._show_lapsed)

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
        await seat_in_lobby(self.services, lobby_id, reply.player, reply)

    @control("leave")
    async def leave(self, reply: Reply, lobby_id: int) -> None:
        await self._change(reply, lobby_id, lambda lobby: seating.left(lobby, reply.player))

    @control("start")
    async def start(self, reply: Reply, lobby_id: int) -> None:
        def begin(lobby: Invitation) -> Invitation:
            return seating.started(lobby, reply.player, self.faces[lobby.kind].rules.seats)

        await self._start(reply, lobby_id, begin)

    async def _change(self, reply: Reply, invitation_id: int, edit: Edit) -> None:
        await change_invitation(self.services, invitation_id, edit, reply)

    async def _start(self, reply: Reply, invitation_id: int, seat: Edit) -> None:
        async with self._invitations.starting(invitation_id, seat) as ready:
            live = await launch(
                self.services,
                reply.place,
                ready.players,
                lambda at: self._invitations.start(ready, at),
            )
        text = _screen(self.services, ready).content
        if live.place != ready.place:
            text += " " + reply.say_aloud("The game is in {link}.", link=link(live.place, None))
        await self.services.cards.show(ready.place, ready.message_id, Screen(text), reply)
        if live.is_behind:  # The click may be the only way left to post the board.
            await self.boards.show(live, reply)

    def _show_lapsed(self, invitation: Invitation) -> None:
        showing = _show(self.services, invitation, None)
        self.services.background.start(showing, "closing an invitation")


def _screen(
    services: Services, invitation: Invitation, ping: bool = False, at_limit: bool = False
) -> Screen:
    say, face = language(invitation.place.language), services.faces[invitation.kind]
    if invitation.is_lobby:
        return face.lobby(say, invitation)
    return challenge_screen(say, face, invitation, ping, at_limit)


async def _show(services: Services, invitation: Invitation, click: Reply | None) -> None:
    screen = _screen(services, invitation)
    await services.cards.show(invitation.place, invitation.message_id, screen, click)


async def _require_challengeable(services: Services, reply: Reply, opponent: discord.User) -> None:
    if opponent.id == reply.user_id:
        raise Denied(N_("You cannot challenge yourself. Pick a friend, or try `/computer`."))
    if opponent.bot:
        raise Denied(OTHER_BOT)
    if privacy.Topic.CHALLENGES in await privacy.opt_outs(services.db, opponent.id):
        raise Denied(N_("{player} has turned challenges off."), player=player_of(opponent))


async def _is_at_limit(services: Services, draft: Invitation) -> bool:
    if draft.named is None or draft.is_lobby or not draft.settings.rated:
        return False
    (pair,) = daily_limit.pairs(draft.place.guild_id, draft.kind, (draft.host, draft.named))
    return await daily_limit.is_at_limit(services.db, pair, services.clock())
