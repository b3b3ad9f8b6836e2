"""The tile game's own colours, and the palette that all of its pictures share."""

from render.common.palette import Palette
from render.common.theme import (
    BACKDROP,
    BAD,
    BLUE,
    GOOD,
    GREEN,
    MUTED,
    PANEL,
    PANEL_EDGE,
    PURPLE,
    RED,
    TEXT,
    YELLOW,
    Paint,
    Rgb,
)
from rules.tiles.pieces import Colour

TABLE_BLUE: Rgb = (26, 56, 148)
SOCKET: Rgb = (18, 38, 108)
IVORY: Rgb = (250, 245, 232)
LIP: Rgb = (190, 176, 150)
"""The side of a tile."""
SAND: Rgb = (226, 216, 194)
_BROWN: Rgb = (112, 58, 4)
SKY: Rgb = (64, 224, 255)
"""Marks the last move. No dot has a colour like it."""

PAINTS = {Colour.RED: RED, Colour.YELLOW: YELLOW, Colour.GREEN: GREEN, Colour.PURPLE: PURPLE}
ANY_COLOUR = Paint("", PANEL_EDGE, MUTED, PANEL, "ring")


def ink_on(paint: Paint) -> Rgb:
    """What stands out on a paint, in greyscale too."""
    return _BROWN if paint is YELLOW else TEXT


def _blends(paint: Paint) -> list[tuple[Rgb, Rgb, int]]:
    return [
        (paint.face, IVORY, 7),
        (paint.dark, IVORY, 5),
        (paint.face, paint.dark, 3),
        (paint.face, paint.light, 2),
        (paint.face, BACKDROP, 7),
        (paint.dark, PANEL, 3),
    ]


PALETTE = Palette(
    [
        *(blend for paint in PAINTS.values() for blend in _blends(paint)),
        *((signal, BACKDROP, 7) for signal in (SKY, GOOD, BAD)),
        *((signal, TABLE_BLUE, 3) for signal in (SKY, GOOD, BAD)),
        (YELLOW.face, _BROWN, 6),
        (YELLOW.face, TABLE_BLUE, 4),
        (BACKDROP, TEXT, 14),
        (BACKDROP, PANEL, 2),
        (BACKDROP, BLUE, 4),
        (PANEL, PANEL_EDGE, 3),
        (PANEL_EDGE, MUTED, 7),
        (MUTED, TEXT, 3),
        (TABLE_BLUE, BLUE, 3),
        (TABLE_BLUE, SOCKET, 2),
        (TABLE_BLUE, TEXT, 10),
        (TABLE_BLUE, LIP, 4),
        (BLUE, TEXT, 5),
        (SOCKET, TEXT, 7),
        (IVORY, SAND, 3),
        (SAND, LIP, 3),
    ]
)
