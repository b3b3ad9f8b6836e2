"""The colours and marks that every picture shares.

Pictures are opaque and bring their own backdrop, so they look the same on dark and light themes.
"""

from dataclasses import dataclass
from typing import Literal

from render.common.language import N_

Rgb = tuple[int, int, int]
Mark = Literal["ring", "star", "triangle", "square"]

BACKDROP: Rgb = (17, 22, 46)
PANEL: Rgb = (33, 41, 78)
PANEL_EDGE: Rgb = (58, 70, 120)
TEXT: Rgb = (255, 255, 255)
MUTED: Rgb = (163, 175, 216)
BLUE: Rgb = (43, 98, 232)
GOOD: Rgb = (62, 220, 151)
BAD: Rgb = (255, 122, 133)


@dataclass(frozen=True, slots=True)
class Paint:
    """A piece's colour in three tones, and the mark that tells it apart without colour."""

    name: str
    face: Rgb
    light: Rgb
    dark: Rgb
    mark: Mark


RED = Paint(N_("Red"), (236, 56, 72), (255, 130, 132), (160, 22, 50), "ring")
YELLOW = Paint(N_("Yellow"), (255, 203, 46), (255, 238, 156), (196, 124, 8), "star")
GREEN = Paint(N_("Green"), (40, 190, 112), (134, 236, 176), (12, 116, 72), "triangle")
PURPLE = Paint(N_("Purple"), (146, 88, 238), (198, 164, 255), (84, 42, 164), "square")

DISCS = (RED, YELLOW)


def mix(start: Rgb, end: Rgb, amount: float) -> Rgb:
    """The colour that lies `amount` (0 to 1) of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(start, end, strict=True))
    return red, green, blue
