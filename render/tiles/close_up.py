"""Part of a large table, enlarged, beside a map that shows which part it is."""

from collections.abc import Iterable

from render.common.theme import BLUE, MUTED, PANEL_EDGE, TEXT, Rgb, mix
from render.tiles.colours import IVORY, SKY, TABLE_BLUE
from render.tiles.layout import Area
from render.tiles.playing_area import Contents, draw_area
from render.tiles.sheet import MARGIN, WIDTH, Sheet
from rules.tiles.table import Cell

_SPAN = 5  # A pattern reaches two cells from the tile that completes it.
_SIZE = 92
_RIM = 10
_SIDE = (_SPAN + 1) * _SIZE + 2 * _RIM
_MAP_WIDTH = WIDTH - 2 * MARGIN - _SIDE - 12
CLOSE_UP_HEIGHT = _SIDE


def window(contents: Contents, centre: Cell) -> Area:
    """The cells that a close-up shows whole. It slides inwards rather than show bare table."""
    whole = Area.around(contents.cells())
    left = _start(centre[0], whole.left, whole.columns)
    return Area(left, _start(centre[1], whole.top, whole.rows), _SPAN, _SPAN)


def draw_close_up(sheet: Sheet, contents: Contents, centre: Cell, top: int) -> None:
    """Where the table goes on, its border is open and the next cells are cut in half."""
    shown, whole = window(contents, centre), Area.around(contents.cells())
    sheet.panel((MARGIN, top, MARGIN + _SIDE, top + _SIDE), TABLE_BLUE, BLUE)
    cells = draw_area(contents, Area(shown.left - 1, shown.top - 1, _SPAN + 2, _SPAN + 2), _SIZE, 0)
    goes_on = (
        whole.left < shown.left,
        whole.top < shown.top,
        whole.left + whole.columns > shown.left + _SPAN,
        whole.top + whole.rows > shown.top + _SPAN,
    )
    west, north, east, south = (0 if is_open else 2 * _RIM for is_open in goes_on)
    corner = _SIZE // 2 - _RIM
    box = corner + west, corner + north, corner + _SIDE - east, corner + _SIDE - south
    sheet.paste(cells.image.crop(box), MARGIN + west, top + north)
    _draw_map(sheet, contents, centre, shown, top)


def _start(centre: int, first: int, length: int) -> int:
    if length < _SPAN:
        return first - (_SPAN - length) // 2
    return min(max(centre - _SPAN // 2, first), first + length - _SPAN)


def _draw_map(sheet: Sheet, contents: Contents, centre: Cell, shown: Area, top: int) -> None:
    corners = (shown.left, shown.top), (shown.left + _SPAN - 1, shown.top + _SPAN - 1)
    area = Area.around([*contents.cells(), *corners])
    pitch = max(1, min(18, (_MAP_WIDTH - 14) // area.columns, (_SIDE - 14) // area.rows))
    left = WIDTH - MARGIN - (_MAP_WIDTH + area.columns * pitch) // 2
    upper = top + (_SIDE - area.rows * pitch) // 2

    def at(x: int, y: int, outset: int = 0) -> tuple[int, int]:
        return left + (x - area.left) * pitch - outset, upper + (y - area.top) * pitch - outset

    def mark(cells: Iterable[Cell], colour: Rgb) -> None:
        square = Sheet(max(2, pitch - 2), max(2, pitch - 2), colour).image
        for cell in cells:
            sheet.paste(square, *at(*cell))

    mark(contents.table.stacks, mix(PANEL_EDGE, MUTED, 2 / 7))
    for outset, colour in ((7, TEXT), (3, BLUE)):
        side = _SPAN * pitch + 2 * outset - 1
        sheet.paste(Sheet(side, side, colour).image, *at(*corners[0], outset))
    mark((cell for cell in contents.table.stacks if cell in shown), IVORY)
    mark([centre], SKY)
