"""The bundled font, and how players' names are made fit to draw in it."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

from render.common.names import visible_name

_FONT_FILE = Path(__file__).parents[1] / "assets" / "Inter-Bold.otf"
_NEVER_A_CHARACTER = "\uffff"
# The emoji that Unicode files as a letter or as punctuation.
_TEXT_AS_EMOJI = re.compile("[\u2139\u203c\u2049]\ufe0f")
# Boxed letters such as the blood-type emoji have no compatibility form for NFKC to find.
_BOXED_LETTER = re.compile(r"NEGATIVE (?:SQUARED|CIRCLED) LATIN CAPITAL LETTER ([A-Z])")


@lru_cache(maxsize=64)
def font(size: int) -> ImageFont.FreeTypeFont:
    """The font, `size` pixels to the em. The basic layout gives the same result on every system."""
    return ImageFont.FreeTypeFont(_FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def drawable_name(name: str, fallback: str) -> str:
    """`name` without its decoration, or `fallback` if the font lacks any of its letters.

    Leaving letters out would show a different name, so it is all of them or none.
    """
    undecorated = "".join(map(_undecorated, _TEXT_AS_EMOJI.sub(" ", visible_name(name))))
    plain = unicodedata.normalize("NFKC", undecorated)
    kept = []
    for character in plain:
        if unicodedata.category(character)[0] == "M":
            continue
        if _has_glyph(character):
            kept.append(character)
        elif character.isalnum():
            return fallback
        else:
            kept.append(" ")
    if not any(character.isalnum() for character in kept):
        return fallback
    return " ".join("".join(kept).split())


def fit(text: str, width: float, largest: int, smallest: int | None = None) -> tuple[str, int]:
    """Text and a font size that fit `width`: shrunk as far as `smallest`, then cut short."""
    smallest = smallest or largest
    for size in range(largest, smallest - 1, -1):
        if font(size).getlength(text) <= width:
            return text, size
    while text and font(smallest).getlength(text + "…") > width:
        text = text[:-1].rstrip()
    return text + "…", smallest


def two_lines(text: str) -> list[str]:
    """Broken at the space that leaves it narrowest. A single word stays one line."""
    breaks = ([text[:at], text[at + 1 :]] for at, letter in enumerate(text) if letter == " ")
    return min(breaks, key=lambda lines: max(map(font(16).getlength, lines)), default=[text])


def _undecorated(character: str) -> str:
    kind = unicodedata.category(character)
    if kind in ("Cf", "Co"):  # Joiners, and private codes that the font has its own uses for.
        return ""
    if kind != "So":
        return character
    if boxed := _BOXED_LETTER.fullmatch(unicodedata.name(character, "")):
        return boxed[1]
    letter = unicodedata.normalize("NFKC", character).strip("()")
    return letter if len(letter) == 1 and letter.isascii() else " "


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    return _shape(character) != _shape(_NEVER_A_CHARACTER)


def _shape(character: str) -> tuple[float, bytes]:
    return font(16).getlength(character), bytes(font(16).getmask(character))
