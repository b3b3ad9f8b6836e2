"""Reads settings files as people's editors save them.

No message quotes a file, because any line of it may hold the token.
"""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

# Text copied from a web page brings spaces that TOML refuses. Those inside quotes are kept.
_STRING_OR_ODD_SPACE = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*')|[^\S\n]|[\u200b\ufeff]""")


class ConfigError(Exception):
    """The settings cannot be used. The message is one line with the cause and the fix."""


def read_text(path: Path, errors: str = "strict") -> str:
    """The text of a file in UTF-8, 16 or 32. Raises ConfigError."""
    try:
        return path.read_text(json.detect_encoding(path.read_bytes()), errors)
    except FileNotFoundError:
        raise ConfigError(f"{path} does not exist; copy config.example.toml there") from None
    except OSError as error:
        raise ConfigError(f"{path} cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise ConfigError(
            f"{path} is not UTF-8 text; save it again with the encoding UTF-8"
        ) from None


def read_toml(path: Path) -> dict[str, Any]:
    text = _STRING_OR_ODD_SPACE.sub(lambda found: found[1] or " ", read_text(path))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        cause = re.sub(r"\(.*\)|(?<=table key ).*", "this name", cause)  # tomllib quotes keys.
        line = re.match(r"line \d+", place) or [f"line {len(text.splitlines())}"]
        raise ConfigError(
            f"{path}, {line[0]}: {cause}. Write a setting with straight quotes, like "
            "key = 'text', or key = 2.5 for a number, and a comment after #."
        ) from None
