"""The database as a file: connecting to it, checking it and copying it."""

# ruff: noqa: ASYNC240  # These run before the bot serves anyone, or in a process of their own.

import os
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Literal

import aiosqlite

from bot.store import schema, sqlite_version
from bot.store.errors import DatabaseUnusable

_BUSY_SECONDS = 2.0
_QUICK_TO_READ = 64 * 2**20
_APPLICATION_ID = int.from_bytes(b"Four")  # The first migration writes it.
_RESTORE_ADVICE = "It was left as it is. Restore a backup, or move it away to start afresh."

# By the time a backup is restored, its channels show later positions.
_MARK_BOARDS_BEHIND = """UPDATE matches SET delivery = json_set(delivery, '$.revision', 0)
    WHERE live AND json_valid(delivery)"""


def connect(path: Path, mode: Literal["ro", "rw"]) -> aiosqlite.Connection:
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    # Opened here, since aiosqlite does not wait for its thread to end when opening fails.
    connection = sqlite3.connect(
        uri, timeout=_BUSY_SECONDS, uri=True, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    # One damaged byte must not fail a query that also reads other rows.
    connection.text_factory = lambda text: text.decode(errors="replace")
    return aiosqlite.Connection(lambda: connection, iter_chunk_size=64)


async def inspect(path: Path, *, quickly: bool = False) -> int | None:
    """The schema version, or None if there is no file. Changes nothing. Raises DatabaseUnusable.

    It reads every page, unless it must go `quickly` and the file is large.
    """
    sqlite_version.require_recent()
    try:
        if not path.exists():
            return None
        size, verdict = path.stat().st_size, "ok"
        if size == 1:  # SQLite would take it for empty, and write over it.
            raise corrupt(path, "file is not a database")
        async with connect(path, "ro") as connection:
            # One statement, so that another process's first migration is seen whole or not at all.
            ((version, owner, tables),) = await connection.execute_fetchall(
                """SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
                FROM pragma_user_version, pragma_application_id"""
            )
            if not quickly or size <= _QUICK_TO_READ:
                ((verdict,),) = await connection.execute_fetchall("PRAGMA quick_check(1)")
    except (sqlite3.OperationalError, OSError) as error:
        raise cannot_open(path, error) from error
    except sqlite3.DatabaseError as error:
        raise corrupt(path, str(error)) from error
    if verdict != "ok":
        raise corrupt(path, verdict.splitlines()[-1])
    if tables and owner != _APPLICATION_ID:
        raise DatabaseUnusable(
            f"The database {path} belongs to another program. Set [storage] path to another file."
        )
    if version > (known := len(schema.migrations())):
        raise DatabaseUnusable(
            f"The database {path} is from a newer release (schema {version}; this one knows"
            f" {known}). It was left as it is. Upgrade the bot, or restore an older backup."
        )
    return int(version)


async def backup(path: Path, target: Path) -> None:
    """Write a consistent copy in one file, even while the bot runs. Raises DatabaseUnusable."""
    if not await inspect(path):
        raise DatabaseUnusable(f"There is no database at {path} to back up.")
    async with connect(path, "ro") as source:
        await _copy(source, target)


async def backup_before_upgrade(path: Path, version: int) -> Path:
    """Copy the database to a new file beside it. Raises DatabaseUnusable or OSError."""
    target = _unused_name(path, f"schema-{version}.backup")
    await backup(path, target)
    return target


async def rescue(connection: aiosqlite.Connection, path: Path) -> Path:
    """Copy a deleted database that is still open. Raises DatabaseUnusable or OSError."""
    target = _unused_name(path, "rescued")
    await _copy(connection, target)
    return target


async def _copy(source: aiosqlite.Connection, target: Path) -> None:
    try:
        target.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise DatabaseUnusable(f"{target} already exists. Choose a new file name.") from None
    except OSError as error:
        raise DatabaseUnusable(f"Cannot write {target}: {error.strerror}.") from error
    try:
        with closing(sqlite3.connect(target, check_same_thread=False)) as copy:
            await source.backup(copy)
            copy.executescript(f"{_MARK_BOARDS_BEHIND}; PRAGMA journal_mode = DELETE")
    except BaseException as error:
        target.unlink()  # Half a backup is worse than none.
        if isinstance(error, sqlite3.Error):
            raise DatabaseUnusable(f"Cannot write {target}: {error}.") from error
        raise


def _unused_name(path: Path, kind: str) -> Path:
    names = (f"{path.name}.{kind}-{number}" for number in count(1))
    return next(other for other in map(path.with_name, names) if not other.exists())


def watched(path: Path) -> list[Path]:
    """The database and its write-ahead log."""
    return [path, *_parts(path, "-wal")]


def identity(paths: list[Path]) -> list[int] | None:
    """Changes when one of them is deleted, moved or replaced."""
    try:
        return [file.stat().st_ino for file in paths]
    except OSError:
        return None


def read_only_advice(path: Path) -> str:
    """A sentence on those of the database's files that cannot be written; empty if all can."""
    parts = _parts(path, "", "-wal", "-shm")
    names = [str(f) for f in parts if os.access(f, os.F_OK) and not os.access(f, os.W_OK)]
    return f"Give the bot's user the right to write {' and '.join(names)}." if names else ""


def require_writable(path: Path) -> None:
    """Before any connection, which would leave side files as read-only as the database."""
    if advice := read_only_advice(path):
        raise DatabaseUnusable(f"The database is read-only. {advice}")


def _parts(path: Path, *endings: str) -> list[Path]:
    real = os.path.realpath(path)  # SQLite keeps its side files beside a link's target.
    return [Path(real + ending) for ending in endings]


def cannot_open(path: Path, cause: Exception) -> DatabaseUnusable:
    return DatabaseUnusable(
        f"Cannot open the database {path}: {cause}. Check [storage] path, the folder's"
        " permissions and its free space."
    )


def corrupt(path: Path, detail: str) -> DatabaseUnusable:
    return DatabaseUnusable(f"The database {path} is corrupt ({detail}). {_RESTORE_ADVICE}")
