"""The message of a Four in a Row game."""

from datetime import datetime

from discord import ActionRow, ButtonStyle, Message

from bot.store.records import MatchRecord
from bot.ui import match_words
from bot.ui.markup import dotted, lines, time_of_day
from bot.ui.screen import Row, Screen, button
from render.classic.text_board import board_emoji
from render.classic.view import BoardView
from rules.classic.board import COLUMNS, Board
from rules.games import ClassicGame
from rules.match.house_rules import Takebacks
from rules.match.state import ANONYMOUS, Ending, Match

DISCS = ("🔴", "🟨")

_BANNERS = {
    Ending.RESIGNED: "by resignation",
    Ending.TIMED_OUT: "on time",
    Ending.DRAW_AGREED: "by agreement",
}


def classic_game(match: Match) -> ClassicGame:
    assert isinstance(match.game, ClassicGame)
    return match.game


def board_view(match: Match) -> BoardView:
    game, outcome, in_series = classic_game(match), match.outcome, match.settings.best_of > 1
    red, yellow = match.players
    return BoardView(
        moves=game.moves,
        names=(red.name, yellow.name),
        first=game.first,
        over=outcome is not None,
        winner=outcome.winner if outcome else None,
        ending=_BANNERS.get(outcome.ending, "") if outcome else "",
        no_result=bool(outcome and not outcome.places),
        caption=f"Game {match.number} of {match.settings.best_of}" if in_series else "",
        score=_score(match) if in_series else None,
    )


def board_screen(record: MatchRecord, now: datetime, toggles: bool) -> Screen:
    """Without its picture. `toggles` says that taking a reaction off plays it too."""
    match, game = record.match, classic_game(record.match)
    red, yellow = match_words.names(match)
    seat = match.to_move
    content = lines(
        f"{DISCS[0]} {red} vs {DISCS[1]} {yellow}",
        match_words.status(match, now, "" if seat is None else DISCS[seat]),
        _series(match),
        match_words.rating_changes(record),
        _offers(match, now),
        _moves(match),
        match_words.small_print(
            record,
            _hint_note(match),
            "Adding or removing a number reaction plays it" if toggles and seat is not None else "",
        ),
    )
    rows = _finished_rows(record) if match.outcome else _live_rows(record, game)
    return Screen(content, rows=rows, as_text=lambda _: board_emoji(board_view(match)))


def position_shown(message: Message) -> int:
    """The position that a board's buttons were drawn for; -1 if it has none."""
    for row in message.components[:1]:
        if isinstance(row, ActionRow) and (first := row.children[0].custom_id or "").startswith(
            "drop:"
        ):
            return int(first.split(":")[2])
    return -1


def column_rows(board: Board, *target: object) -> list[Row]:
    # A full column stays pressable: its answer explains more than a dead button would.
    styles = dict.fromkeys(board.legal_columns(), ButtonStyle.primary)
    columns = [
        button(str(column), *target, column, style=styles.get(column, ButtonStyle.secondary))
        for column in COLUMNS
    ]
    return [columns[:4], columns[4:]]


def resign_question(match: Match, match_id: int) -> Screen:
    yes = "resign-now", match_id
    row = [button("Resign", *yes, "game", style=ButtonStyle.danger)]
    if match.settings.best_of > 1:
        row.append(button("Resign series", *yes, "series", style=ButtonStyle.danger))
    return Screen("Really resign?", rows=[[*row, button("Keep playing", "play-on")]])


def _score(match: Match) -> tuple[str, str]:
    red, yellow = (
        f"{points:g}".replace("0.5", "½").replace(".5", "½") for points in match.series.points
    )
    return red, yellow


def _series(match: Match) -> str:
    series, named = match.series, match_words.names(match)
    if series.best_of == 1:
        return ""
    score = f"{named[0]} {'–'.join(_score(match))} {named[1]}"
    if match.outcome is None or match.series_goes_on:
        return f"Best of {series.best_of}, game {match.number}: {score}"
    if not series.is_over:
        headline = "**Series ended** with no result"
    elif series.winner is None:
        headline = "🤝 **Series drawn**"
    else:
        headline = f"👑 **{named[series.winner]} wins the series**"
    forfeit = "" if series.forfeited_by is None else " by forfeit"
    games = (
        f"{number}. {'draw' if winner is None else DISCS[winner]}"
        for number, winner in enumerate(series.results, start=1)
    )
    summary = f"Games: {dotted(*games)}" if series.results else ""
    return lines(f"{headline}{forfeit}: {score} (best of {series.best_of})", summary)


def _moves(match: Match) -> str:
    game = classic_game(match)
    if not game.moves:
        return "" if match.outcome else "Tap a number to drop a disc. Four in a line wins."
    mover = match_words.names(match)[game.seat_of_move(game.turns)]
    return f"Last: {mover} in column {game.moves[-1]}\n-# Moves: {game.moves}"


def _offers(match: Match, now: datetime) -> str:
    named, offers, expires = match_words.names(match), match.offers, match.rematch.expires
    return lines(
        None if offers.undo is None else f"↩️ **{named[offers.undo]} asks for a takeback.**",
        None if offers.draw is None else f"🤝 **{named[offers.draw]} offers a draw.**",
        *(
            f"🔁 **{named[seat]} wants a rematch** (open until {time_of_day(expires)})."
            for seat in match.rematch_votes(now)
            if expires
        ),
    )


def _hint_note(match: Match) -> str:
    if not match.hinted or not match.outcome or match.outcome.winner is None:
        return ""
    return "" if match.players[match.outcome.winner].is_computer else "💡 Won with a hint"


def _live_rows(record: MatchRecord, game: ClassicGame) -> list[Row]:
    match = record.match
    here = record.id, match.position
    answers, actions = [], []
    if match.offers.undo is not None:
        answers.append(button("Allow", "allow", *here, style=ButtonStyle.success))
        answers.append(button("Refuse", "refuse", *here))
    if match.offers.draw is not None:
        answers.append(button("Accept draw", "accept-draw", record.id, style=ButtonStyle.success))
    if match.settings.takebacks is not Takebacks.NONE:
        actions.append(button("Undo", "undo", *here))
    if match.has_computer:
        actions.append(button("Hint", "hint", *here))
    actions += [button("Offer draw", "draw", record.id), button("Resign", "resign", record.id)]
    # Answers come last, so that they never appear under a finger on its way to another button.
    return [*column_rows(game.board, "drop", *here), actions, answers]


def _finished_rows(record: MatchRecord) -> list[Row]:
    match, row = record.match, []
    if not (match.series_goes_on or match.rematch.started or ANONYMOUS in match.players):
        row.append(button("Rematch", "rematch", record.id, style=ButtonStyle.success))
    if match.game.turns:
        row.append(button("Review", "review", record.id))
    return [row]
