"""The public message of a match of either game, with its picture."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial

from bot.store.records import MatchRecord
from bot.ui import match_words
from bot.ui.board import board_screen, board_view
from bot.ui.markup import lines
from bot.ui.screen import Screen
from bot.ui.table import public_view, table_screen
from render.board import sketch_board
from render.picture import Picture
from render.tiles.table import table_picture
from rules.games import Kind
from rules.match import Match

log = logging.getLogger(__name__)

_PICTURES_AT_ONCE = 4  # Each is a quarter of a megabyte until it is compressed.


class MatchScreens:
    def __init__(self) -> None:
        self._drawing = asyncio.Semaphore(_PICTURES_AT_ONCE)

    async def of(
        self, record: MatchRecord, now: datetime, *, pictures: bool, toggles: bool, lacking: str
    ) -> Screen:
        """Shows the match as it is at the call, even if it moves on while the picture is drawn."""
        match, is_classic = record.match, record.match.game.kind is Kind.CLASSIC
        screen = board_screen(record, now, toggles) if is_classic else table_screen(record, now)
        screen = replace(screen, content=lines(screen.content, match_words.lacking(lacking)))
        if not pictures:
            return screen
        try:
            async with self._drawing:
                picture = await asyncio.to_thread(_sketch(match))
        except Exception:
            log.exception("Match %d: its picture could not be drawn. Sending text.", record.id)
            return screen
        return replace(screen, pictures=[picture])


def _sketch(match: Match) -> Callable[[], Picture]:
    """Gives the part of the work that is worth a thread."""
    if match.game.kind is Kind.CLASSIC:
        return sketch_board(board_view(match))
    view, names = public_view(match), [player.name for player in match.players]
    return partial(table_picture, view, names, no_result=view.is_over and not view.winners)
