"""Judging a game's moves against perfect play."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import fmean

from rules.cancel import Cancel
from rules.classic.board import Board
from rules.engine.scores import LIMIT, result
from rules.engine.solver import columns_reaching, score_between, solve
from rules.engine.tactics import most_central


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """A move that changed the result: 1 a win, 0 a draw, -1 a loss, for the player who made it."""

    number: int
    played: int
    better: int
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Review:
    moves: str
    scores: tuple[int, ...]
    """For the first mover, on the empty board and after each move."""
    turning_points: tuple[TurningPoint, ...]
    accuracy: tuple[float | None, float | None]
    """Percentages, first mover then second. None for a player who never moved."""


def review_game(moves: str, cancel: Cancel | None = None) -> Review:
    """Review a game, finished or not. Raises IllegalMove for a bad move string, and Cancelled."""
    # From the end backwards: each search leaves the table ready for the position before it,
    # which is worth at least what the move played there got.
    scores = [solve(Board.from_moves(moves), cancel=cancel)]
    boards = list(accumulate(map(int, moves), Board.play, initial=Board()))
    for board in reversed(boards[:-1]):
        scores.append(score_between(board, -scores[-1], LIMIT, cancel))
    scores.reverse()

    steps = [(before, -reply) for before, reply in pairwise(scores)]
    turning_points = tuple(
        TurningPoint(
            number=index + 1,
            played=int(moves[index]),
            better=most_central(columns_reaching(boards[index], before, cancel)),
            before=result(before),
            after=result(after),
        )
        for index, (before, after) in enumerate(steps)
        if result(before) != result(after)
    )
    return Review(
        moves=moves,
        scores=tuple(-score if ply % 2 else score for ply, score in enumerate(scores)),
        turning_points=turning_points,
        accuracy=(_accuracy(steps[0::2]), _accuracy(steps[1::2])),
    )


def _accuracy(steps: list[tuple[int, int]]) -> float | None:
    return fmean(_mark(before, after) for before, after in steps) if steps else None


def _mark(before: int, after: int) -> int:
    """Nothing for spoiling the result; else 100, less 10 for each move wasted, down to 50."""
    return 0 if result(before) != result(after) else max(100 - 10 * (before - after), 50)
