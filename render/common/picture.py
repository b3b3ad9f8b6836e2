"""A finished picture, ready to attach to a message."""

from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image

ALT_LIMIT = 1024


@dataclass(frozen=True, slots=True)
class Picture:
    """Image bytes, an ASCII file name, and alt text, which is cut to Discord's limit."""

    data: bytes = field(repr=False)
    filename: str
    alt: str

    def __post_init__(self) -> None:
        if len(self.alt) > ALT_LIMIT:
            object.__setattr__(self, "alt", self.alt[: ALT_LIMIT - 1] + "…")


def png_bytes(image: Image.Image) -> bytes:
    """Encode quickly. A palette image is several times quicker and smaller than an RGB one."""
    buffer = BytesIO()
    image.save(buffer, "PNG", compress_level=2)
    return buffer.getvalue()
