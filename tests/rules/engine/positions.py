"""Seeded positions for the engine's tests."""

import random

from rules.classic import Board
from rules.engine.levels import choose_column

DRAWN = "547125662261271266215743771576315353334444"


def wins_at_once(board):
    return [column for column in board.legal_columns() if board.play(column).winner is not None]


def safe_columns(board):
    return [column for column in board.legal_columns() if not wins_at_once(board.play(column))]


def quiet_moves(seed, discs):
    """A random game of that length in which nobody ever had a win in one."""
    rng = random.Random(seed)
    board, moves = Board(), ""
    while len(moves) < discs:
        if columns := safe_columns(board):
            column = rng.choice(columns)
            board, moves = board.play(column), f"{moves}{column}"
        else:
            board, moves = Board(), ""
    return moves


def quiet_board(seed, discs):
    return Board.from_moves(quiet_moves(seed, discs))


def careless_boards(games):
    """Every unfinished position of some wholly random games, so full of open threats."""
    rng = random.Random(1)
    for _ in range(games):
        board = Board()
        while not board.is_over:
            yield board
            board = board.play(rng.choice(board.legal_columns()))


def played_game(seed, *levels):
    """A whole game between two computer levels."""
    rng, board, moves = random.Random(seed), Board(), ""
    while not board.is_over:
        column = choose_column(board, levels[board.to_move], rng)
        board, moves = board.play(column), f"{moves}{column}"
    return moves


def careless_game(seed):
    """A quiet start, and then wholly random moves to the end."""
    rng, moves = random.Random(seed), quiet_moves(seed, 14)
    while columns := Board.from_moves(moves).legal_columns():
        moves += str(rng.choice(columns))
    return moves
