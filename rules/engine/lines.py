"""How a position goes on with best play."""

from collections.abc import Iterator

from rules.cancel import Cancel
from rules.classic.board import Board
from rules.engine.solver import reaches
from rules.engine.tactics import CENTRE, blocks


def best_column(board: Board, score: int, cancel: Cancel | None = None) -> int:
    """A column that keeps `score`, the board's exact score: a block, or else the most central."""
    blocking = blocks(board)
    columns = sorted(board.legal_columns(), key=lambda c: (c not in blocking, abs(c - CENTRE)))
    return next(c for c in columns if not reaches(board.play(c), 1 - score, cancel))


def best_line(board: Board, score: int, cancel: Cancel | None = None) -> Iterator[int]:
    """Both players' best columns to the end of the game, each found only when it is asked for."""
    while not board.is_over:
        column = best_column(board, score, cancel)
        yield column
        board, score = board.play(column), -score
