"""A finished picture, ready to attach to a message."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image

from render.common.length import clipped

ALT_LIMIT = 1024

Frame = tuple[Image.Image, int]
"""An image, and the milliseconds for which it shows."""


@dataclass(frozen=True, slots=True)
class Picture:
    """Image bytes, an ASCII file name, and alt text, which is cut to Discord's limit."""

    data: bytes = field(repr=False)
    filename: str
    alt: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "alt", clipped(self.alt, ALT_LIMIT))


def png_bytes(image: Image.Image) -> bytes:
    """Encode quickly. A palette image is several times quicker and smaller than an RGB one."""
    buffer = BytesIO()
    image.save(buffer, "PNG", compress_level=2)
    return buffer.getvalue()


def gif_bytes(frames: Iterable[Frame], *, quickly: bool = False) -> bytes:
    """A loop. Pillow holds every frame in memory, but stores only what each one changes.

    `quickly` takes half the time, and suits frames that each change one small area.
    """
    images, buffer = (_timed(*frame) for frame in frames), BytesIO()
    next(images).save(
        buffer, "GIF", save_all=True, append_images=images, loop=0, optimize=not quickly
    )
    return buffer.getvalue()


def _timed(image: Image.Image, milliseconds: int) -> Image.Image:
    frame = image.copy()  # The caller may go on to draw the next frame on the same image.
    frame.info["duration"] = milliseconds
    return frame
