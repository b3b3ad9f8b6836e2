from PIL import Image, ImageDraw

from render.common.picture import Picture, png_bytes


def grid_picture(say, owners):
    image = Image.new("RGB", (300, 300), "white")
    pen = ImageDraw.Draw(image)
    for cell, owner in owners.items():
        top, left = (100 * n + 10 for n in divmod(int(cell) - 1, 3))
        (pen.rectangle, pen.ellipse)[owner]((left, top, left + 80, top + 80), "black")
    alt = say.plural("{count} cell is taken.", "{count} cells are taken.", len(owners))
    return Picture(png_bytes(image), "grid.png", alt)
