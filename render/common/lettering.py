"""One line of text as shades of grey, ready to be coloured and pasted."""

from functools import lru_cache

from PIL import Image, ImageDraw

from render.common.fonts import fit, font
from render.common.line import write


def _draw(text: str, width: int, largest: int, smallest: int) -> Image.Image:
    text, size = fit(text, width, largest, smallest)
    width, height = round(font(size).getlength(text)) + 2, round(size * 1.44)
    image = Image.new("L", (width, height + 2 * size))
    write(ImageDraw.Draw(image), (1, size + height // 2), text, size, 255, "lm")
    # Arabic and Thai reach beyond the line, and a letter without its dots is another letter.
    _, highest, _, lowest = image.getbbox() or (0, size, 0, size)
    top = max(min(size, highest), lowest - height)
    return image.crop((0, top, width, top + height))


# Two names a game. At up to 6 KB each, a full cache is at most 25 MB.
lettering = lru_cache(maxsize=4096)(_draw)
# The tile game's labels are several times that size, so fewer are kept.
large_lettering = lru_cache(maxsize=512)(_draw)
