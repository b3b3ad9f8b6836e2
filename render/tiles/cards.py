"""Mission cards: full size with their names, and small for a player's box."""

from functools import lru_cache

from PIL import Image

from render.common.canvas import Canvas, Point
from render.common.fonts import fit
from render.common.language import Language
from render.common.theme import BACKDROP, MUTED, PANEL_EDGE, TEXT, Rgb, mix
from render.tiles.colours import ANY_COLOUR, IVORY, LIP, PAINTS, PALETTE, SAND, ink_on
from render.tiles.sprites import draw_dot
from render.tiles.words import card_title
from rules.tiles.pieces import Colour, Mission, Shape
from rules.tiles.table import CORNERS

SMALL_CARD = (50, 68)

_FIGURES = {
    Shape.ROW: ((0, 0), (1, 0), (2, 0), (3, 0)),
    Shape.SQUARE: CORNERS,
    Shape.L: ((0, 0), (0, 1), (0, 2), (1, 2)),
}


def card_height(width: int) -> int:
    return round(width * 1.2)


@lru_cache(maxsize=64)
def card(say: Language, colour: Colour | None, shape: Shape, width: int) -> Image.Image:
    """On the backdrop. With no colour, it is the Younger Players' card for any colour."""
    paint, height, unit = PAINTS[colour] if colour else ANY_COLOUR, card_height(width), width / 100
    canvas = Canvas((width, height), BACKDROP, zoom=3)
    canvas.rectangle((0, height / 2, width, height), LIP, 10 * unit)
    canvas.rectangle((0, 0, width, height - 3 * unit), IVORY, 10 * unit)
    canvas.rectangle((4 * unit, 4 * unit, 96 * unit, 113 * unit), SAND, 7 * unit, 1.2 * unit)
    # White lettering needs a deeper ground than a dot's face.
    banner = mix(paint.face, paint.dark, 1 / 3) if ink_on(paint) == TEXT else paint.face
    canvas.rectangle((4 * unit, 84 * unit, 96 * unit, 113 * unit), banner, 7 * unit)
    pitch = {Shape.ROW: 21.5, Shape.SQUARE: 30, Shape.L: 23}[shape] * unit
    for centre in _figure(shape, (width / 2, 44.5 * unit), pitch):
        if colour:
            draw_dot(canvas, centre, pitch * 0.47, paint)
        else:
            canvas.circle(centre, pitch * 0.45, paint.face)
    words, size = fit(card_title(say, colour, shape), 86 * unit, round(17 * unit), round(7 * unit))
    canvas.text((width / 2, 98.5 * unit), words, size, ink_on(paint))
    return PALETTE.convert(canvas.finish())


@lru_cache(maxsize=128)
def small_card(mission: Mission, ground: Rgb, completed: bool = True) -> Image.Image:
    """The colour's mark over the shape: on the colour once completed, and on ivory while held."""
    paint, (width, height) = PAINTS[mission.colour], SMALL_CARD
    canvas = Canvas(SMALL_CARD, ground)
    canvas.rectangle((0, 0, width, height), paint.dark, 8)
    canvas.rectangle((1.5, 1.5, width - 1.5, height - 3), paint.face, 7)
    if not completed:
        canvas.rectangle((1.5, 25, width - 1.5, height - 3), IVORY, 6)
    canvas.mark(paint.mark, (width / 2, 13.5), 9.5, ink_on(paint))
    pitch = {Shape.ROW: 11, Shape.SQUARE: 15, Shape.L: 12}[mission.shape]
    for centre in _figure(mission.shape, (width / 2, 45), pitch):
        canvas.circle(centre, pitch * 0.43, ink_on(paint) if completed else paint.dark)
    return PALETTE.convert(canvas.finish())


@lru_cache(maxsize=4)
def empty_slot(ground: Rgb) -> Image.Image:
    """Where a completed card will lie."""
    canvas = Canvas(SMALL_CARD, ground)
    outline = mix(MUTED, TEXT, 1 / 3) if ground == TEXT else PANEL_EDGE
    canvas.rectangle((0, 0, *SMALL_CARD), outline, 8, stroke=2.5)
    return PALETTE.convert(canvas.finish())


def _figure(shape: Shape, centre: Point, pitch: float) -> list[Point]:
    dots = _FIGURES[shape]
    across, down = (max(axis) / 2 for axis in zip(*dots, strict=True))
    return [(centre[0] + (x - across) * pitch, centre[1] + (y - down) * pitch) for x, y in dots]
