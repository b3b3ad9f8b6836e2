"""The public message of a match of either game, with its picture."""

import asyncio
import logging
from dataclasses import replace
from datetime import datetime

from bot.store.records import MatchRecord
from bot.ui import match_words
from bot.ui.board import board_screen, board_view
from bot.ui.markup import lines
from bot.ui.screen import Screen
from bot.ui.table import public_view, table_screen
from render.classic.board import board_picture
from render.common.picture import Picture
from render.tiles.table import table_picture
from rules.games import Kind
from rules.match.state import Match

log = logging.getLogger(__name__)


async def match_screen(
    record: MatchRecord, now: datetime, *, pictures: bool, toggles: bool, lacking: str
) -> Screen:
    """Shows the match as it is at the call, even if it moves on while the picture is drawn."""
    match, is_classic = record.match, record.match.game.kind is Kind.CLASSIC
    screen = board_screen(record, now, toggles) if is_classic else table_screen(record, now)
    screen = replace(screen, content=lines(screen.content, match_words.lacking(lacking)))
    if not pictures:
        return screen
    try:
        # A plain board takes less time than handing it to a thread would.
        is_quick = is_classic and match.outcome is None
        picture = _draw(match) if is_quick else await asyncio.to_thread(_draw, match)
    except Exception:
        log.exception("Match %d: its picture could not be drawn. Sending text.", record.id)
        return screen
    return replace(screen, pictures=[picture])


def _draw(match: Match) -> Picture:
    if match.game.kind is Kind.CLASSIC:
        return board_picture(board_view(match))
    view, names = public_view(match), [player.name for player in match.players]
    return table_picture(view, names, no_result=view.is_over and not view.winners)
