"""A picture as it is put together, on the shared palette."""

from functools import lru_cache
from typing import Literal

from PIL import Image

from render.common.canvas import Canvas
from render.common.fonts import fit, font, two_lines
from render.common.lettering import large_lettering
from render.common.theme import BACKDROP, MUTED, Rgb
from render.tiles.colours import PALETTE

WIDTH = 800
MARGIN = 14
INNER_WIDTH = WIDTH - 2 * MARGIN
_RADIUS = 24
_TOUCHED = [0] + [255] * 255

Align = Literal["left", "centre", "right"]


class Sheet:
    def __init__(self, width: int, height: int, ground: Rgb = BACKDROP) -> None:
        self.image = _swatch(ground).resize((width, height))

    def paste(self, sprite: Image.Image, x: int, y: int) -> None:
        """An opaque sprite that is already in the palette. This is the quick way."""
        self.image.paste(sprite, (x, y))

    def stamp(self, sprite: Image.Image, x: int, y: int) -> None:
        """An RGBA sprite, blended with whatever lies under it."""
        self._blend(sprite, sprite, x, y)

    def write(
        self,
        text: str,
        at: tuple[int, int],
        size: int,
        ink: Rgb,
        room: int = INNER_WIDTH,
        align: Align = "left",
        smallest: int | None = None,
    ) -> None:
        """One line with its middle at `at`'s height, shrunk and then cut to fit `room`."""
        label = large_lettering(text, room, size, smallest or size // 2)
        shift = {"left": 0, "centre": label.width // 2, "right": label.width}[align]
        self._blend(ink, label, at[0] - shift, at[1] - label.height // 2)

    def write_hint(self, text: str, at: tuple[int, int], room: int, align: Align = "left") -> None:
        """In two lines of one size if it is wider than `room`. `at` places the first."""
        lines = two_lines(text) if font(26).getlength(text) > room else [text]
        size = min(fit(line, room, 26, 13)[1] for line in lines)
        for index, line in enumerate(lines):
            self.write(line, (at[0], at[1] + 32 * index), size, MUTED, room, align)

    def panel(self, box: tuple[int, int, int, int], fill: Rgb, edge: Rgb | None = None) -> None:
        """A rounded box on the backdrop: four corners, and the lines between them stretched."""
        left, top, right, bottom = box
        xs = (left, left + _RADIUS, right - _RADIUS, right)
        ys = (top, top + _RADIUS, bottom - _RADIUS, bottom)
        for (column, row), piece in _panel_pieces(fill, edge).items():
            size = (xs[column + 1] - xs[column], ys[row + 1] - ys[row])
            self.paste(piece.resize(size), xs[column], ys[row])

    def enlarge(self, times: int) -> None:
        if times > 1:
            self.image = self.image.resize((self.image.width * times, self.image.height * times))

    def _blend(self, source: Image.Image | Rgb, mask: Image.Image, x: int, y: int) -> None:
        patch = self.image.crop((x, y, x + mask.width, y + mask.height)).convert("RGB")
        patch.paste(source, mask=mask)
        # Only what was touched: a second conversion can move a colour to its neighbour.
        cover = mask.getchannel("A") if mask.mode == "RGBA" else mask
        self.image.paste(PALETTE.convert(patch), (x, y), cover.point(_TOUCHED, "1"))


@lru_cache(maxsize=4)
def _swatch(colour: Rgb) -> Image.Image:
    return PALETTE.convert(Image.new("RGB", (1, 1), colour))


@lru_cache(maxsize=16)
def _panel_pieces(fill: Rgb, edge: Rgb | None) -> dict[tuple[int, int], Image.Image]:
    side = 2 * _RADIUS + 1
    canvas = Canvas((side, side), BACKDROP)
    canvas.rectangle((0, 0, side, side), fill, _RADIUS - 2)
    if edge:
        canvas.rectangle((0, 0, side, side), edge, _RADIUS - 2, stroke=5)
    image, cuts = PALETTE.convert(canvas.finish()), (0, _RADIUS, _RADIUS + 1, side)
    return {
        (column, row): image.crop((cuts[column], cuts[row], cuts[column + 1], cuts[row + 1]))
        for column in range(3)
        for row in range(3)
    }
