"""The names by which pictures, text and menus all refer to a cell."""

from string import ascii_uppercase

from rules.tiles.table import Cell, Table


def cell_labels(table: Table) -> dict[Cell, str]:
    """Free cells are 1, 2, 3 and tiles are A, B, ... Z, AA, each in reading order."""
    return free_numbers(table) | tile_letters(table)


def free_numbers(table: Table) -> dict[Cell, str]:
    return {cell: str(number) for number, cell in enumerate(table.free_cells(), start=1)}


def tile_letters(table: Table) -> dict[Cell, str]:
    return {cell: _letters(index) for index, cell in enumerate(table.cells())}


def _letters(index: int) -> str:
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_letters(rounds - 1) if rounds else "") + ascii_uppercase[letter]
