"""Brings each .po file up to date with the messages in the source. `make words` runs it.

Arguments are Discord's codes for languages that have no file yet.
"""

import ast
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from bot import locales

ROOT = Path(__file__).parents[2]
_KEYWORDS = {"say": None, "N_": None, "plural": (1, 2), "in_context": ((1, "c"), 2)}
_NOTE = "# Translators:"  # On the line above a message, this goes into the .po files.


def extract() -> Catalog:
    """Every message, with the files that use it."""
    template = Catalog()
    for file in sorted(file for top in ("bot", "render") for file in (ROOT / top).rglob("*.py")):
        place = file.relative_to(ROOT).as_posix()
        for _, message, notes, context in extract_from_file(_calls, file, _KEYWORDS):
            template.add(message, None, [(place, 0)], auto_comments=notes, context=context)
    return template


def _calls(file: Any, *_: object, **_options: object) -> Iterator[Any]:
    """Babel's own reader of Python misses a call inside an f-string, and joins `a if b else c`."""
    source = file.read().decode()
    lines = ["", "", *source.split("\n")]
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
        if "say" in name.split("_") or isinstance(call.func, ast.Call):
            name = "say"  # Also `say_aloud(...)`, `self._say(...)` and `language(code)(...)`.
        if name in _KEYWORDS:
            texts = [getattr(argument, "value", None) for argument in call.args]
            note = lines[call.lineno].partition(_NOTE)[2]
            literals = [text if isinstance(text, str) else None for text in texts]
            yield call.lineno, name, literals, [note.strip()] if note else []


def read(code: str) -> Catalog:
    """An empty catalogue if the language has no file yet."""
    file = locales.FOLDER / f"{code}.po"
    if file.is_file():
        return read_po(BytesIO(file.read_bytes()), abort_invalid=True)
    head = "# Four in a Row.\n#\n# Glossary:"
    return Catalog(code.replace("-", "_"), header_comment=head, fuzzy=False)


def write(code: str, catalogue: Catalog) -> None:
    """With no dates, line numbers or wrapping, so that only a change of words changes the file."""
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes any percent sign for a placeholder.
    body = BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    headers = {
        "Language": catalogue.locale_identifier,
        "Plural-Forms": catalogue.plural_forms,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Transfer-Encoding": "8bit",
    }
    head = [catalogue.header_comment, 'msgid ""', 'msgstr ""']
    head += [f'"{name}: {value}\\n"' for name, value in headers.items()]
    text = "\n".join([*head, "", body.getvalue().decode().rstrip(), ""])
    (locales.FOLDER / f"{code}.po").write_bytes(text.encode())


def update(code: str, template: Catalog) -> None:
    """A message whose English has changed a little keeps its translation, marked fuzzy."""
    catalogue = read(code)
    catalogue.update(template)
    write(code, catalogue)


if __name__ == "__main__":
    messages = extract()
    for code in {*sys.argv[1:], *(file.stem for file in locales.FOLDER.glob("*.po"))}:
        update(code, messages)
