"""What one seat may know, and the questions its turn panel asks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules.errors import IllegalMove
from rules.tiles.move import Move
from rules.tiles.pieces import Icon, Mission, Tile
from rules.tiles.table import Cell, Table, reading_order
from rules.tiles.turn import (
    TurnReport,
    picked_tile,
    take_turn,
    why_not_place,
    why_not_remove,
    why_not_rotate,
)

GAME_OVER = "The game is over."


@dataclass(frozen=True, slots=True)
class SeatView:
    """A game without anything that is secret from `seat`. Seat None is the public."""

    seat: int | None
    players: int
    to_move: int | None
    table: Table
    hand: tuple[Tile, ...]  # The mover's tiles. In Double-Handed, empty for everyone else.
    held: tuple[tuple[Mission, ...] | None, ...]  # By seat; None where hidden.
    completed: tuple[tuple[Mission, ...], ...]  # By seat.
    tiles_left: int  # Counts the mover's hand too.
    dropped: tuple[int, ...]
    winners: tuple[int, ...]
    younger: bool
    open_missions: bool
    double_handed: bool
    history: tuple[TurnReport, ...]

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(len, self.completed))

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    @property
    def last(self) -> TurnReport | None:
        return self.history[-1] if self.history else None


class Preview(NamedTuple):
    """The table as a move would leave it, and what the move would do and complete."""

    table: Table
    report: TurnReport


def mover(view: SeatView) -> int:
    """The view's own seat. Raises IllegalMove unless it is that seat's turn."""
    if view.to_move is None:
        raise IllegalMove(GAME_OVER)
    if view.seat != view.to_move:
        raise IllegalMove("It is not your turn.")
    return view.to_move


def placements(view: SeatView, pick: int = 1) -> list[Cell]:
    """Where the picked tile may go, in reading order: free cells, and any tile for a cross."""
    tile, table = _tile_in_hand(view, pick), view.table
    cells = reading_order([*table.free_cells(), *table.stacks])
    return [cell for cell in cells if why_not_place(table, tile, cell) is None]


def rotate_targets(view: SeatView, move: Move) -> list[Cell]:
    """The tiles that may be turned once the move's tile is down; none without a rotate icon."""
    return _targets(view, move, Icon.ROTATE, why_not_rotate)


def remove_targets(view: SeatView, move: Move) -> list[Cell]:
    """The tiles that may be removed once the move's tile is down; none without a minus icon."""
    return _targets(view, move, Icon.MINUS, why_not_remove)


def preview(view: SeatView, move: Move) -> Preview:
    """Try a move from the mover's view. Raises IllegalMove exactly as `Game.play` would."""
    seat = mover(view)
    held = None if view.younger else view.held[seat]
    return Preview(*take_turn(view.table, seat, view.hand, held, move))


def _tile_in_hand(view: SeatView, pick: int) -> Tile:
    if not view.hand:
        mover(view)  # Says why there is no tile to see.
    return picked_tile(view.hand, pick)


def _targets(
    view: SeatView, move: Move, icon: Icon, why_not: Callable[[Table, Cell, Cell], str | None]
) -> list[Cell]:
    tile = _tile_in_hand(view, move.pick)
    if tile.icon is not icon:
        return []
    table = view.table.with_tile(move.cell, tile)
    return [cell for cell in table.cells() if why_not(table, move.cell, cell) is None]
