"""Sees which words pictures are given to draw, and stands in for a machine without Noto."""

import sys
from contextlib import contextmanager
from unittest.mock import patch

from PIL.ImageDraw import ImageDraw

from render.common import noto


def forget_drawings():
    for name, module in list(sys.modules.items()):
        if name.startswith("render."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


@contextmanager
def watching_what_is_drawn():
    """Gives a list that fills with each run of text, from empty caches."""
    drawn, draw_text = [], ImageDraw.text

    def note(draw, at, text, *arguments):
        drawn.append(text)
        draw_text(draw, at, text, *arguments)

    forget_drawings()
    with patch.object(ImageDraw, "text", note):
        yield drawn


@contextmanager
def without_noto():
    forget_drawings()
    with patch.object(noto, "_SYSTEM_FOLDERS", ()), patch.object(noto, "_named", []):
        yield
    forget_drawings()
