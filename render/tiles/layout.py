"""Fitting a table into a picture: how large a cell is, and where each one goes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from render.tiles.sheet import INNER_WIDTH
from rules.tiles.table import Cell

READABLE = 40
"""The smallest cell whose number can be read at phone width."""
PADDING = 18
PART_GAP = 28
RULER = 36
_NOTE_HEIGHT = 34
_ROOM = (INNER_WIDTH - 2 * PADDING, 700)
_LEAST_HEIGHT = 300
_MOST_PARTS = 5
# Few sizes, so that sprites are shared and the table does not change scale at every move.
_SIZES = (104, 92, 82, 76, 69, 63, 58, 53, 49, 46, 43, 40, 36, 32, 28, 24, 20, 16, 12, 8)


@dataclass(frozen=True, slots=True)
class Area:
    """A rectangle of cells."""

    left: int
    top: int
    columns: int
    rows: int

    @staticmethod
    def around(cells: Iterable[Cell]) -> Area:
        xs, ys = zip(*cells, strict=True)
        return Area(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.left < self.columns and 0 <= cell[1] - self.top < self.rows

    def split(self, count: int) -> list[Area]:
        """Cut across the long side. Parts overlap by a cell, so no join between tiles is lost."""
        length = max(self.columns, self.rows)
        step = max(1, ceil((length - 1) / count))
        spans = [(start, min(step + 1, length - start)) for start in range(0, length - 1, step)]
        if self.columns >= self.rows:
            parts = [Area(self.left + start, self.top, span, self.rows) for start, span in spans]
        else:
            parts = [Area(self.left, self.top + start, self.columns, span) for start, span in spans]
        return parts or [self]


@dataclass(frozen=True, slots=True)
class Layout:
    """A table that is too long to read in one piece is folded, like lines of text."""

    parts: tuple[Area, ...]
    wide: bool
    """The parts lie one under another, not side by side."""
    ruler: int = 0
    """The room above and left of each part, for the names of its columns and rows."""

    @staticmethod
    def of(cells: Iterable[Cell], ruler: int = 0) -> Layout:
        area = Area.around(cells)
        whole, *folded = (
            Layout(tuple(area.split(count)), area.columns >= area.rows, ruler)
            for count in range(1, _MOST_PARTS + 1)
        )
        if whole.size >= READABLE:
            return whole
        best = max(folded, key=lambda layout: min(layout.size, READABLE))
        return best if best.size >= whole.size * 1.3 else whole

    @property
    def size(self) -> int:
        """The side of a cell."""
        return next((size for size in _SIZES if self._fits(size)), _SIZES[-1])

    @property
    def detail(self) -> int:
        """How many times to enlarge the picture, so that tiny cells can be read by zooming in."""
        return 1 if self.size >= 32 else 2 if self.size >= 20 else 3

    @property
    def height(self) -> int:
        return max(_LEAST_HEIGHT, min(self._extent(self.size)[1], _ROOM[1]) + 2 * PADDING)

    def origins(self) -> list[tuple[int, int]]:
        """The top left pixel of each part, from the top left of the table's panel."""
        size, first = self.size, self.parts[0]
        width, height = self._extent(size)
        x, y = (INNER_WIDTH - width) // 2 + self.ruler, (self.height - height) // 2 + self.ruler
        across = 0 if self.wide else first.columns * size + self.ruler + PART_GAP
        down = first.rows * size + self.ruler + PART_GAP if self.wide else 0
        return [(x + index * across, y + index * down) for index in range(len(self.parts))]

    def _fits(self, size: int) -> bool:
        width, height = self._extent(size)
        return width <= _ROOM[0] and height <= _ROOM[1]

    def _extent(self, size: int) -> tuple[int, int]:
        count, first = len(self.parts), self.parts[0]
        across, down = (1, count) if self.wide else (count, 1)
        gap, note = self.ruler + PART_GAP, _NOTE_HEIGHT if count > 1 else 0
        return (
            across * (first.columns * size + gap) - PART_GAP,
            down * (first.rows * size + gap) - PART_GAP + note,
        )
