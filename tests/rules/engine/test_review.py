import random

import pytest

from rules import IllegalMove
from rules.cancel import Cancel, Cancelled
from rules.classic import Board
from rules.engine import analyse, solve
from rules.engine.levels import Level, choose_column
from rules.engine.review import Review, TurningPoint, review_game
from rules.engine.scores import result
from tests.rules.engine.positions import DRAWN, quiet_moves


def test_the_move_that_threw_the_game_away_is_found():
    review = review_game("4754445566")

    assert review.turning_points == (TurningPoint(9, played=6, better=3, before=1, after=-1),)
    assert review.scores[-3:] == (16, -17, -17)


@pytest.mark.parametrize("moves", [DRAWN, "1212121", quiet_moves(1, 25), quiet_moves(2, 18)])
def test_a_review_matches_analysing_each_position_alone(moves):
    review = review_game(moves)
    boards = [Board.from_moves(moves[:ply]) for ply in range(len(moves) + 1)]
    points = {point.number: point for point in review.turning_points}

    assert review.scores == tuple(solve(board) * (-1) ** board.to_move for board in boards)
    for number, (board, digit) in enumerate(zip(boards, moves, strict=False), start=1):
        scores = analyse(board)
        best, got = max(scores.values()), scores[int(digit)]
        assert (number in points) == (result(best) != result(got))
        if point := points.get(number):
            assert (point.played, scores[point.better]) == (int(digit), best)
            assert (point.before, point.after) == (result(best), result(got))


def test_perfect_play_is_wholly_accurate_even_for_the_loser():
    rng, moves = random.Random(1), ""
    while not (board := Board.from_moves(moves)).is_over:
        moves += str(choose_column(board, Level.perfect, rng))
    review = review_game(moves)

    assert review.accuracy == (100, 100)
    assert review.turning_points == ()


@pytest.mark.parametrize(
    ("moves", "accuracy"),
    [
        ("1", (0, None)),  # Spoils the win.
        ("43", (100, 90)),  # Loses one move sooner than need be.
        ("47", (100, 70)),
        ("4754", (90, 60)),  # The last move loses 14 moves sooner, but still gets half marks.
    ],
)
def test_accuracy_is_the_mean_mark_of_a_players_moves(moves, accuracy):
    assert review_game(moves).accuracy == accuracy


def test_a_game_with_no_moves_has_no_accuracy():
    assert review_game("") == Review("", (1,), (), (None, None))


def test_a_bad_move_is_named():
    with pytest.raises(IllegalMove, match="Move 3"):
        review_game("44x")


def test_a_review_can_be_cancelled():
    cancel = Cancel()
    cancel.set()

    with pytest.raises(Cancelled):
        review_game(DRAWN, cancel)
