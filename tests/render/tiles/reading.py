"""Reads the tiles in a picture back from its pixels."""

from render.common.theme import BAD, BLUE, GREEN, PURPLE, RED, YELLOW
from render.tiles.colours import IVORY, SKY
from render.tiles.layout import Layout
from render.tiles.sheet import MARGIN, WIDTH
from tests.render.looking import near

_DOTS = {"R": RED.face, "Y": YELLOW.face, "G": GREEN.face, "P": PURPLE.face}


def face_seen(image, left, top, size):
    """A tile's dots, clockwise. Each is the paint most seen in its quarter, or else blank."""
    dots = ""
    for across, down in ((0.12, 0.1), (0.54, 0.1), (0.54, 0.52), (0.12, 0.52)):
        x, y, side = round(left + across * size), round(top + down * size), round(size * 0.34)
        quarter = image.crop((x, y, x + side, y + side))
        counts = {dot: amount(quarter, colour) for dot, colour in _DOTS.items()}
        best = max(counts, key=counts.get)
        dots += best if counts[best] > side * side / 8 else "."
    return dots


def amount(image, colour):
    return sum(count for count, pixel in image.getcolors(256) if near(pixel, colour))


class TableSeen:
    """The table in a picture that was laid out to show `cells`."""

    def __init__(self, image, cells, ruler=0):
        layout, scale = Layout.of(cells, ruler), image.width // WIDTH
        self.image, self.size = image, layout.size * scale
        self.top = next(y for y in range(image.height) if near(image.getpixel((400, y)), BLUE))
        self.corners = {
            (x, y): (
                (MARGIN + left) * scale + (x - area.left) * self.size,
                self.top + top * scale + (y - area.top) * self.size,
            )
            for area, (left, top) in zip(layout.parts, layout.origins(), strict=True)
            for x, y in cells
            if (x, y) in area
        }

    def cell(self, cell):
        x, y = self.corners[cell]
        return self.image.crop((x, y, x + self.size, y + self.size))

    def faces(self):
        return {
            cell: face_seen(self.image, *corner, self.size)
            for cell, corner in self.corners.items()
            if amount(self.cell(cell), IVORY) > self.size**2 / 25
        }

    def framed(self, colour=SKY):
        """The cells with that colour on both their left and their lower edge."""
        return {
            cell
            for cell, (x, y) in self.corners.items()
            if near(self.image.getpixel((x - 1, y + self.size * 3 // 4)), colour)
            and near(self.image.getpixel((x + self.size // 4, y + self.size)), colour)
        }

    def removed(self):
        return self.framed(BAD)


def faces_of(table):
    return {cell: str(table.top(cell)) for cell in table.stacks}


def with_free_cells(table):
    return [*table.cells(), *table.free_cells()]
