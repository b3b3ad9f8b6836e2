"""The table without a picture: a grid of letters, and words for tiles and cells."""

from collections.abc import Mapping, Sequence
from math import ceil

from render.common.language import N_, Language
from render.common.length import units
from render.tiles.labels import cell_labels
from render.tiles.layout import Area
from render.tiles.words import DOT_NAMES
from rules.tiles.pieces import Tile
from rules.tiles.table import Cell, Table, cell_name

_PHONE_COLUMNS = 36
"""A code block wraps beyond about this many characters, which would ruin the grid."""
_EMOJI = {
    "R": "🔴",
    "Y": "⭐",
    "G": "💚",
    "P": "🟪",
    ".": "▫️",
    "*": "🌈",
    "@": "🔄",
    "+": "➕",
    "-": "➖",
}
# Where a cell lies from its neighbour, the step to that neighbour, and its dots that face the cell.
_NEIGHBOURS = (
    (N_("right of {dots}"), (-1, 0), (1, 2)),
    (N_("left of {dots}"), (1, 0), (0, 3)),
    (N_("below {dots}"), (0, -1), (3, 2)),
    (N_("above {dots}"), (0, 1), (0, 1)),
)


def tile_words(say: Language, tile: Tile) -> str:
    """Its dots clockwise from the top left, such as "red, red, yellow, rotate"."""
    return ", ".join(say(DOT_NAMES[dot]) for dot in tile.dots)


def tile_emoji(tile: Tile) -> str:
    return "\n".join("".join(_EMOJI[dot] for dot in row) for row in _rows(tile))


def cell_words(say: Language, table: Table, cell: Cell) -> str:
    """For a menu option: a tile's dots, or the dots that a free cell touches."""
    if stack := table.stacks.get(cell):
        dots = tile_words(say, stack[-1])
        stacked = say("{dots} (stack of {height})", dots=dots, height=len(stack))
        return stacked if len(stack) > 1 else dots
    return ", ".join(
        say(relation, dots="/".join(say(DOT_NAMES[tile.dots[corner]]) for corner in corners))
        for relation, (dx, dy), corners in _NEIGHBOURS
        if (tile := table.top((cell[0] + dx, cell[1] + dy)))
    )


def table_text(
    say: Language, table: Table, *, limit: int, letters: bool = False, before: Table | None = None
) -> str:
    """Markdown: a grid, in parts if it is wide, or if that is over `limit` a list of cells.

    A preview keeps the numbers and names of the table `before` its move, as the menus do.
    """
    labels = cell_labels(before or table)
    grid = _grid(say, table, labels, letters)
    if units(grid) <= limit:
        return grid
    fences = "```\n{}\n```"
    room = limit - len(fences.format(""))
    return fences.format(listed(position_entries(say, table, labels), room)) if room > 0 else ""


def position_entries(
    say: Language, table: Table, labels: Mapping[Cell, str] | None = None
) -> list[str]:
    """The table as phrases to join with spaces, the most needed first."""
    labels = labels or cell_labels(table)
    tiles = [
        f"{labels[cell]} {cell_name(cell)} {table.top(cell)}{_times(table, cell)};"
        for cell in table.cells()
    ]
    free = [
        say("{number} at {cell};", number=label, cell=cell_name(cell))
        for cell, label in labels.items()
        if label.isdigit() and cell not in table.stacks
    ]
    return [
        say("Tiles (x right, y down; dots clockwise from top left, by initial):"),
        *tiles,
        " ".join([say("Free cells:"), free[0]]),
        *free[1:],
    ]


def listed(entries: Sequence[str], limit: int) -> str:
    """As many whole entries as fit, with an ellipsis if some were left out."""
    text = " ".join(entries).removesuffix(";")
    if units(text) <= limit:
        return text
    kept, length = [], len("…")
    for entry in entries:
        length += units(entry) + 1
        if length > limit:
            break
        kept.append(entry)
    return " ".join([*kept, "…"])


def _times(table: Table, cell: Cell) -> str:
    height = len(table.stacks[cell])
    return f" ×{height}" if height > 1 else ""


def _rows(tile: Tile) -> tuple[str, str]:
    return tile.dots[:2], tile.dots[3] + tile.dots[2]


def _grid(say: Language, table: Table, labels: Mapping[Cell, str], letters: bool) -> str:
    pitch = max(3, 1 + max(map(len, labels.values())))
    area = Area.around(labels)
    # Only ever cut into parts from left to right: a tall grid can simply scroll.
    one_row = Area(area.left, 0, area.columns, 1)
    parts = one_row.split(ceil((area.columns - 1) / (_PHONE_COLUMNS // pitch - 1)))
    blocks = [
        _block(table, labels, range(part.left, part.left + part.columns), pitch, letters)
        for part in parts
    ]
    notes = [say("R red, Y yellow, G green, P purple, . blank. Numbers are free cells.")]
    if letters:
        notes.append(say("A tile's name is over it."))
    if len(blocks) > 1:
        notes.append(
            say("The parts run left to right, and each repeats the last column before it.")
        )
    stacks = [cell for cell in table.cells() if len(table.stacks[cell]) > 1]
    if letters and stacks:
        heights = ", ".join(labels[cell] + _times(table, cell) for cell in stacks)
        notes.append(say("Stacks: {stacks}.", stacks=heights))
    return "\n".join([*blocks, " ".join(notes)])


def _block(
    table: Table, labels: Mapping[Cell, str], columns: range, pitch: int, letters: bool
) -> str:
    """Each row of cells is a line for the names, or a blank one, and two lines of dots."""
    rows = [y for x, y in labels if x in columns]
    lines = []
    for y in range(min(rows, default=0), max(rows, default=0) + 1):
        cells = []
        for x in columns:
            label, tile = labels.get((x, y), ""), table.top((x, y))
            number = label if label.isdigit() else ""  # A preview's removed tile leaves a gap.
            cells.append(
                (f"{label}:" if letters else "", *_rows(tile)) if tile else ("", number, "")
            )
        for line in zip(*cells, strict=True):
            lines.append("".join(piece.ljust(pitch) for piece in line).rstrip())
    return "```\n" + "\n".join(lines).strip("\n") + "\n```"
