"""The playing surface, with its tiles, labels and the marks of one turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from PIL import Image

from render.common.language import Language
from render.common.theme import BAD, BLUE, MUTED, TEXT, YELLOW, Rgb
from render.tiles import markers, sprites
from render.tiles.colours import SKY, TABLE_BLUE
from render.tiles.labels import rulers
from render.tiles.layout import PART_GAP, Area, Layout
from render.tiles.sheet import MARGIN, WIDTH, Sheet
from rules.tiles.pieces import Icon
from rules.tiles.table import Cell, Table
from rules.tiles.turn import Completion, TurnReport


@dataclass(frozen=True, slots=True)
class Contents:
    """Everything that lies on the table."""

    table: Table
    turn: TurnReport | None = None
    numbers: Mapping[Cell, str] = field(default_factory=dict)

    def cells(self) -> set[Cell]:
        return {*self.table.stacks, *self.numbers, *self.turn_cells()}

    def turn_cells(self) -> set[Cell]:
        """Where the turn placed, rotated, removed or completed something."""
        if self.turn is None:
            return set()
        targets = (action[0] for action in (self.turn.rotated, self.turn.removed) if action)
        patterns = ((x // 2, y // 2) for done in self.turn.completed for x, y in done.dots)
        return {self.turn.cell, *targets, *patterns}


def draw_playing_area(
    say: Language, sheet: Sheet, contents: Contents, layout: Layout, top: int, detail: int = 1
) -> None:
    """Draw this last: with a `detail` above 1 it enlarges the sheet."""
    size, origins, bottom = layout.size, layout.origins(), top + layout.height
    sheet.panel((MARGIN, top, WIDTH - MARGIN, bottom), TABLE_BLUE, BLUE)
    if len(origins) > 1:
        _draw_folds(say, sheet, layout, top)
    sheet.enlarge(detail)
    pad = min(markers.overhang(size * detail), 13 * detail)
    for area, (x, y) in zip(layout.parts, origins, strict=True):
        part = draw_area(contents, area, size * detail, pad)
        sheet.paste(part.image, (MARGIN + x) * detail - pad, (top + y) * detail - pad)


def draw_rulers(sheet: Sheet, table: Table, layout: Layout, top: int) -> None:
    """The letters and numbers that name that table's tiles, after `draw_playing_area`."""
    (columns, rows), scale = rulers(table), layout.detail
    size, back = layout.size * scale, (layout.ruler // 2 + 6) * scale
    height = min(30 * scale, round(size * 0.7))
    for area, (x, y) in zip(layout.parts, layout.origins(), strict=True):
        left, upper = (MARGIN + x) * scale, (top + y) * scale
        marks = [
            (columns.get(area.left + n), (left + n * size + size // 2, upper - back))
            for n in range(area.columns)
        ]
        marks += [
            (rows.get(area.top + n), (left - back, upper + n * size + size // 2))
            for n in range(area.rows)
        ]
        for name, at in marks:
            if name:
                sheet.write(name, at, height, YELLOW.face, min(size * 4 // 5, 36 * scale), "centre")


def draw_area(contents: Contents, area: Area, size: int, pad: int) -> Sheet:
    """Those cells alone, with `pad` pixels of table round them."""
    part = _Part(area, size, pad)
    stacks = {cell: stack for cell, stack in contents.table.stacks.items() if cell in area}
    for cell, number in contents.numbers.items():
        if cell in area:
            part.paste(sprites.free_cell(number, size), *part.corner(cell))
    for cell, stack in stacks.items():
        part.paste(sprites.tile(stack[-1], size), *part.corner(cell))
    if contents.turn:
        part.mark_turn(contents.turn)
    for cell, stack in stacks.items():
        if len(stack) > 1:
            part.mark_stack(cell, len(stack))
    return part


class _Part(Sheet):
    def __init__(self, area: Area, size: int, pad: int) -> None:
        super().__init__(area.columns * size + 2 * pad, area.rows * size + 2 * pad, TABLE_BLUE)
        self._area, self._size, self._pad = area, size, pad

    def corner(self, cell: Cell, outset: int = 0) -> tuple[int, int]:
        return (
            (cell[0] - self._area.left) * self._size + self._pad - outset,
            (cell[1] - self._area.top) * self._size + self._pad - outset,
        )

    def mark_turn(self, turn: TurnReport) -> None:
        actions = ((turn.rotated, Icon.ROTATE, SKY), (turn.removed, Icon.MINUS, BAD))
        targets = [(action[0], icon, colour) for action, icon, colour in actions if action]
        self._frame(turn.cell, SKY)
        for cell, _, colour in targets:
            self._frame(cell, colour)
        for completion in turn.completed:
            self._band(completion)
        for cell, icon, colour in targets:
            self._pin(markers.badge(icon, round(self._size * 0.4), colour), cell, 0.95, 0.05)

    def mark_stack(self, cell: Cell, height: int) -> None:
        self._pin(markers.tag(f"×{height}", round(self._size * 0.28), BLUE, TEXT), cell, 0.5, 0.48)

    def _pin(self, label: Image.Image, cell: Cell, across: float, down: float) -> None:
        """Centre a label that far into a cell, as fractions of its side."""
        if cell in self._area:
            x, y = self.corner(cell)
            left = round(x + self._size * across - label.width / 2)
            self.stamp(label, left, round(y + self._size * down - label.height / 2))

    def _frame(self, cell: Cell, colour: Rgb) -> None:
        if cell in self._area:
            outset = markers.overhang(self._size)
            self.stamp(markers.frame(self._size, colour), *self.corner(cell, outset))

    def _band(self, completion: Completion) -> None:
        cells = [(x // 2, y // 2) for x, y in completion.dots]
        if any(cell in self._area for cell in cells):
            span = Area.around(cells)
            dots = tuple((x - 2 * span.left, y - 2 * span.top) for x, y in completion.dots)
            at = self.corner((span.left, span.top), markers.overhang(self._size))
            self.stamp(markers.band(completion.mission, dots, self._size), *at)


def _draw_folds(say: Language, sheet: Sheet, layout: Layout, top: int) -> None:
    first, size = layout.parts[0], layout.size
    for x, y in layout.origins()[1:]:
        left, upper = MARGIN + x, top + y
        if layout.wide:
            rule = Sheet(first.columns * size, 4, MUTED)
            sheet.paste(rule.image, left, upper - layout.ruler - PART_GAP // 2 - 2)
        else:
            rule = Sheet(4, first.rows * size, MUTED)
            sheet.paste(rule.image, left - layout.ruler - PART_GAP // 2 - 2, upper)
    note = say("One long table, folded: each column starts where the last one ends")
    if layout.wide:
        note = say("One long table, folded: each strip starts where the last one ends")
    sheet.write(note, (WIDTH // 2, top + layout.height - 29), 22, MUTED, WIDTH - 56, "centre")
