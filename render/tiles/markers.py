"""See-through sprites that go over the tiles: frames, tags, and the band round a pattern."""

from functools import lru_cache
from itertools import combinations

from PIL import Image, ImageDraw

from render.common.canvas import Canvas
from render.common.fonts import font
from render.common.theme import BACKDROP, TEXT, Rgb
from render.tiles.colours import PAINTS
from render.tiles.sprites import dot_centre, dot_side, draw_dot, draw_icon
from rules.tiles.patterns import Pattern
from rules.tiles.pieces import Icon, Mission, Shape


def overhang(size: int) -> int:
    """How far a marker may reach beyond its cell."""
    return round(size * 0.16)


@lru_cache(maxsize=64)
def frame(size: int, colour: Rgb) -> Image.Image:
    """An outline for a cell."""
    pad = overhang(size)
    canvas = Canvas((size + 2 * pad, size + 2 * pad))
    # Nearly as thick on a small cell as on a large one: a crowded table needs it most.
    line, shade = min(size * 0.14, 5 + size * 0.03), min(size * 0.03, 2)
    for rim, ink in ((shade, BACKDROP), (0, colour)):
        reach = line - size * 0.04 + rim
        low, high = pad - reach, pad + size + reach
        canvas.rectangle((low, low, high, high), ink, size * 0.13 + reach, line + 2 * rim)
    return canvas.finish()


@lru_cache(maxsize=32)
def badge(icon: Icon, side: int, colour: Rgb) -> Image.Image:
    """Says which power-up acted on a cell."""
    canvas, centre = Canvas((side, side)), (side / 2, side / 2)
    canvas.circle(centre, side / 2, BACKDROP)
    draw_icon(canvas, centre, side * 0.44, icon, colour, BACKDROP)
    return canvas.finish()


@lru_cache(maxsize=64)
def tag(text: str, height: int, ground: Rgb, ink: Rgb) -> Image.Image:
    """A small round label, such as a stack's height."""
    letters = font(round(height * 0.8))
    width = max(height, round(letters.getlength(text) + height * 0.24))
    canvas = Canvas((width, height))
    canvas.rectangle((0, 0, width, height), ground, height * 0.42)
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
    # A diagonal runs between other dots, so it narrows there to leave them showing.
    diagonal = len({x for x, _ in dots}) == len({y for _, y in dots}) == len(dots)
    for ink, width in ((BACKDROP, 1.36), (TEXT, 1.29), (BACKDROP, 1.13)):
        for link in links:
            canvas.line(link, ink, side * (width - 0.75 * diagonal))
        for centre in centres.values():
            canvas.circle(centre, side * width / 2, ink)
    for centre in centres.values():
        draw_dot(canvas, centre, side * 0.47, PAINTS[mission.colour])
    return canvas.finish()
