"""See-through sprites that go over the tiles: frames, tags, and the band round a pattern."""

from functools import lru_cache
from itertools import combinations

from PIL import Image, ImageDraw

from render.canvas import Canvas
from render.fonts import font
from render.theme import BACKDROP, TEXT, Rgb
from render.tiles.colours import PAINTS
from render.tiles.sprites import dot_centre, dot_side, draw_dot, draw_icon
from rules.tiles.patterns import Pattern
from rules.tiles.pieces import Icon, Mission, Shape


def overhang(size: int) -> int:
    """How far a marker may reach beyond its cell."""
    return round(size * 0.16)


@lru_cache(maxsize=64)
def frame(size: int, colour: Rgb, icon: Icon | None = None) -> Image.Image:
    """An outline for a cell, with the power-up that acted on it as a badge at its corner."""
    pad = overhang(size)
    canvas = Canvas((size + 2 * pad, size + 2 * pad))
    for reach, width, ink in ((0.085, 0.135, BACKDROP), (0.06, 0.085, colour)):
        low, high = pad - size * reach, pad + size * (1 + reach)
        canvas.rectangle((low, low, high, high), ink, size * (0.13 + reach), size * width)
    if icon:
        corner = (pad + size * 0.93, pad + size * 0.07)
        canvas.circle(corner, size * 0.225, BACKDROP)
        draw_icon(canvas, corner, size * 0.2, icon, colour, BACKDROP)
    return canvas.finish()


@lru_cache(maxsize=512)
def tag(text: str, height: int, ground: Rgb, ink: Rgb) -> Image.Image:
    """A small round label, such as a tile's letter."""
    letters = font(round(height * (0.76 if len(text) == 1 else 0.62)))
    width = max(height, round(letters.getlength(text) + height * 0.3))
    canvas = Canvas((width, height))
    canvas.rectangle((0, 0, width, height), ground, height / 2 - 0.5)
    image = canvas.finish()
    ImageDraw.Draw(image).text((width / 2, height / 2), text, ink, letters, "mm")
    return image


@lru_cache(maxsize=32)  # Up to 600 KB each.
def band(mission: Mission, dots: Pattern, size: int) -> Image.Image:
    """A pattern's dots on a dark band. `dots` are counted from the sprite's top left cell."""
    pad, side = overhang(size), dot_side(size)
    extent = [(max(axis) // 2 + 1) * size + 2 * pad for axis in zip(*dots, strict=True)]
    canvas = Canvas((extent[0], extent[1]), zoom=3)
    centres = {dot: (x + pad, y + pad) for dot in dots for x, y in [dot_centre(dot, size)]}
    # An L's foot touches its stem's middle at a corner, which is no part of the shape.
    reach = 1 if mission.shape is Shape.L else 2
    links = [
        (centres[a], centres[b])
        for a, b in combinations(dots, 2)
        if (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 <= reach
    ]
    for ink, width in ((BACKDROP, 1.52), (TEXT, 1.42), (BACKDROP, 1.2)):
        for link in links:
            canvas.line(link, ink, side * width)
    for centre in centres.values():
        draw_dot(canvas, centre, side * 0.47, PAINTS[mission.colour])
    return canvas.finish()
