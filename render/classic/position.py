"""A view worked out into what is on the board and how the game stands."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from render.classic.view import BoardView
from rules.classic.board import COLUMNS, Board, Cell

Line = tuple[Cell, ...]

_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


@dataclass(frozen=True)
class Position:
    """Players are colours here, as in the view, whoever moved first."""

    view: BoardView
    board: Board

    @classmethod
    def of(cls, view: BoardView) -> Position:
        """Raises IllegalMove if the view's moves cannot be played."""
        return cls(view, Board.from_moves(view.moves))

    @cached_property
    def discs(self) -> dict[Cell, int]:
        """The colour in each filled cell, by column and then upwards."""
        return {
            (column, row): self.view.first ^ (self.board.owner(column, row) == 1)
            for column in COLUMNS
            for row in range(1, self.board.height(column) + 1)
        }

    @cached_property
    def lines(self) -> list[Line]:
        """Every four in a row. A longer line is several that overlap."""
        lit = self.board.winning_cells()
        fours = (
            tuple((column + step * across, row + step * up) for step in range(4))
            for column, row in sorted(lit)
            for across, up in _DIRECTIONS
        )
        return [four for four in fours if lit.issuperset(four)]

    @property
    def last(self) -> Cell | None:
        if len(self.view.moves) <= self.view.opening:
            return None
        column = int(self.view.moves[-1])
        return column, self.board.height(column)

    @property
    def to_move(self) -> int:
        return self.view.first ^ self.board.to_move

    @cached_property
    def winner(self) -> int | None:
        return 1 - self.to_move if self.lines else self.view.winner

    @cached_property
    def over(self) -> bool:
        view = self.view
        return view.over or view.no_result or self.winner is not None or self.board.is_over

    def landing(self, column: int) -> Cell:
        """Where a disc dropped into `column` would rest. Raises IllegalMove."""
        return column, self.board.play(column).height(column)
