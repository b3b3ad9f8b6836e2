"""What a score means.

A score is for the player to move, under perfect play. A draw is 0, a win is 22 minus the discs
that the winner will have played, and a loss is the negative of the opponent's score.
"""

from rules.classic.board import Board

LIMIT = 22
"""Beyond every score."""


def result(score: int) -> int:
    """1 for a win, 0 for a draw and -1 for a loss."""
    return (score > 0) - (score < 0)


def win_score(board: Board, moves: int) -> int:
    """The mover's score for winning with their `moves`-th disc from now; under 1 if too late."""
    return LIMIT - board.disc_count // 2 - moves


def loss_score(board: Board, moves: int) -> int:
    """The mover's score for losing to the opponent's `moves`-th disc from now."""
    return (board.disc_count + 1) // 2 + moves - LIMIT


def moves_to_end(board: Board, score: int) -> int:
    """How many more discs the winner plays, given `solve(board)` or a value of `analyse(board)`.

    A win at once is 1. For a draw it is the discs that the player to move has left.
    """
    if score > 0:
        return win_score(board, 0) - score
    if score < 0:
        return score - loss_score(board, 0)
    return (43 - board.disc_count) // 2
