"""The tile table as bitboards, one bit a dot, so that a position is weighed in microseconds."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from rules.tiles.patterns import FORMS, Pattern
from rules.tiles.pieces import COLOURS, Colour, Mission, Tile
from rules.tiles.table import CORNERS, Cell, Table

# Empty cells round the table: one for the next tile, and one for the free cells beside it.
_MARGIN = 2


class Dots(NamedTuple):
    colours: dict[Colour, int]
    occupied: int


class Frame:
    """Gives a bit to each dot on and around some cells."""

    def __init__(self, cells: Iterable[Cell]) -> None:
        xs, ys = zip(*cells, strict=True)
        self._left, self._top = min(xs) - _MARGIN, min(ys) - _MARGIN
        self._columns = max(xs) + _MARGIN + 1 - self._left
        self._rows = max(ys) + _MARGIN + 1 - self._top
        self._stride: int = 2 * self._columns
        self._corners = [1 << self._shift(x, y) for x, y in CORNERS]
        self._whole_cell = sum(self._corners)
        one_row = sum(1 << 2 * x for x in range(self._columns))
        self._top_lefts = sum(one_row << self._shift(0, 2 * y) for y in range(self._rows))
        self._forms = {
            shape: [[self._shift(x, y) for x, y in form] for form in forms]
            for shape, forms in FORMS.items()
        }
        self._splits = {
            shape: [split for form in forms for split in self._split_in_two(form)]
            for shape, forms in FORMS.items()
        }

    def read(self, table: Table) -> Dots:
        dots = Dots(dict.fromkeys(Colour, 0), 0)
        for cell, stack in table.stacks.items():
            dots = self.showing(dots, cell, stack[-1])
        return dots

    def showing(self, dots: Dots, cell: Cell, tile: Tile | None) -> Dots:
        """The dots with that tile, or with nothing, on top at a cell."""
        shift = self._shift(2 * (cell[0] - self._left), 2 * (cell[1] - self._top))
        whole = self._whole_cell << shift
        if dots.occupied & whole:
            colours = {colour: bits & ~whole for colour, bits in dots.colours.items()}
        else:
            colours = dots.colours.copy()
        if tile is None:
            return Dots(colours, dots.occupied & ~whole)
        for letter, corner in zip(tile.dots, self._corners, strict=True):
            if letter in COLOURS:
                colours[COLOURS[letter]] |= corner << shift
        return Dots(colours, dots.occupied | whole)

    def free(self, dots: Dots) -> int:
        """The dots of the free cells."""
        taken, down = dots.occupied, 2 * self._stride
        return (taken << 2 | taken >> 2 | taken << down | taken >> down) & ~taken

    def new_patterns(self, before: Dots, after: Dots, mission: Mission) -> int:
        """How many of the mission's patterns have appeared."""
        old, new = before.colours[mission.colour], after.colours[mission.colour]
        if not new & ~old:
            return 0
        count = 0
        for a, b, c, d in self._forms[mission.shape]:
            if made := new >> a & new >> b & new >> c & new >> d:
                count += (made & ~(old >> a & old >> b & old >> c & old >> d)).bit_count()
        return count

    def gaps(self, dots: Dots, mission: Mission) -> int:
        """The dots that would each complete the mission by taking its colour."""
        bits, gaps = dots.colours[mission.colour], 0
        for _, b, c, d in self._forms[mission.shape]:
            second, third, fourth = bits >> b, bits >> c, bits >> d
            front, back = bits & second, third & fourth
            gaps |= second & back | (bits & back) << b | (front & fourth) << c
            gaps |= (front & third) << d
        return gaps & ~bits

    def halves(self, dots: Dots, mission: Mission) -> tuple[int, int]:
        """How many patterns lack two dots in empty cells: in one cell, and in two."""
        bits, empty = dots.colours[mission.colour], ~dots.occupied
        together = apart = 0
        for a, b, c, d, same_cell in self._splits[mission.shape]:
            if (half := bits >> a & bits >> b) and (half := half & empty >> c & empty >> d):
                together += (half & same_cell).bit_count()
                apart += (half & ~same_cell).bit_count()
        return together, apart

    def _shift(self, x: int, y: int) -> int:
        return y * self._stride + x

    def _split_in_two(self, form: Pattern) -> Iterable[tuple[int, ...]]:
        """Two dots present, two missing, and the starts from which the missing share a cell."""
        for missing in combinations(form, 2):
            present = [dot for dot in form if dot not in missing]
            same_cell = sum(
                self._top_lefts << self._shift(dx, dy)
                for dx, dy in CORNERS
                if len({((x + dx) // 2, (y + dy) // 2) for x, y in missing}) == 1
            )
            yield *(self._shift(x, y) for x, y in (*present, *missing)), same_cell
