"""Reads a TOML file as people's editors save it, and says in plain words what is wrong with it.

No message quotes the file, because any line of it may hold the token.
"""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

BACKSLASH_ADVICE = (
    "a backslash between double quotes starts an escape in TOML; "
    "use single quotes, as in 'C:\\bot\\games.db', or forward slashes"
)

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}

# Text copied from a web page brings spaces that TOML refuses. Those inside quotes are kept.
_STRING_OR_ODD_SPACE = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*')|[^\S\n]|[\u200b\ufeff]""")

# The first pattern that matches a line which TOML refused explains it.
_LINE_ADVICE = {
    r"^[^#]*[“”‘’]": 'it has curly quotes; retype them as straight ones (")',
    r'=\s*"[^"]*\\': BACKSLASH_ADVICE,
    r"^\s*```": "remove the lines of backticks, which were copied with the text",
    r"^\s*(;|//)": "a comment starts with #",
    r"^\s*\[": "a section is written like [discord], on a line of its own",
    r"^[^=]*$": 'a setting is written like key = "text" or key = 5',
    r"=\s*(#.*)?$": "the value is missing; add one or remove the line",
    r"=\s*\d+,\d": "write a number with no commas, like 1000 or 2.5",
    r"=\s*[^\s\"']": 'put text in quotes, like key = "text", and write a number bare, like key = 5',
    r"": 'check its quotes; a setting is written like key = "text" or key = 5',
}


class ConfigError(Exception):
    """The settings cannot be used. The message is one line with the cause and the fix."""


def read_toml(path: Path) -> dict[str, Any]:
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        raise ConfigError(f"{path} does not exist; copy config.example.toml there") from None
    except OSError as error:
        raise ConfigError(f"{path} cannot be read: {error.strerror}") from None
    text = _decode(data, path).replace("\r\n", "\n").replace("\r", "\n")
    text = _STRING_OR_ODD_SPACE.sub(lambda found: found[1] or " ", text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f"{path}, {_explain(str(error), text)}") from None


def _decode(data: bytes, path: Path) -> str:
    marked = (name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark))
    try:
        text = data.decode(next(marked, "utf-8-sig"))
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise ConfigError(f"{path} is not UTF-8 text; save it again with the encoding UTF-8")
    return text


def _explain(complaint: str, text: str) -> str:
    lines = text.rstrip("\n").split("\n")
    place = re.search(r"\(at line (\d+), column \d+\)$", complaint)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    if complaint.startswith(("Cannot overwrite", "Cannot declare")):
        return f"line {number}: this key or section appears twice; keep one"
    line = lines[number - 1]
    advice = next(advice for pattern, advice in _LINE_ADVICE.items() if re.search(pattern, line))
    return f"line {number}: {advice}"
