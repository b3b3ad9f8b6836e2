"""The Rematch button of either game."""

from dataclasses import replace

from bot.commands.inviting import draft_invitation, post_invitation
from bot.commands.launch import launch, require_can_start
from bot.commands.services import Services
from bot.commands.topic import Topic, control
from bot.sessions import seating
from bot.sessions.invitations import AlreadyPending
from bot.ui.invitations import invitation_screen, joined_lobby, moved_to_thread
from bot.ui.reply import Reply
from bot.ui.table import tile_game
from rules.games import Kind
from rules.match.commands import VoteRematch
from rules.match.refusals import Refused, Why
from rules.match.state import Match


class Rematch(Topic):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._rematching: set[int] = set()

    @control("rematch")
    async def rematch(self, reply: Reply, match_id: int) -> None:
        finished = await self.match(reply, match_id)
        match = finished.match
        if match.seat_of(reply.user_id) is None:
            raise Refused(Why.NOT_A_PLAYER)
        await require_can_start(self.services, reply)
        if match.game.kind is Kind.TILES:
            await self._reopen_lobby(reply, match_id, match)
            return
        if match.has_computer:
            await self.require_no_rated_game(reply.user_id)
        await self.submit(finished, VoteRematch(reply.user_id))
        if not finished.match.rematch_agreed(self.clock()):
            await self.publisher.publish(finished, reply)
            return
        if match_id in self._rematching:  # A second press would open a thread for nothing.
            raise Refused(Why.REMATCH_STARTED)
        self._rematching.add(match_id)
        try:
            live = await launch(
                self.services,
                reply,
                match.players,
                lambda at: self.sessions.start_rematch(at, finished),
            )
        finally:
            self._rematching.remove(match_id)
        await self.publisher.publish(finished, reply)
        if live.place != reply.place:
            await reply.public(moved_to_thread(live.place))

    async def _reopen_lobby(self, reply: Reply, match_id: int, match: Match) -> None:
        """The first to press Rematch opens it, and the others who press it join."""
        seated = reply.player, *(player for player in match.players if player.is_computer)
        lobby = draft_invitation(
            self.services, reply, match.settings, None, tile_game(match).variants
        )
        try:
            await post_invitation(
                self.services, reply, replace(lobby, players=seated, rematch_of=match_id)
            )
        except AlreadyPending as pending:
            lobby = await self.services.invitations.change(
                pending.invitation.id, lambda x: seating.joined(x, reply.player, self.clock())
            )
            await reply.private(joined_lobby(lobby))
            await self.services.noticeboard.show(lobby, invitation_screen(lobby))
