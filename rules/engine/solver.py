"""Exact scores, as `rules.engine.scores` defines them. Safe to call from several threads."""

import importlib
from types import ModuleType

from rules.cancel import Cancel, Cancelled
from rules.classic.board import Board, require_board
from rules.engine.scores import LIMIT

_NEVER = Cancel()
_runtime: ModuleType | None = None


def is_loaded() -> bool:
    """Whether the engine is compiled and ready, so that a call will not wait for `load`."""
    return _runtime is not None


def load() -> None:
    """Get the engine ready now. This blocks for seconds; any first use does it too."""
    _loaded()


def _loaded() -> ModuleType:
    global _runtime
    if _runtime is None:
        # The import lock makes other threads wait for the first.
        _runtime = importlib.import_module("rules.engine.runtime")
    return _runtime


def solve(board: Board, *, cancel: Cancel | None = None) -> int:
    """The score for the player to move. Raises Cancelled.

    A finished board scores as it ended: 0 if drawn, and otherwise the loser's negative score.
    """
    require_board(board)
    return score_between(board, -LIMIT, LIMIT, cancel)


def analyse(board: Board, *, cancel: Cancel | None = None) -> dict[int, int]:
    """The mover's score for each legal column, so none on a finished board. Raises Cancelled."""
    require_board(board)
    return {column: -solve(board.play(column), cancel=cancel) for column in board.legal_columns()}


def score_between(board: Board, low: int, high: int, cancel: Cancel | None = None) -> int:
    """The score, clamped to `low..high`. The narrower and further from 0, the less it costs."""
    runtime = _loaded()
    flag = (cancel or _NEVER).flag
    score: int = runtime.clamped_score(
        board.first_discs, board.second_discs, low, high, runtime.table, runtime.book, flag
    )
    if flag[0]:
        raise Cancelled
    return score


def reaches(board: Board, score: int, cancel: Cancel | None = None) -> bool:
    """Whether the player to move can get `score` or better."""
    return score_between(board, score - 1, score, cancel) == score


def columns_reaching(board: Board, score: int, cancel: Cancel | None = None) -> list[int]:
    """The columns that get the mover `score` or better."""
    return [
        column
        for column in board.legal_columns()
        if not reaches(board.play(column), 1 - score, cancel)
    ]
