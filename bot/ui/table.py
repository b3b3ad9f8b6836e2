"""The public message of a tile game, and the words for its turns. Only views come in here."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from discord import ButtonStyle

from bot.store.records import MatchRecord
from bot.ui import match_words
from bot.ui.markup import counted, dotted, lines, listing
from bot.ui.screen import Screen, button, units
from render.tiles.labels import tile_letters
from render.tiles.text import table_text, tile_emoji, tile_words
from rules.games import TileGame
from rules.match.state import Match
from rules.tiles.table import Table
from rules.tiles.turn import TurnReport
from rules.tiles.view import SeatView

QUARTER_TURNS = {1: "a quarter turn right", 2: "a half turn", 3: "a quarter turn left"}


def tile_game(match: Match) -> TileGame:
    assert isinstance(match.game, TileGame)
    return match.game


def view_of(match: Match, seat: int | None) -> SeatView:
    return tile_game(match).state.view(seat)


def public_view(match: Match) -> SeatView:
    view, outcome = view_of(match, None), match.outcome
    # A match can end with its game unfinished.
    return replace(view, to_move=None, hand=(), winners=outcome.winners) if outcome else view


def table_screen(record: MatchRecord, now: datetime) -> Screen:
    """Without its picture."""
    match = record.match
    view, named = public_view(match), match_words.names(match)
    flipped = view.hand[0] if view.hand else None
    content = lines(
        match_words.status(match, now),
        *recent_turns(view, named),
        scores(view, named),
        match_words.rating_changes(record),
        dotted(
            f"Flipped tile: {tile_words(flipped)}" if flipped else None,
            f"{counted(view.tiles_left, 'tile')} left" if view.tiles_left else "The tiles ran out.",
        ),
        match_words.small_print(record, match_words.variant_names(tile_game(match).variants)),
    )
    if match.outcome:
        row = [button("Rematch", "rematch", record.id, style=ButtonStyle.success)]
    else:
        row = [
            button("Play", "play", record.id, style=ButtonStyle.primary),
            button("My missions", "missions", record.id),
            button("Resign", "resign", record.id),
        ]
    above = lines(tile_emoji(flipped) if flipped else None, last_placed(view))
    return Screen(content, rows=[row], as_text=lambda room: as_text(view.table, above, room))


def as_text(table: Table, above: str, room: int, before: Table | None = None) -> str:
    limit = room - units(above) - 1
    return lines(above, table_text(table, limit=limit, letters=True, before=before))


def last_placed(view: SeatView) -> str:
    """In text, this stands for the picture's frame round the last move."""
    return (
        f"The last tile placed is {tile_letters(view.table)[view.last.cell]}." if view.last else ""
    )


def turn_words(report: TurnReport) -> str:
    """Such as "placed a tile (red, red, yellow, blank) and completed **red row**"."""
    placed = f"placed a tile ({tile_words(report.tile)})"
    deeds = [f"{placed} on top of another" if report.covered else placed]
    if report.wild:
        deeds.append(f"made its four-colour dot {report.wild}")
    if report.rotated:
        deeds.append(f"rotated another {QUARTER_TURNS[report.rotated[1]]}")
    if report.removed:
        deeds.append(f"removed a tile ({tile_words(report.removed[1])})")
    if report.completed:
        deeds.append(f"completed {completed_words(report)}")
    return listing(deeds)


def completed_words(report: TurnReport) -> str:
    return listing([f"**{completion.mission}**" for completion in report.completed])


def recent_turns(view: SeatView, named: Sequence[str]) -> list[str]:
    """All that happened since the mover's own turn, since computers move too fast to follow."""
    others = 1 if view.is_over else view.players - len(view.dropped) - 1
    recent = view.history[-others:]
    return [f"{named[report.seat]} {turn_words(report)}." for report in recent]


def scores(view: SeatView, named: Sequence[str]) -> str:
    tallies = [
        f"{name} {score}{' (out)' if seat in view.dropped else ''}"
        for seat, (name, score) in enumerate(zip(named, view.scores, strict=True))
    ]
    holdings = [
        f"{name} holds {listing([str(mission) for mission in held])}"
        for seat, (name, held) in enumerate(zip(named, view.held, strict=True))
        if held and seat != view.seat and not view.is_over
    ]
    return lines(f"{'Cards' if view.younger else 'Missions'} won: {dotted(*tallies)}", *holdings)
