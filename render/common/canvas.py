"""Smooth drawing. Pillow's shapes have hard edges, so they are drawn large and scaled down.

That is too slow for every move: draw a sprite once, keep it, and paste it (see `palette`).
"""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from render.common.line import write
from render.common.theme import Mark, Rgb

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""


class Canvas:
    """A drawing surface, measured in pixels of the finished image. No background is transparent."""

    def __init__(self, size: tuple[int, int], background: Rgb | None = None, zoom: int = 4) -> None:
        self._zoom = zoom
        zoomed = (size[0] * zoom, size[1] * zoom)
        self._image = Image.new("RGB" if background else "RGBA", zoomed, background or 0)
        self._draw = ImageDraw.Draw(self._image)

    def rectangle(
        self, box: Box, colour: Rgb, radius: float = 0, stroke: float | None = None
    ) -> None:
        """Filled, or with `stroke` an outline of that width just inside the box."""
        self._draw.rounded_rectangle(
            self._box(box),
            round(radius * self._zoom),
            fill=None if stroke else colour,
            outline=colour,
            width=round((stroke or 0) * self._zoom),
        )

    def circle(
        self, centre: Point, radius: float, colour: Rgb, stroke: float | None = None
    ) -> None:
        """Filled, or with `stroke` a ring of that width just inside the radius."""
        x, y = centre
        self._draw.ellipse(
            self._box((x - radius, y - radius, x + radius, y + radius)),
            fill=None if stroke else colour,
            outline=colour,
            width=round((stroke or 0) * self._zoom),
        )

    def polygon(self, points: Sequence[Point], colour: Rgb, rounding: float = 0) -> None:
        """Filled. `rounding` grows it by that much all round, which softens its corners."""
        self._draw.polygon(self._points(points), colour)
        if rounding:
            self.line([*points, points[0]], colour, 2 * rounding)

    def line(self, points: Sequence[Point], colour: Rgb, width: float) -> None:
        """With round ends and joints."""
        self._draw.line(self._points(points), colour, round(width * self._zoom))
        for point in points:
            self.circle(point, width / 2, colour)

    def mark(self, mark: Mark, centre: Point, radius: float, colour: Rgb) -> None:
        """A colour's mark. All four look about as large as a circle of this radius."""
        x, y = centre
        if mark == "ring":
            self.circle(centre, radius * 0.88, colour, stroke=radius * 0.4)
        elif mark == "star":
            self.polygon(_corners(centre, [radius * 0.94, radius * 0.44] * 5), colour, radius * 0.1)
        elif mark == "triangle":
            corners = _corners((x, y + radius * 0.16), [radius * 0.84] * 3)
            self.polygon(corners, colour, radius * 0.14)
        else:
            half = radius * 0.72
            self.rectangle((x - half, y - half, x + half, y + half), colour, radius * 0.18)

    def text(self, at: Point, text: str, size: int, colour: Rgb, anchor: str = "mm") -> None:
        """One line, with a Pillow text anchor. Pass names through `drawable_name` first."""
        write(self._draw, self._points([at])[0], text, size * self._zoom, colour, anchor)

    def finish(self) -> Image.Image:
        """The image at its real size: RGB, or RGBA if it has no background."""
        return self._image.reduce(self._zoom)

    def _points(self, points: Sequence[Point]) -> list[tuple[int, int]]:
        return [(round(x * self._zoom), round(y * self._zoom)) for x, y in points]

    def _box(self, box: Box) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(edge * self._zoom) for edge in box)
        return left, top, max(left, right - 1), max(top, bottom - 1)


def _corners(centre: Point, radii: Sequence[float]) -> list[Point]:
    """Points evenly spaced round `centre`, clockwise from the top."""
    step = math.tau / len(radii)
    return [
        (centre[0] + radius * math.sin(i * step), centre[1] - radius * math.cos(i * step))
        for i, radius in enumerate(radii)
    ]
