"""Fixed palettes. Sprites that share one are pasted and saved with no colour work at all."""

from collections.abc import Iterable
from threading import Lock

from PIL import Image

from render.common.theme import Rgb, mix


class Palette:
    """Up to 256 colours: even blends between the pairs of colours that meet in a picture."""

    def __init__(self, blends: Iterable[tuple[Rgb, Rgb, int]]) -> None:
        """Each blend is two colours and the number of steps from one to the other."""
        colours = dict.fromkeys(
            mix(start, end, step / steps)
            for start, end, steps in blends
            for step in range(steps + 1)
        )
        if len(colours) > 256:
            raise ValueError(f"A palette holds 256 colours, and these blends need {len(colours)}.")
        self._swatch = Image.new("P", (1, 1))
        self._swatch.putpalette([channel for colour in colours for channel in colour])
        self._lock = Lock()  # Pillow builds a lookup table inside the swatch as it converts.

    def convert(self, image: Image.Image) -> Image.Image:
        """`image` in the nearest colours. Paste the results on each other freely."""
        opaque = image.convert("RGB")
        with self._lock:
            return opaque.quantize(palette=self._swatch, dither=Image.Dither.NONE)
