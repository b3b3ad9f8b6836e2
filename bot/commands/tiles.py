"""A turn of the tile game, through its private panel."""

import asyncio

from bot.commands.topic import Topic, control
from bot.sessions.live import LiveMatch
from bot.ui import match_words
from bot.ui.draft import Draft
from bot.ui.panel import RENEWED, missions_screen, panel_screen, played_screen
from bot.ui.reply import Reply
from bot.ui.screen import Screen
from bot.ui.table import view_of
from rules.match.commands import Play
from rules.match.refusals import Refused, Why
from rules.tiles.view import SeatView


class Tiles(Topic):
    @control("play", throttled=False)
    async def open_panel(self, reply: Reply, match_id: int) -> None:
        live = await self.match(reply, match_id)
        if reply.clicked_private and live.match.outcome:
            await reply.update(match_words.result(live.match))
            return
        if live.is_behind:  # A click may be the only way left to correct the table.
            await self.publisher.publish(live, reply)
        screen = await _panel(live, _view_on_turn(live, reply), Draft())
        await (reply.update(screen) if reply.clicked_private else reply.private(screen))

    @control("missions")
    async def show_missions(self, reply: Reply, match_id: int) -> None:
        match = (await self.match(reply, match_id)).match
        view = view_of(match, match.active_seat(reply.user_id))
        await reply.private(await asyncio.to_thread(missions_screen, view))

    @control("panel", throttled=False)
    async def edit_draft(
        self, reply: Reply, match_id: int, position: int, draft: Draft, used: str
    ) -> None:
        live = await self.match(reply, match_id)
        view = _view_on_turn(live, reply)
        if position != live.match.position:
            await _renew(reply, live, view)
            return
        edited = draft.edited(view, used, "".join(reply.values))
        await reply.update(await _panel(live, view, edited))

    @control("confirm", throttled=False)
    async def confirm(self, reply: Reply, match_id: int, position: int, draft: Draft) -> None:
        live = await self.match(reply, match_id)
        before = _view_on_turn(live, reply)
        if position != live.match.position:
            await _renew(reply, live, before)
            return
        move = draft.move(before)
        if move is None:
            raise Refused(Why.STALE)
        await self.submit(live, Play(reply.user_id, str(move), position))
        after = view_of(live.match, before.seat)
        await reply.update(played_screen(match_id, after, after.history[len(before.history)]))


def _view_on_turn(live: LiveMatch, reply: Reply) -> SeatView:
    match = live.match
    seat = match.active_seat(reply.user_id)
    match.require_turn(seat, match.position)
    return view_of(match, seat)


async def _panel(live: LiveMatch, view: SeatView, draft: Draft, remark: str = "") -> Screen:
    return await asyncio.to_thread(panel_screen, live.id, live.match, view, draft, remark)


async def _renew(reply: Reply, live: LiveMatch, view: SeatView) -> None:
    """A panel left from an earlier turn plays nothing, and becomes this turn's."""
    await reply.update(await _panel(live, view, Draft(), RENEWED))
