"""A turn of the tile game, through its private panel."""

from functools import partial

from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.features.feature import Feature, control
from bot.features.play import words
from bot.games.tiles.draft import Draft
from bot.games.tiles.panel import missions_screen, panel_screen, played_screen
from bot.games.tiles.table import tile_game
from bot.sessions.live import LiveMatch
from rules.errors import Refused
from rules.match.commands import Play
from rules.match.refusals import Why
from rules.tiles.view import SeatView


class Turns(Feature):
    @control("play", throttled=False)
    async def open_panel(self, reply: Reply, match_id: int) -> None:
        live = await self.match(reply, match_id)
        if reply.clicked_private and live.match.outcome:
            await reply.update(words.result(reply.say, self.face_of(live.match), live.match))
            return
        if live.is_behind:  # A click may be the only way left to correct the table.
            await self.boards.show(live, reply)
        screen = await self._panel(reply, live, _view_on_turn(live, reply), Draft())
        await (reply.update(screen) if reply.clicked_private else reply.private(screen))

    @control("missions")
    async def show_missions(self, reply: Reply, match_id: int) -> None:
        match = (await self.match(reply, match_id)).match
        view = tile_game(match).view(match.active_seat(reply.user_id))
        await reply.defer(thinking=True)
        draw = partial(missions_screen, reply.say, view)
        await reply.private(await self.services.play_lane.run(reply.user_id, draw))

    @control("panel", throttled=False)
    async def edit_draft(
        self, reply: Reply, match_id: int, position: int, draft: Draft, used: str
    ) -> None:
        live = await self.match(reply, match_id)
        view = _view_on_turn(live, reply)
        if position != live.match.position:
            await self._renew(reply, live, view)
            return
        edited = draft.edited(view, used, "".join(reply.values))
        await reply.update(await self._panel(reply, live, view, edited))

    @control("confirm", throttled=False)
    async def confirm(self, reply: Reply, match_id: int, position: int, draft: Draft) -> None:
        live = await self.match(reply, match_id)
        before = _view_on_turn(live, reply)
        if position != live.match.position:
            await self._renew(reply, live, before)
            return
        move = draft.move(before)
        if move is None:
            raise Refused(Why.STALE)
        await self.submit(live, Play(reply.user_id, str(move), position))
        after = tile_game(live.match).view(before.seat)
        report = after.history[len(before.history)]
        await reply.update(played_screen(reply.say, match_id, live.match, after, report))

    async def _panel(
        self, reply: Reply, live: LiveMatch, view: SeatView, draft: Draft, remark: str = ""
    ) -> Screen:
        draw = partial(panel_screen, reply.say, live.id, live.match, view, draft, remark)
        return await self.services.play_lane.run(reply.user_id, draw)

    async def _renew(self, reply: Reply, live: LiveMatch, view: SeatView) -> None:
        """A panel left from an earlier turn plays nothing, and becomes this turn's."""
        remark = reply.say(
            "That panel was from an earlier turn, so nothing was played. This is the table now."
        )
        await reply.update(await self._panel(reply, live, view, Draft(), remark))


def _view_on_turn(live: LiveMatch, reply: Reply) -> SeatView:
    match = live.match
    seat = match.active_seat(reply.user_id)
    match.require_turn(seat, match.position)
    return tile_game(match).view(seat)
