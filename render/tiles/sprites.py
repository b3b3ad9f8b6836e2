"""Tiles, their dots and icons, and free cells. `size` is always the side of a whole cell."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from render.common.canvas import Canvas, Point
from render.common.fonts import font
from render.common.theme import BLUE, PANEL, TEXT, Paint, Rgb
from render.tiles.colours import IVORY, LIP, PAINTS, PALETTE, SAND, SOCKET, TABLE_BLUE, ink_on
from rules.tiles.pieces import BLANK, COLOURS, Icon, Tile
from rules.tiles.table import CORNERS, Dot


def dot_side(size: int) -> int:
    """The side of the square that one dot fills."""
    return round(size * 0.425)


def dot_centre(dot: Dot, size: int) -> Point:
    """In pixels from the top left of cell 0,0. Dots sit high, since a tile shows its lower side."""
    (column, right), (row, lower) = divmod(dot[0], 2), divmod(dot[1], 2)
    side = dot_side(size)
    return (
        (column + 0.5) * size + (right - 0.5) * side,
        (row + 0.5) * size - round(size * 0.02) + (lower - 0.5) * side,
    )


def draw_dot(canvas: Canvas, centre: Point, radius: float, paint: Paint) -> None:
    """Flatter than a disc, with a bolder mark, because a dot can be very small."""
    x, y = centre
    canvas.circle(centre, radius, paint.dark)
    canvas.circle((x, y - radius * 0.04), radius * 0.92, paint.face)
    canvas.mark(paint.mark, (x, y - radius * 0.04), radius * _MARK_SIZES[paint.mark], ink_on(paint))


_MARK_SIZES = {"ring": 0.5, "star": 0.56, "triangle": 0.6, "square": 0.43}


def draw_icon(
    canvas: Canvas, centre: Point, radius: float, icon: Icon, ground: Rgb = PANEL, ink: Rgb = TEXT
) -> None:
    x, y = centre

    def at(degrees: float, distance: float) -> Point:
        """Clockwise from the top, in radii from the centre."""
        angle = math.radians(degrees)
        return x + radius * distance * math.sin(angle), y - radius * distance * math.cos(angle)

    canvas.circle(centre, radius, ground)
    if icon is Icon.WILD:
        for quarter, paint in enumerate(PAINTS.values()):
            arc = [at(90 * quarter + degrees, 0.86) for degrees in range(-45, 46, 5)]
            canvas.polygon([centre, *arc], paint.face)
        for degrees in (45, 135):
            canvas.line([at(degrees, 0.9), at(degrees + 180, 0.9)], ground, radius * 0.11)
    elif icon is Icon.ROTATE:
        canvas.line([at(degrees, 0.48) for degrees in range(90, 361, 6)], ink, radius * 0.21)
        canvas.polygon([at(0, 0.77), at(0, 0.19), at(41, 0.62)], ink, radius * 0.035)
    else:
        for degrees in (0, 90) if icon is Icon.CROSS else (90,):
            canvas.line([at(degrees, 0.5), at(degrees + 180, 0.5)], ink, radius * 0.28)


@lru_cache(maxsize=1024)  # Mostly under 10 KB each.
def tile(face: Tile, size: int, ground: Rgb = TABLE_BLUE) -> Image.Image:
    image, side = _bare_tile(size, ground).copy(), dot_side(size)
    for corner, dot in zip(CORNERS, face.dots, strict=True):
        x, y = dot_centre(corner, size)
        sprite, mask = _dot(dot, side)
        image.paste(sprite, (round(x - side / 2), round(y - side / 2)), mask)
    return image


@lru_cache(maxsize=1024)
def free_cell(number: str, size: int) -> Image.Image:
    image = _socket(size).copy()
    letters = font(round(size * min(0.5, 0.3 + 12 / size) * (0.78 if len(number) > 2 else 1)))
    ImageDraw.Draw(image).text((size / 2, size / 2), number, TEXT, letters, "mm")
    return PALETTE.convert(image)


@lru_cache(maxsize=32)
def _socket(size: int) -> Image.Image:
    canvas, inset = Canvas((size, size), TABLE_BLUE), size * 0.07
    low, high = inset, size - inset
    canvas.rectangle((low, low + 8, high, high + size * 0.025), BLUE, size * 0.16)
    canvas.rectangle((low, low, high, high), SOCKET, size * 0.16)
    return canvas.finish()


@lru_cache(maxsize=64)
def _bare_tile(size: int, ground: Rgb) -> Image.Image:
    canvas, gap, radius = Canvas((size, size), ground), max(1, round(size * 0.02)), size * 0.15
    canvas.rectangle((gap, size / 2, size - gap, size - gap), LIP, radius)
    canvas.rectangle((gap, gap, size - gap, size - gap - round(size * 0.045)), IVORY, radius)
    return PALETTE.convert(canvas.finish())


@lru_cache(maxsize=256)
def _dot(dot: str, side: int) -> tuple[Image.Image, Image.Image]:
    """A dot on ivory, and a round mask that spares the tile's corners."""
    canvas, centre, radius = Canvas((side, side), IVORY), (side / 2, side / 2), side * 0.47
    if dot in COLOURS:
        draw_dot(canvas, centre, radius, PAINTS[COLOURS[dot]])
    elif dot == BLANK:
        canvas.circle(centre, radius * 0.72, SAND, stroke=radius * 0.18)
    else:
        draw_icon(canvas, centre, radius, Icon(dot))
    mask = Image.new("1", (side, side))
    ImageDraw.Draw(mask).ellipse((-1, -1, side, side), 1)
    return PALETTE.convert(canvas.finish()), mask
