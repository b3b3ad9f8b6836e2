"""The loaded engine: the compiled search with its table and opening book. Slow to import."""

import mmap
from importlib.resources import files
from pathlib import Path

import numpy as np

from rules.engine import kernel


def _map_book() -> np.ndarray:
    path = Path(str(files("bitbully_databases") / "assets" / "book_12ply_distances.dat"))
    # The search reads the book without bounds checks.
    if path.stat().st_size != kernel.BOOK_RECORDS * kernel.BOOK_RECORD_BYTES:
        raise OSError(f"The opening book {path} is damaged. Reinstall bitbully-databases.")
    with path.open("rb") as file:
        return np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), np.uint8)


book = _map_book()
table = np.zeros(kernel.TABLE_WORDS, np.int64)
clamped_score = kernel.clamped_score
