"""The catalogues: a .po file for each language in a checkout, a compiled .mo file in the wheel."""

import os
from contextlib import suppress
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from zlib import crc32

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

FOLDER = Path(__file__).parent


def load(code: str) -> GNUTranslations | None:
    """The catalogue for one of Discord's locales, if there is one."""
    source, installed = FOLDER / f"{code}.po", FOLDER / f"{code}.mo"
    if source.is_file():
        return GNUTranslations(BytesIO(_cached(source)))
    return GNUTranslations(BytesIO(installed.read_bytes())) if installed.is_file() else None


def compiled(source: Path) -> bytes:
    """Without the messages that are empty or marked fuzzy."""
    catalogue, output = read_po(BytesIO(source.read_bytes()), abort_invalid=True), BytesIO()
    for message in list(catalogue):
        if message.pluralizable and not all(message.string or [""]):
            # Babel would fill in the English forms, to be chosen by this language's rule.
            catalogue.delete(message.id, message.context)
    write_mo(output, catalogue)
    return output.getvalue()


def _cached(source: Path) -> bytes:
    # Named after the source's contents, so it cannot be stale.
    kept = source.parent / "__pycache__" / f"{source.stem}.{crc32(source.read_bytes()):x}.mo"
    with suppress(OSError):
        return kept.read_bytes()
    data = compiled(source)
    with suppress(OSError):  # A read-only checkout compiles at each start.
        kept.parent.mkdir(exist_ok=True)
        partial = kept.with_suffix(f".{os.getpid()}")  # Another process may be reading.
        partial.write_bytes(data)
        partial.replace(kept)
    return data
