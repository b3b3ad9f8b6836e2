"""The public message of a tile game."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from discord import ButtonStyle

from bot.chat.face import Face
from bot.chat.markup import dotted, lines
from bot.chat.screen import Screen, button
from bot.features.play import words
from bot.features.play.controls import action_rows, rematch_row
from bot.games.tiles.turn_words import turn_words
from bot.store.records import MatchRecord
from render.common.language import Language
from render.common.length import units
from render.tiles.labels import tile_letters
from render.tiles.text import table_text, tile_emoji, tile_words
from render.tiles.words import mission_names, tiles_left
from rules.match.state import Match
from rules.tiles.match_game import TileGame
from rules.tiles.table import Table
from rules.tiles.view import SeatView


def tile_game(match: Match) -> TileGame:
    assert isinstance(match.game, TileGame)
    return match.game


def public_view(match: Match) -> SeatView:
    view, outcome = tile_game(match).view(None), match.outcome
    # A match can end with its game unfinished.
    return replace(view, to_move=None, hand=(), winners=outcome.winners) if outcome else view


def table_screen(say: Language, face: Face, record: MatchRecord, now: datetime) -> Screen:
    match = record.match
    view, named = public_view(match), words.names(say, match)
    flipped = view.hand[0] if view.hand else None
    content = lines(
        words.status(say, face, match, now),
        words.series(say, face, match),
        *recent_turns(say, view, named),
        scores(say, view, named),
        words.rating_changes(say, record),
        dotted(
            say("Flipped tile: {dots}", dots=tile_words(say, flipped)) if flipped else None,
            tiles_left(say, view) if view.tiles_left else say("The tiles ran out."),
        ),
        words.small_print(
            say,
            record,
            say("Younger Players") if view.younger else None,
            say("Open Missions") if view.open_missions else None,
            say("Double-Handed") if view.double_handed else None,
        ),
    )
    play = button(say("Play"), "play", record.id, style=ButtonStyle.primary)
    missions = button(say("My missions"), "missions", record.id)
    rows = [rematch_row(say, record)] if match.outcome else action_rows(say, record, play, missions)
    above = lines(tile_emoji(flipped) if flipped else None, last_placed(say, view))
    return Screen(content, rows=rows, as_text=lambda room: as_text(say, view.table, above, room))


def as_text(say: Language, table: Table, above: str, room: int, before: Table | None = None) -> str:
    limit = room - units(above) - 1
    return lines(above, table_text(say, table, limit=limit, letters=True, before=before))


def last_placed(say: Language, view: SeatView) -> str:
    """In text, this stands for the picture's frame round the last move."""
    if view.last is None:
        return ""
    return say("The last tile placed is {letter}.", letter=tile_letters(view.table)[view.last.cell])


def recent_turns(say: Language, view: SeatView, named: Sequence[str]) -> list[str]:
    """All that happened since the mover's own turn, since computers move too fast to follow."""
    others = 1 if view.is_over else view.players - len(view.dropped) - 1
    return [turn_words(say, named[report.seat], report) for report in view.history[-others:]]


def scores(say: Language, view: SeatView, named: Sequence[str]) -> str:
    tallies = dotted(
        *(
            say("{player} {score} (out)", player=name, score=score)
            if seat in view.dropped
            else f"{name} {score}"
            for seat, (name, score) in enumerate(zip(named, view.scores, strict=True))
        )
    )
    holdings = [
        say("{player} holds {missions}", player=name, missions=mission_names(say, held))
        for seat, (name, held) in enumerate(zip(named, view.held, strict=True))
        if held and seat != view.seat and not view.is_over
    ]
    if view.younger:
        return say("Cards won: {scores}", scores=tallies)
    return lines(say("Missions won: {scores}", scores=tallies), *holdings)
