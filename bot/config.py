"""The operator's settings: what each key means, and which values it takes."""

import difflib
import io
import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from pathlib import Path
from typing import Any

from dotenv import dotenv_values
from yarl import URL

from bot.config_file import ConfigError, read_text, read_toml

__all__ = ["Config", "ConfigError", "load_config"]

DEFAULT_FILE = Path("config.toml")
TOKEN_VARIABLE = "DISCORD_TOKEN"
TOKEN_HELP = (
    "Open your application at https://discord.com/developers/applications (or create one), press "
    f"Reset Token on its Bot page, and set {TOKEN_VARIABLE} to it, in the environment or in a .env "
    f"file, or put it in {DEFAULT_FILE} as [discord] token."
)
MOST_SHARDS = 4096


@dataclass(frozen=True, kw_only=True)
class Config:
    """Every setting of the bot. config.example.toml explains each."""

    token: str | None = field(default=None, repr=False)
    api_url: str | None = None
    gateway_url: str | None = None
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    database: Path = Path("fourinarow.db")
    adopt: bool = False  # Whether to take over a database that is another application's.
    reminder: timedelta = timedelta(minutes=5)
    idle_limit: timedelta = timedelta(hours=24)
    computer_idle_limit: timedelta = timedelta(minutes=15)
    commands_per_minute: int = 60
    games_per_server: int = 500
    engine_workers: int = 2
    engine_queue: int = 32
    monitoring_port: int | None = None
    monitoring_host: str = "127.0.0.1"
    log_level: str = "INFO"
    privacy_url: str | None = None
    fonts: tuple[Path, ...] = ()


class _WrongValue(Exception):
    """Completes a sentence that starts with the key. It never repeats the value."""


