"""Medals, the crown and the marks of recent form."""

from render.common.canvas import Canvas, Point
from render.common.theme import BACKDROP, BAD, GOOD, MUTED, YELLOW, Paint, Rgb, mix

MEDALS = {
    1: YELLOW,
    2: Paint("Silver", (203, 212, 232), (244, 247, 255), (122, 134, 168), "ring"),
    3: Paint("Bronze", (226, 142, 84), (255, 196, 148), (148, 80, 36), "ring"),
}
FORM_PITCH = 29

# A tick, a cross and a dash, so that colour is not all that tells them apart.
_RESULTS: dict[str, tuple[Rgb, list[list[Point]]]] = {
    "W": (GOOD, [[(-5.5, 0.5), (-1.5, 4.5), (5.5, -4)]]),
    "L": (BAD, [[(-4.5, -4.5), (4.5, 4.5)], [(-4.5, 4.5), (4.5, -4.5)]]),
    "D": (MUTED, [[(-5, 0), (5, 0)]]),
}


def draw_medal(canvas: Canvas, centre: Point, radius: float, place: int) -> None:
    (x, y), paint = centre, MEDALS[place]
    canvas.circle((x, y + radius * 0.08), radius, paint.dark)
    canvas.circle(centre, radius, paint.light)
    canvas.circle(centre, radius * 0.84, mix(paint.face, paint.dark, 0.45))
    canvas.circle((x, y + radius * 0.04), radius * 0.79, paint.face)
    canvas.text(centre, str(place), round(radius * 1.15), mix(paint.dark, BACKDROP, 0.6))


def draw_crown(canvas: Canvas, base: Point, half_width: float) -> None:
    def at(across: float, up: float) -> Point:
        return base[0] + across * half_width, base[1] - up * half_width

    tips = [at(-1, 0.9), at(0, 1.2), at(1, 0.9)]
    outline = [at(-0.75, 0.1), tips[0], at(-0.42, 0.55), tips[1], at(0.42, 0.55), tips[2]]
    canvas.polygon([*outline, at(0.75, 0.1)], YELLOW.face, 2)
    canvas.line([at(-0.74, 0.06), at(0.74, 0.06)], YELLOW.light, 6)
    for tip in tips:
        canvas.circle(tip, 5, YELLOW.light)


def draw_form(canvas: Canvas, centre: Point, form: str) -> None:
    """A mark for each result, the latest on the right."""
    for index, result in enumerate(form):
        x, y = centre[0] + (index - (len(form) - 1) / 2) * FORM_PITCH, centre[1]
        colour, strokes = _RESULTS[result]
        canvas.circle((x, y), 12.5, colour)
        for stroke in strokes:
            canvas.line([(x + right, y + down) for right, down in stroke], BACKDROP, 3.2)
