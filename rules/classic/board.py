"""The Four in a Row board, as two bitboards.

Bit `7 * (column - 1) + (row - 1)` is a cell, with row 1 at the bottom. The seventh bit of each
column is always clear, so no line can wrap from one column into the next.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from rules.errors import IllegalMove

WIDTH = 7
HEIGHT = 6
COLUMNS = range(1, WIDTH + 1)
ROWS = range(1, HEIGHT + 1)

_STRIDE = HEIGHT + 1
_DIRECTIONS = (1, _STRIDE, _STRIDE - 1, _STRIDE + 1)
_COLUMN_BY_DIGIT = {str(column): column for column in COLUMNS}

Cell = tuple[int, int]
"""(column, row), both from 1, with row 1 at the bottom."""


class ColumnFull(IllegalMove):
    def __init__(self, column: int) -> None:
        super().__init__(column)
        self.column = column

    def __str__(self) -> str:
        return f"Column {self.column} is full."


def _bit(column: int, row: int) -> int:
    return 1 << (_STRIDE * (column - 1) + row - 1)


@lru_cache(maxsize=256)  # One move asks several times whether the same board is over.
def _discs_in_lines(discs: int) -> int:
    found = 0
    for shift in _DIRECTIONS:
        pairs = discs & (discs >> shift)
        if starts := pairs & (pairs >> 2 * shift):
            found |= starts | starts << shift | starts << 2 * shift | starts << 3 * shift
    return found


@dataclass(frozen=True, slots=True)
class Board:
    """An immutable position. Player 0 moved first. `Board()` is the empty board."""

    first_discs: int = 0
    second_discs: int = 0

    @classmethod
    def from_moves(cls, moves: str) -> Board:
        """Play a string of columns such as "4453". Raises IllegalMove, naming the bad move."""
        board = cls()
        for number, digit in enumerate(moves, start=1):
            try:
                board = board.play(parse_column(digit))
            except IllegalMove as error:
                raise IllegalMove(f"Move {number} ({digit!r}): {error}") from None
        return board

    def play(self, column: int) -> Board:
        """Drop the next disc into column 1-7. Raises IllegalMove."""
        if isinstance(column, bool) or not isinstance(column, int) or column not in COLUMNS:
            raise IllegalMove(f"There is no column {column!r}. Columns are 1 to {WIDTH}.")
        if self.is_over:
            raise IllegalMove("The game is already over.")
        height = self.height(column)
        if height == HEIGHT:
            raise ColumnFull(column)
        disc = _bit(column, height + 1)
        if self.to_move == 0:
            return Board(self.first_discs | disc, self.second_discs)
        return Board(self.first_discs, self.second_discs | disc)

    def legal_columns(self) -> list[int]:
        """The columns that can be played, in order; none once the game is over."""
        if self.is_over:
            return []
        occupied = self.occupied
        return [column for column in COLUMNS if not occupied & _bit(column, HEIGHT)]

    @property
    def winner(self) -> int | None:
        """0 if the player who moved first has four in a row, 1 for the other, else None."""
        if _discs_in_lines(self.first_discs):
            return 0
        return 1 if _discs_in_lines(self.second_discs) else None

    @property
    def is_over(self) -> bool:
        """Whether someone has won or the board is full."""
        return self.disc_count == WIDTH * HEIGHT or self.winner is not None

    @property
    def occupied(self) -> int:
        return self.first_discs | self.second_discs

    @property
    def disc_count(self) -> int:
        return self.occupied.bit_count()

    @property
    def to_move(self) -> int:
        return self.disc_count % 2

    def height(self, column: int) -> int:
        return (self.occupied >> _STRIDE * (column - 1) & (1 << HEIGHT) - 1).bit_count()

    def owner(self, column: int, row: int) -> int | None:
        bit = _bit(column, row)
        if self.first_discs & bit:
            return 0
        return 1 if self.second_discs & bit else None

    def winning_cells(self) -> frozenset[Cell]:
        """Every disc of every line of four or more."""
        lit = _discs_in_lines(self.first_discs) | _discs_in_lines(self.second_discs)
        if not lit:
            return frozenset()
        return frozenset((c, r) for c in COLUMNS for r in ROWS if lit & _bit(c, r))


def parse_column(text: str) -> int:
    """Read one column digit. Raises IllegalMove."""
    if text not in _COLUMN_BY_DIGIT:
        raise IllegalMove(f"A move is a column from 1 to {WIDTH}.")
    return _COLUMN_BY_DIGIT[text]


def require_board(given: object) -> None:
    """For public functions, which are often handed the moves by mistake."""
    if not isinstance(given, Board):
        raise TypeError(f'Give a Board, such as Board.from_moves("4453"), not {given!r}.')