def _text(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise _WrongValue("must be some text in quotes; remove the line to use the default")
    return value.strip()


def _token(value: object) -> str | None:
    if not isinstance(value, str):
        raise _WrongValue("must be the bot's token, in quotes")
    unquoted = re.sub("[\"'`“”‘’<>\u200b-\u200f\ufeff]", "", value)
    token = "".join(re.sub(r"(?i)^\s*bot\s", "", unquoted).split())
    if not re.fullmatch(r"[\w.-]*", token, re.ASCII):
        raise _WrongValue(
            "has a character that no token has; copy it again from the Developer Portal's Bot page"
        )
    return token or None


def _path(value: object) -> Path:
    # In "C:\new\table.db" TOML reads a newline and a tab, and does not complain.
    if isinstance(value, str) and re.search(r"[\x00-\x1f]", value):
        raise _WrongValue(
            "has a backslash between double quotes; use single quotes, like key = 'C:\\bot\\file'"
        )
    try:
        os.fsencode(_text(value))
        return Path(_text(value)).expanduser()
    except UnicodeEncodeError:
        raise _WrongValue("has letters that this system's locale lacks; set PYTHONUTF8=1") from None
    except RuntimeError:
        raise _WrongValue("starts with a ~ that is nobody's home; write the full path") from None


def _paths(value: object) -> tuple[Path, ...]:
    return tuple(map(_path, value if isinstance(value, list) else [value]))


def _url(*schemes: str) -> Callable[[object], str]:
    def read(value: object) -> str:
        text = _text(value)
        wrong = _WrongValue(f"must be an address that starts with {':// or '.join(schemes)}://")
        try:
            url = URL(text)
        except ValueError:
            raise wrong from None
        if url.scheme not in schemes or not url.host or re.search(r"\s", text):
            raise wrong
        if url.user or url.password:
            raise _WrongValue("must not hold a user name or a password")
        return text

    return read


def _whole(least: int, most: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        if type(value) is not int or not least <= value <= most:
            raise _WrongValue(f"must be a whole number from {least} to {most}, with no quotes")
        return value

    return read


def _duration(unit: timedelta) -> Callable[[object], timedelta]:
    most = timedelta(days=365) // unit

    def read(value: object) -> timedelta:
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= most:
            raise _WrongValue(f"must be a number above 0 and at most {most}, with no quotes")
        return value * unit

    return read


def _log_level(value: object) -> str:
    level = str(value).strip().upper()
    if level not in ("DEBUG", "INFO", "WARNING", "ERROR"):
        raise _WrongValue('must be "debug", "info", "warning" or "error"')
    return level


@dataclass(frozen=True)
class Key:
    """A key of the file, the field of Config that it sets, and how its value is read."""

    section: str
    name: str
    field: str
    read: Callable[[object], Any]

    def __str__(self) -> str:
        return f"[{self.section}] {self.name}"


_MINUTES, _HOURS = _duration(timedelta(minutes=1)), _duration(timedelta(hours=1))

KEYS = (
    Key("discord", "token", "token", _token),
    Key("discord", "api_url", "api_url", _url("https", "http")),
    Key("discord", "gateway_url", "gateway_url", _url("wss", "ws")),
    Key("discord", "shard_count", "shard_count", _whole(1, MOST_SHARDS)),
    Key("storage", "path", "database", _path),
    Key("timing", "reminder_minutes", "reminder", _MINUTES),
    Key("timing", "idle_hours", "idle_limit", _HOURS),
    Key("timing", "computer_idle_minutes", "computer_idle_limit", _MINUTES),
    Key("limits", "commands_per_minute", "commands_per_minute", _whole(1, 1_000_000)),
    Key("limits", "games_per_server", "games_per_server", _whole(1, 1_000_000)),
    Key("engine", "workers", "engine_workers", _whole(1, 64)),
    Key("engine", "queue", "engine_queue", _whole(1, 10_000)),
    Key("monitoring", "port", "monitoring_port", _whole(1, 65535)),
    Key("monitoring", "host", "monitoring_host", _text),
    Key("logging", "level", "log_level", _log_level),
    Key("privacy", "notice_url", "privacy_url", _url("https", "http")),
    Key("pictures", "fonts", "fonts", _paths),
)


def load_config(path: str | os.PathLike[str] | None = None) -> Config:
    """Read the settings from `path`, or from config.toml if there is one.

    DISCORD_TOKEN, from the environment or else from a .env file beside the settings, wins over
    their token. Raises ConfigError.
    """
    file = DEFAULT_FILE if path is None else Path(path)
    _refuse_misnamed(file)
    document = read_toml(file) if path is not None or os.path.lexists(file) else {}

    config = Config(**dict(_fields(document, file)))
    dotenv = file.parent / ".env"
    token = _token_among(os.environ, TOKEN_VARIABLE) or _token_in_dotenv(dotenv) or config.token
    if token is None:
        _refuse_misnamed(dotenv)
    folder = file.absolute().parent
    fonts = tuple(folder / font for font in config.fonts)
    return replace(config, token=token, database=folder / config.database, fonts=fonts)


def _refuse_misnamed(file: Path) -> None:
    misnamed = Path(f"{file}.txt")  # Notepad adds the ending, and Windows then hides it.
    if not os.path.lexists(file) and os.path.lexists(misnamed):
        raise ConfigError(f"{misnamed} ends in .txt; rename it to {file.name}")


def _token_in_dotenv(file: Path) -> str | None:
    if not file.is_file():  # Some people give that name to a virtual environment.
        return None
    text = read_text(file, errors="replace")  # Its other lines may be another program's.
    return _token_among(dotenv_values(stream=io.StringIO(text)), f"{file}: {TOKEN_VARIABLE}")


def _token_among(variables: Mapping[str, str | None], name: str) -> str | None:
    try:
        return _token(variables.get(TOKEN_VARIABLE) or "")
    except _WrongValue as wrong:
        raise ConfigError(f"{name} {wrong}") from None


def _fields(document: dict[str, Any], file: Path) -> Iterator[tuple[str, Any]]:
    known = {(key.section, key.name): key for key in KEYS}
    sections = list(dict.fromkeys(key.section for key in KEYS))
    for section, table in document.items():
        if not isinstance(table, dict):
            raise ConfigError(f"{file}: {_shown(section)} {_outside_advice(section, sections)}")
        if section not in sections:
            nearest = _nearest(section, sections)
            advice = f"did you mean [{nearest}]?" if nearest else f"use {', '.join(sections)}"
            raise ConfigError(f"{file}: unknown section [{_shown(section)}]; {advice}")
        for name, value in table.items():
            key = known.get((section, name))
            if key is None:
                advice = _key_advice(name)
                raise ConfigError(f"{file}: unknown key [{section}] {_shown(name)}; {advice}")
            try:
                yield key.field, key.read(value)
            except _WrongValue as wrong:
                raise ConfigError(f"{file}: {key} {wrong}") from None


def _outside_advice(name: str, sections: list[str]) -> str:
    if name in sections:
        return f"is a section; write it as [{name}] on a line of its own"
    return f"is not under a section; {_key_advice(name)}"


def _key_advice(name: str) -> str:
    spellings = {spelling: key for key in KEYS for spelling in (key.name, key.field)}
    nearest = _nearest(name, list(spellings))
    if nearest is None:
        return "remove it (config.example.toml lists every key)"
    return f"did you mean {spellings[nearest].name} under [{spellings[nearest].section}]?"


def _nearest(name: str, names: list[str]) -> str | None:
    return next(iter(difflib.get_close_matches(name.lower(), names, n=1, cutoff=0.55)), None)


def _shown(name: str) -> str:
    """The name, unless it might be a token pasted in the wrong place: those are long and mixed."""
    one_case = name in (name.lower(), name.upper(), name.title())
    return name if name.isprintable() and (len(name) < 20 or one_case) else "(name hidden)"
