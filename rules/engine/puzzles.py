"""Win-in-N puzzles, found in games that the computer plays against itself."""

import random
from dataclasses import dataclass
from enum import StrEnum

from rules.cancel import Cancel
from rules.classic.board import Board
from rules.engine.levels import Level, choose_column
from rules.engine.scores import loss_score, win_score
from rules.engine.solver import columns_reaching, score_between, solve
from rules.engine.tactics import best_columns, most_central


class Difficulty(StrEnum):
    easy = "easy"
    medium = "medium"
    hard = "hard"


@dataclass(frozen=True, slots=True)
class Puzzle:
    """After `moves`, the player to move wins with their `win_in`-th disc."""

    moves: str
    win_in: int


@dataclass(frozen=True, slots=True)
class Solved:
    moves: str
    """The whole game, with the winning disc."""


@dataclass(frozen=True, slots=True)
class Wrong:
    score: int
    """The column's value as `analyse` gives it. It is positive for a win that is too slow."""


_LENGTHS = {Difficulty.easy: (2,), Difficulty.medium: (3, 4), Difficulty.hard: (5, 6)}
_DISCS = range(10, 29)
_FEWEST_CHOICES = 4


def make_puzzle(seed: int, difficulty: Difficulty, cancel: Cancel | None = None) -> Puzzle:
    """The same puzzle for the same arguments, with exactly one best move. Raises Cancelled."""
    rng = random.Random(f"{difficulty} {seed}")
    win_in = rng.choice(_LENGTHS[difficulty])
    while True:
        # Players who cannot see the win coming walk into it, as people do.
        level = Level.easy if win_in <= 3 else Level.medium
        board, moves = Board(), ""
        while not board.is_over and len(moves) < _DISCS.stop:
            if len(moves) in _DISCS and _is_puzzle(board, win_in, cancel):
                return Puzzle(moves, win_in)
            column = choose_column(board, level, rng, cancel)
            board, moves = board.play(column), f"{moves}{column}"


def _is_puzzle(board: Board, win_in: int, cancel: Cancel | None) -> bool:
    score = win_score(board, win_in)
    return (
        score_between(board, score - 1, score + 1, cancel) == score
        and len(columns_reaching(board, score, cancel)) == 1
        # The answer must not be given away by every other column losing at once.
        and len(columns_reaching(board, loss_score(board, 2), cancel)) >= _FEWEST_CHOICES
    )


def answer(puzzle: Puzzle, column: int, cancel: Cancel | None = None) -> Puzzle | Solved | Wrong:
    """Try a column. A right one that does not yet win gives what is left after the best defence.

    Raises IllegalMove for a column that cannot be played, and Cancelled.
    """
    before = Board.from_moves(puzzle.moves)
    board = before.play(column)
    if board.winner is not None:
        return Solved(f"{puzzle.moves}{column}")
    score = -solve(board, cancel=cancel)
    if score <= 0 or score < win_score(before, puzzle.win_in):
        return Wrong(score)
    defence = most_central(best_columns(board, -score, cancel))
    return Puzzle(f"{puzzle.moves}{column}{defence}", puzzle.win_in - 1)
