"""Puzzles, found in games that the computer plays against itself and in a player's lessons."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from rules.cancel import Cancel
from rules.classic.board import Board
from rules.engine.lessons import SIGHT, Lesson
from rules.engine.levels import Level, choose_column
from rules.engine.scores import loss_score, win_score
from rules.engine.solver import columns_reaching, reaches, score_between, solve
from rules.engine.tactics import best_columns, blocks, lasting, most_central

SAVE = 0
"""The `win_in` of a puzzle that asks for one move, which does not lose."""


class Difficulty(StrEnum):
    easy = "easy"
    medium = "medium"
    hard = "hard"


@dataclass(frozen=True, slots=True)
class Puzzle:
    """After `moves`, the player to move wins with their `win_in`-th disc, or has to `SAVE`."""

    moves: str
    win_in: int


@dataclass(frozen=True, slots=True)
class Solved:
    moves: str
    """The whole game, with the disc that won or saved it."""


@dataclass(frozen=True, slots=True)
class Wrong:
    score: int
    """The column's value as `analyse` gives it. It is positive for a win that is too slow."""


_LENGTHS = {Difficulty.easy: (2,), Difficulty.medium: (3, 4), Difficulty.hard: (5, 6)}
_DANGERS = {Difficulty.easy: 2, Difficulty.medium: 3, Difficulty.hard: 5}
_DISCS = range(10, 29)
_FEWEST_CHOICES = 4


def make_puzzle(seed: int, difficulty: Difficulty, cancel: Cancel | None = None) -> Puzzle:
    """The same puzzle for the same arguments, with exactly one best move. Raises Cancelled."""
    rng = random.Random(f"{difficulty} {seed}")
    win_in = rng.choice(_LENGTHS[difficulty])
    return Puzzle(_search(rng, win_in, _is_win, cancel), win_in)


def make_save(seed: int, difficulty: Difficulty, cancel: Cancel | None = None) -> Puzzle:
    """A position in which one column does not lose, and the rest lose soon. Raises Cancelled."""
    rng = random.Random(f"save {difficulty} {seed}")
    return Puzzle(_search(rng, _DANGERS[difficulty], _is_save, cancel), SAVE)


def lesson_puzzle(moves: str, lesson: Lesson, cancel: Cancel | None = None) -> Puzzle | None:
    """A lesson of that game as a puzzle. None if it was lost, or the answer is out of sight."""
    before = moves[: lesson.number - 1]
    if lesson.missed:
        return Puzzle(before, lesson.win_in)
    board = Board.from_moves(before)
    safe = lasting(board, SIGHT, cancel)
    return Puzzle(before, SAVE) if safe and columns_reaching(board, 0, cancel) == safe else None


def _search(
    rng: random.Random,
    depth: int,
    fits: Callable[[Board, int, Cancel | None], bool],
    cancel: Cancel | None,
) -> str:
    # Players who cannot see the win coming walk into it, as people do.
    level = Level.easy if depth <= 3 else Level.medium
    while True:
        board, moves = Board(), ""
        while not board.is_over and len(moves) < _DISCS.stop:
            if len(moves) in _DISCS and fits(board, depth, cancel):
                return moves
            column = choose_column(board, level, rng, cancel)
            board, moves = board.play(column), f"{moves}{column}"


def _is_save(board: Board, danger: int, cancel: Cancel | None) -> bool:
    return (
        not blocks(board)
        and len(lasting(board, danger, cancel)) == 1
        and len(lasting(board, danger - 1, cancel)) > 1
        and len(lasting(board, 1, cancel)) >= _FEWEST_CHOICES
        and reaches(board, 0, cancel)
        # With a win in sight, it would be a puzzle of the other kind.
        and not reaches(board, max(win_score(board, SIGHT), 1), cancel)
    )


def _is_win(board: Board, win_in: int, cancel: Cancel | None) -> bool:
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
    if puzzle.win_in == SAVE:
        return Solved(f"{puzzle.moves}{column}") if score >= 0 else Wrong(score)
    if score <= 0 or score < win_score(before, puzzle.win_in):
        return Wrong(score)
    defence = most_central(best_columns(board, -score, cancel))
    return Puzzle(f"{puzzle.moves}{column}{defence}", puzzle.win_in - 1)
