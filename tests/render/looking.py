"""Reads pictures back from their pixels alone."""

from io import BytesIO

from PIL import Image, ImageChops, ImageSequence

from render.common.theme import BAD, GOOD
from rules.classic.board import COLUMNS, ROWS, Board

CELLS = [(column, row) for column in COLUMNS for row in ROWS]
DRAW = "143367651751314742433214314555757722226666"
THREE_LINES = "653775633715723733612116475222465121464"
LONG_NAMES = ("Wolfgang Amadeus Mozart the 2nd!", "Nguyễn Thị Ánh Ωμέγα Жанна WWWWW")


def opened(picture):
    return Image.open(BytesIO(picture.data)).convert("RGB")


def frames(picture):
    for frame in ImageSequence.Iterator(Image.open(BytesIO(picture.data))):
        yield frame.convert("RGB")


def same(one, other):
    return one.size == other.size and ImageChops.difference(one, other).getbbox() is None


def near(pixel, colour):
    return all(abs(a - b) <= 12 for a, b in zip(pixel, colour, strict=True))


def centre(image, cell):
    column, row = cell
    return 64 * column - 8, image.height - 34 - 64 * row


def pixel(image, cell, right=0, down=0):
    x, y = centre(image, cell)
    return image.getpixel((x + right, y + down))


def header(image):
    return image.crop((0, 0, image.width, image.height - 462))


def discs_seen(image):
    """0 for red and 1 for yellow, by cell."""
    seen = {cell: pixel(image, cell, right=21) for cell in CELLS}
    return {cell: int(green > 120) for cell, (red, green, _) in seen.items() if red > 120}


def ringed(image):
    return {cell for cell in CELLS if min(pixel(image, cell, right=11, down=27)) > 235}


def badges(image):
    """True for a tick and False for a cross, by cell."""
    seen = {cell: pixel(image, cell, down=-14) for cell in CELLS if cell not in discs_seen(image)}
    return {cell: near(p, GOOD) for cell, p in seen.items() if near(p, GOOD) or near(p, BAD)}


def discs_played(moves, first=0):
    discs = {}
    for number, digit in enumerate(moves):
        discs[int(digit), moves[: number + 1].count(digit)] = (first + number) % 2
    return discs


def random_moves(rng):
    board, moves = Board(), ""
    while not board.is_over:
        column = rng.choice(board.legal_columns())
        board, moves = board.play(column), f"{moves}{column}"
    return moves
