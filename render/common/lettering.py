"""One line of text as shades of grey, ready to be coloured and pasted."""

from functools import lru_cache

from PIL import Image, ImageDraw

from render.common.fonts import fit, font


def _draw(text: str, width: int, largest: int, smallest: int) -> Image.Image:
    text, size = fit(text, width, largest, smallest)
    image = Image.new("L", (round(font(size).getlength(text)) + 2, round(size * 1.44)))
    ImageDraw.Draw(image).text((1, image.height // 2), text, 255, font(size), "lm")
    return image


# Two names a game. At up to 6 KB each, a full cache is at most 25 MB.
lettering = lru_cache(maxsize=4096)(_draw)
# The tile game's labels are several times that size, so fewer are kept.
large_lettering = lru_cache(maxsize=512)(_draw)
