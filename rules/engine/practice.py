"""Playing a position again, against perfect play."""

from dataclasses import dataclass

from rules.cancel import Cancel
from rules.classic.board import Board
from rules.engine.lessons import in_sight
from rules.engine.scores import LIMIT, result
from rules.engine.solver import score_between, solve
from rules.engine.tactics import best_columns, most_central


@dataclass(frozen=True, slots=True)
class Try:
    found: bool
    """Whether the column keeps the result, and wastes no move where the end is in sight."""
    score: int
    """The column's value, as `analyse` gives it."""
    reply: int | None
    """None if the column ended the game."""


def try_column(board: Board, column: int, cancel: Cancel | None = None) -> Try:
    """Raises IllegalMove for a column that cannot be played, and Cancelled."""
    after = board.play(column)
    got = -solve(after, cancel=cancel)
    best = score_between(board, got, LIMIT, cancel)
    is_far = not in_sight(board, best) and not in_sight(board, got)
    return Try(
        found=got == best or (is_far and result(got) == result(best)),
        score=got,
        reply=None if after.is_over else most_central(best_columns(after, -got, cancel)),
    )
