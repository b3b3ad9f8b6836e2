"""The mistakes that a person could have seen, each with its reason."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import reduce

from rules.cancel import Cancel
from rules.classic.board import Board, Cell
from rules.engine.lines import best_column, best_line
from rules.engine.scores import moves_to_end
from rules.engine.solver import columns_reaching
from rules.engine.tactics import blocks

SIGHT = 4
"""How many of the winner's moves a person can be asked to see ahead."""
_MARGIN = 3  # Moves thrown away before a slower win or a quicker loss is worth a lesson.


class Reason(Enum):
    MISSED_FOUR = auto()
    MISSED_TWO_THREATS = auto()
    MISSED_WIN = auto()
    LEFT_THREE = auto()
    PLAYED_UNDER = auto()
    ALLOWED_TWO_THREATS = auto()
    NO_SAFE_COLUMN = auto()
    ALLOWED_WIN = auto()


@dataclass(frozen=True, slots=True)
class Lesson:
    number: int
    played: int
    better: int
    reason: Reason
    missed: bool
    """Whether the win was the player's own, and not one that they gave the opponent."""
    win_in: int
    """The winner's discs in `line`."""
    line: tuple[int, ...]
    """From before the move to four in a row. It starts with `better` if missed, else `played`."""
    threats: frozenset[Cell]
    """Where the winner can make four, as the line ends."""

    @property
    def player(self) -> int:
        """0 for whoever moved first."""
        return (self.number - 1) % 2


def in_sight(board: Board, score: int) -> bool:
    """Whether a score of this board, or of one of its columns, is a win or loss that is near."""
    return score != 0 and moves_to_end(board, score) <= SIGHT


def find_lesson(
    board: Board, played: int, best: int, got: int, cancel: Cancel | None = None
) -> Lesson | None:
    """What playing a column teaches, given the board's score and the column's."""
    missed = best > 0 and in_sight(board, best) and (got <= 0 or best - got >= _MARGIN)
    allowed = got < 0 and in_sight(board, got) and (best >= 0 or best - got >= _MARGIN)
    if missed and allowed:
        missed = moves_to_end(board, best) <= moves_to_end(board, got)  # The easier one to see.
    elif not (missed or allowed):
        return None

    won, score = (board, best) if missed else (board.play(played), -got)
    line = tuple(best_line(won, score, cancel))
    win_in = moves_to_end(won, score)
    if win_in > 1:
        lost = reduce(Board.play, line[:-2], won)
        threats = _last_threats(lost) | _landings(lost.play(line[-2]), [line[-1]])
        reason = _forced_reason(missed, _finishes(won, score, cancel))
    elif missed:
        reason, threats = Reason.MISSED_FOUR, _landings(board, _wins(board))
    elif unblocked := set(blocks(board)) - {played}:
        reason, threats = Reason.LEFT_THREE, _landings(board, sorted(unblocked))
        line = (min(unblocked),)
    else:
        reason, threats = Reason.PLAYED_UNDER, _landings(won, [played])
    return Lesson(
        number=board.disc_count + 1,
        played=played,
        better=best_column(board, best, cancel),
        reason=reason,
        missed=missed,
        win_in=win_in,
        line=line if missed else (played, *line),
        threats=threats,
    )


class _Finish(Enum):
    TWO_THREATS = auto()
    NO_SAFE_COLUMN = auto()


def _forced_reason(missed: bool, finishes: set[_Finish]) -> Reason:
    """A way of winning is named only if every longest defence ends in it."""
    if finishes == {_Finish.TWO_THREATS}:
        return Reason.MISSED_TWO_THREATS if missed else Reason.ALLOWED_TWO_THREATS
    if missed:
        return Reason.MISSED_WIN
    return Reason.NO_SAFE_COLUMN if finishes == {_Finish.NO_SAFE_COLUMN} else Reason.ALLOWED_WIN


def _finishes(board: Board, score: int, cancel: Cancel | None) -> set[_Finish]:
    """How the mover's win, in two or more, comes about against each longest defence."""
    lost = board.play(best_column(board, score, cancel))
    if moves_to_end(board, score) == 2:
        # A lone threat can be blocked, so here it has a second one on top of it.
        return {_Finish.TWO_THREATS if blocks(lost) else _Finish.NO_SAFE_COLUMN}
    defences = columns_reaching(lost, -score, cancel)
    return {finish for c in defences for finish in _finishes(lost.play(c), score, cancel)}


def _last_threats(lost: Board) -> frozenset[Cell]:
    """The cells that beat a mover whose every column loses at once."""
    blocking = blocks(lost)
    if len(blocking) > 1:
        return _landings(lost, blocking)
    above = {(c, lost.height(c) + 2) for c in blocking or lost.legal_columns()}
    return _landings(lost, blocking) | above


def _wins(board: Board) -> list[int]:
    return [column for column in board.legal_columns() if board.play(column).winner is not None]


def _landings(board: Board, columns: list[int]) -> frozenset[Cell]:
    return frozenset((column, board.height(column) + 1) for column in columns)
