"""Exact scores of positions."""

from rules.classic import Board
from rules.engine.cancel import Cancel


def solve(board: Board, *, cancel: Cancel | None = None) -> int:
    raise NotImplementedError


def analyse(board: Board, *, cancel: Cancel | None = None) -> dict[int, int]:
    raise NotImplementedError
