"""Choosing between columns, for the levels, the review and the puzzles."""

from rules.cancel import Cancel
from rules.classic.board import Board
from rules.engine.scores import loss_score
from rules.engine.solver import columns_reaching

CENTRE = 4


def blocks(board: Board) -> list[int]:
    """The columns where the opponent would make four, if it were their turn."""
    # With the colours swapped, the mover's turn is played with the opponent's discs.
    swapped = Board(board.second_discs, board.first_discs)
    return [column for column in board.legal_columns() if swapped.play(column).winner is not None]


def lasting(board: Board, moves: int, cancel: Cancel | None) -> list[int]:
    """The columns that do not lose within that many of the opponent's moves."""
    return columns_reaching(board, min(loss_score(board, moves + 1), 0), cancel)


def best_columns(board: Board, score: int, cancel: Cancel | None) -> list[int]:
    """The columns that keep `score`, the board's exact score.

    In a lost position all of them hold out longest, so only the most testing are kept: those that
    block a four, and then those that leave the opponent the fewest winning replies.
    """
    columns = columns_reaching(board, score, cancel)
    if score >= 0 or len(columns) == 1:
        return columns
    replies = {
        column: len(columns_reaching(board.play(column), 1, cancel))
        for column in blocks(board) or columns
    }
    fewest = min(replies.values())
    return [column for column, count in replies.items() if count == fewest]


def most_central(columns: list[int]) -> int:
    return min(columns, key=lambda column: abs(column - CENTRE))
