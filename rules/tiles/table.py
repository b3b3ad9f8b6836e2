"""The tiles in play. x grows to the right and y downwards."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.tiles.pieces import BLANK, Tile

Cell = tuple[int, int]
Dot = tuple[int, int]

# Where each of `Tile.dots` sits within its cell.
CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))
_CORNER_INDEX = ((0, 1), (3, 2))


def sides(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    x, y = cell
    return (x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)


def reading_order(cells: Iterable[Cell]) -> list[Cell]:
    return sorted(cells, key=lambda cell: (cell[1], cell[0]))


def cell_name(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


@dataclass(frozen=True, slots=True)
class Table:
    """`stacks` maps each occupied cell to its tiles, bottom first. Only the top one counts."""

    stacks: Mapping[Cell, tuple[Tile, ...]]

    def __hash__(self) -> int:
        return hash(frozenset(self.stacks.items()))

    def top(self, cell: Cell) -> Tile | None:
        stack = self.stacks.get(cell)
        return stack[-1] if stack else None

    def dot(self, x: int, y: int) -> str:
        """The character showing at a dot's coordinates; blank where there is no tile."""
        stack = self.stacks.get((x >> 1, y >> 1))
        return stack[-1].dots[_CORNER_INDEX[y & 1][x & 1]] if stack else BLANK

    def cells(self) -> list[Cell]:
        """The occupied cells, in reading order."""
        return reading_order(self.stacks)

    def free_cells(self) -> list[Cell]:
        """The empty cells that share a side with a tile, in reading order."""
        beside = {side for cell in self.stacks for side in sides(cell)}
        return reading_order(beside.difference(self.stacks))

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """The leftmost, top, rightmost and bottom occupied coordinates, all inclusive."""
        xs, ys = zip(*self.stacks, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def touches(self, cell: Cell) -> bool:
        return not self.stacks.keys().isdisjoint(sides(cell))

    def is_enclosed(self, cell: Cell) -> bool:
        return all(side in self.stacks for side in sides(cell))

    def with_tile(self, cell: Cell, tile: Tile) -> Table:
        return Table({**self.stacks, cell: (*self.stacks.get(cell, ()), tile)})

    def with_top_turned(self, cell: Cell, quarters: int) -> Table:
        *below, top = self.stacks[cell]
        return Table({**self.stacks, cell: (*below, top.turned(quarters))})

    def without_top(self, cell: Cell) -> Table:
        stacks = dict(self.stacks)
        if below := stacks.pop(cell)[:-1]:
            stacks[cell] = below
        return Table(stacks)
