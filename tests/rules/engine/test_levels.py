import random

import pytest

from rules import IllegalMove
from rules.cancel import Cancel, Cancelled
from rules.classic import Board
from rules.engine import analyse
from rules.engine.levels import Level, choose_column
from tests.rules.engine.positions import (
    DRAWN,
    careless_boards,
    quiet_board,
    safe_columns,
    wins_at_once,
)

BOARDS = list(careless_boards(25))


def choices(moves, level, tries=30):
    board = Board.from_moves(moves)
    return {choose_column(board, level, random.Random(seed)) for seed in range(tries)}


def play(first, second, seed):
    rng = random.Random(seed)
    board = Board()
    while not board.is_over:
        board = board.play(choose_column(board, (first, second)[board.to_move], rng))
    return board


def test_levels_run_from_beginner_to_perfect():
    assert list(Level) == ["beginner", "easy", "medium", "hard", "perfect"]


@pytest.mark.parametrize("level", Level)
def test_no_level_throws_away_a_win_in_one(level):
    rng = random.Random(1)
    winnable = [board for board in BOARDS if wins_at_once(board)]

    assert len(winnable) > 50
    for board in winnable:
        assert choose_column(board, level, rng) in wins_at_once(board)


@pytest.mark.parametrize("level", list(Level)[1:])
def test_above_beginner_nobody_allows_a_win_in_one_that_could_be_stopped(level):
    rng = random.Random(1)
    risky = [
        board
        for board in BOARDS
        if not wins_at_once(board) and 0 < len(safe_columns(board)) < len(board.legal_columns())
    ]

    assert len(risky) > 30
    for board in risky:
        assert choose_column(board, level, rng) in safe_columns(board)


@pytest.mark.parametrize("level", list(Level)[1:])
def test_facing_two_threats_it_still_blocks_one(level):
    assert choices("44553", level) == {2, 6}


def test_a_beginner_sometimes_blocks_and_sometimes_forgets():
    assert choices("12121", Level.beginner) > {1}


def test_easy_walks_into_a_trap_that_medium_sees():
    assert choices("445", Level.medium) <= {3, 6}
    assert not choices("445", Level.easy) <= {3, 6}


def test_perfect_wins_soonest_and_loses_last():
    rng = random.Random(1)
    for seed in range(80):
        board = quiet_board(seed, seed % 40)
        scores = analyse(board)

        assert scores[choose_column(board, Level.perfect, rng)] == max(scores.values())


def test_when_lost_perfect_leaves_the_fewest_winning_replies():
    mattered = 0
    for seed in range(100):
        board = quiet_board(seed, 5 + seed % 6)
        scores = analyse(board)
        if max(scores.values()) >= 0 or not safe_columns(board):
            continue
        replies = {
            column: sum(reply > 0 for reply in analyse(board.play(column)).values())
            for column, score in scores.items()
            if score == max(scores.values())
        }
        mattered += len(set(replies.values())) > 1

        column = choose_column(board, Level.perfect, random.Random(seed))
        assert replies[column] == min(replies.values())
    assert mattered >= 3


@pytest.mark.parametrize("opponent", Level)
def test_perfect_wins_when_it_starts(opponent):
    assert play(Level.perfect, opponent, seed=1).winner == 0


@pytest.mark.parametrize("level", Level)
def test_play_varies_between_games_but_a_seed_repeats_one(level):
    games = [play(level, level, seed) for seed in (1, 2, 3, 1)]

    assert games[0] == games[3]
    assert len(set(games)) == 3


@pytest.mark.parametrize("level", Level)
def test_the_last_cell_is_played_and_then_there_is_no_move(level):
    assert choices(DRAWN[:-1], level) == {4}
    with pytest.raises(IllegalMove, match="over"):
        choices(DRAWN, level)


@pytest.mark.parametrize("level", Level)
def test_thinking_can_be_cancelled(level):
    cancel = Cancel()
    cancel.set()

    with pytest.raises(Cancelled):
        choose_column(Board(), level, random.Random(1), cancel)
