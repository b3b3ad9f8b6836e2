"""The names by which pictures, text and menus all refer to a cell."""

from string import ascii_uppercase

from rules.tiles.table import Cell, Table


def cell_labels(table: Table) -> dict[Cell, str]:
    """Free cells are 1, 2, 3 in reading order. A tile goes by its column and row, such as B3."""
    return free_numbers(table) | tile_names(table)


def free_numbers(table: Table) -> dict[Cell, str]:
    return {cell: str(number) for number, cell in enumerate(table.free_cells(), start=1)}


def tile_names(table: Table) -> dict[Cell, str]:
    columns, rows = rulers(table)
    return {(x, y): columns[x] + rows[y] for x, y in table.cells()}


def rulers(table: Table) -> tuple[dict[int, str], dict[int, str]]:
    """The letter of each x that the tiles span, and the number of each y."""
    left, top, right, bottom = table.bounds
    return (
        {x: _letters(x - left) for x in range(left, right + 1)},
        {y: str(y - top + 1) for y in range(top, bottom + 1)},
    )


def turn_label(quarters: int) -> str:
    """Under a turned tile, and on the button that chooses it."""
    return f"{90 * quarters}°"


def _letters(index: int) -> str:
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_letters(rounds - 1) if rounds else "") + ascii_uppercase[letter]
