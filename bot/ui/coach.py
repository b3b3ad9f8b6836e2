"""Hints and reviews."""

from collections.abc import Mapping

from bot.store.records import MatchRecord
from bot.ui import match_words
from bot.ui.board import DISCS, board_view, classic_game
from bot.ui.markup import dotted, lines, listing
from bot.ui.screen import Screen, button
from render.classic.coach import better_move_picture, hint_picture
from render.classic.review_chart import review_chart
from render.classic.text_board import board_emoji
from render.classic.view import BoardView, Verdict
from render.common.picture import Picture
from rules.engine.review import Review, TurningPoint
from rules.engine.scores import moves_to_end, result
from rules.match.state import Match

WARMING_UP = "⏳ The solver is warming up. Please wait: it can take a minute the first time."

_RESULTS = {1: "win", 0: "draw", -1: "loss"}
_MOVES_LISTED = 8


def hint_screen(match: Match, scores: Mapping[int, int]) -> Screen:
    board, top = classic_game(match).board, max(scores.values())
    verdicts = {
        column: Verdict(result(score), moves_to_end(board, score), best=score == top)
        for column, score in scores.items()
    }
    best = [str(column) for column, verdict in verdicts.items() if verdict.best]
    content = lines(
        f"💡 **Best: column{'s' * (len(best) > 1)} {listing(best)}.** With perfect play:",
        dotted(*(f"{column}: {_verdict(verdict)}" for column, verdict in verdicts.items())),
        "-# A win in this game will be marked as hinted.",
    )
    return Screen(content, [hint_picture(board_view(match), verdicts)], as_text=lambda _: "")


def review_screen(record: MatchRecord, review: Review, page: int) -> Screen:
    """Page 0 is the chart, and each further page one move that changed the result."""
    match, points = record.match, review.turning_points
    view, named, first = board_view(match), match_words.names(match), match.game.first
    page = max(0, min(page, len(points)))
    accuracies = [
        f"{DISCS[seat]} {named[seat]} **{accuracy:.0f}%**"
        for seat in (0, 1)
        if (accuracy := review.accuracy[seat != first]) is not None
    ]
    listed = points[page - 1 : page] if page else points[-_MOVES_LISTED:]
    content = lines(
        f"🔍 **Review of game #{record.id}**",
        f"Accuracy: {dotted(*accuracies)}",
        _summary(len(points), len(listed)) if page == 0 else None,
        *(_turning_point(match, point) for point in listed),
    )
    if page:
        pictures = [_better_move(view, points[page - 1])]
    else:
        chart = review_chart(view, review.scores, [p.number for p in points], review.accuracy)
        pictures = [chart, *(_better_move(view, point) for point in points[-1:])]
    here = "review-page", record.id
    row = [
        button("Previous", *here, page - 1, disabled=page == 0),
        button("Next" if page else "Step through", *here, page + 1, disabled=page == len(points)),
    ]
    board = lines(*(_in_text(view, point) for point in listed[-1:]))
    return Screen(content, pictures, [row] if len(points) > 1 else [], as_text=lambda _: board)


def _summary(count: int, listed: int) -> str:
    if count == 0:
        return "No move changed the result: flawless."
    if count == 1:
        return "One move changed the result:"
    return f"{count} moves changed the result" + (
        f". The last {listed}:" if listed < count else ":"
    )


def _before(view: BoardView, point: TurningPoint) -> BoardView:
    return BoardView(view.moves[: point.number - 1], view.names, view.first)


def _better_move(view: BoardView, point: TurningPoint) -> Picture:
    return better_move_picture(_before(view, point), point.played, point.better)


def _in_text(view: BoardView, point: TurningPoint) -> str:
    return lines(f"Before move {point.number}:", board_emoji(_before(view, point)))


def _turning_point(match: Match, point: TurningPoint) -> str:
    seat = classic_game(match).seat_of_move(point.number)
    return (
        f"Move {point.number}: {DISCS[seat]} {match_words.names(match)[seat]} played"
        f" {point.played}, turning a {_RESULTS[point.before]} into a {_RESULTS[point.after]}."
        f" Better: **{point.better}**."
    )


def _verdict(verdict: Verdict) -> str:
    return _RESULTS[verdict.result] + (f" in {verdict.moves}" if verdict.result else "")
