"""Reads standings back from their pixels."""

from itertools import groupby

from render.common.theme import BAD, GOOD, MUTED
from render.standings.badges import MEDALS


def runs(image, y):
    """The colour, left edge and length of each stretch of one colour."""
    x = 0
    for colour, pixels in groupby(image.getpixel((x, y)) for x in range(image.width)):
        length = len(list(pixels))
        yield colour, x, length
        x += length


def step_tops(image):
    """Each step's top left corner, by place."""
    places, tops = {paint.face: place for place, paint in MEDALS.items()}, {}
    for y in range(0, image.height, 4):
        for colour, x, length in runs(image, y):
            if colour in places and length > 160:
                tops.setdefault(places[colour], (x, y))
    return tops


def last_form(image):
    results = {GOOD: "W", BAD: "L", MUTED: "D"}
    seen = runs(image.crop((200, 0, 640, image.height)), image.height - 54)
    return "".join(
        results[colour] for colour, _, length in seen if colour in results and length > 8
    )


def edges_are_clear(image):
    edges = (image.crop((x, 0, x + 8, image.height)) for x in (0, image.width - 8))
    return all(edge.convert("L").getextrema()[1] < 230 for edge in edges)
