"""The database as a file: connecting to it, checking it and copying it."""

# ruff: noqa: ASYNC240  # These run before the bot serves anyone, or in a process of their own.

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Literal

import aiosqlite

from bot.store import schema
from bot.store.errors import DatabaseUnusable

_BUSY_SECONDS = 2.0
_RESTORE_ADVICE = "It was left as it is. Restore a backup, or move it away to start afresh."


def connect(path: Path, mode: Literal["ro", "rw", "rwc"]) -> aiosqlite.Connection:
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    return aiosqlite.connect(uri, uri=True, isolation_level=None, timeout=_BUSY_SECONDS)


async def inspect(path: Path) -> int | None:
    """The schema version, or None if there is no file. Changes nothing. Raises DatabaseUnusable."""
    if not path.exists():
        return None
    try:
        async with connect(path, "ro") as connection:
            # One statement, so that another process's first migration is seen whole or not at all.
            ((version, tables),) = await connection.execute_fetchall(
                "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version"
            )
            ((verdict,),) = await connection.execute_fetchall("PRAGMA quick_check(1)")
    except sqlite3.OperationalError as error:
        raise cannot_open(path, error) from error
    except sqlite3.DatabaseError as error:
        raise _corrupt(path, str(error)) from error
    if verdict != "ok":
        raise _corrupt(path, verdict.splitlines()[-1])
    if version > (known := len(schema.migrations())):
        raise DatabaseUnusable(
            f"The database {path} is from a newer release (schema {version}; this one knows"
            f" {known}). It was left as it is. Upgrade the bot, or restore an older backup."
        )
    if version == 0 and tables:
        raise DatabaseUnusable(
            f"The database {path} belongs to another program. Set [storage] path to another file."
        )
    return int(version)


async def backup(path: Path, target: Path) -> None:
    """Write a consistent copy, even while the bot runs. Raises DatabaseUnusable."""
    if await inspect(path) is None:
        raise DatabaseUnusable(f"There is no database at {path} to back up.")
    try:
        target.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise DatabaseUnusable(f"{target} already exists. Choose a new file name.") from None
    except OSError as error:
        raise DatabaseUnusable(f"Cannot write {target}: {error.strerror}.") from error
    try:
        with closing(sqlite3.connect(target, check_same_thread=False)) as copy:
            async with connect(path, "ro") as source:
                await source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # One self-contained file.
    except BaseException as error:
        target.unlink()  # Half a backup is worse than none.
        if isinstance(error, sqlite3.Error):
            raise DatabaseUnusable(f"Cannot write {target}: {error}.") from error
        raise


def cannot_open(path: Path, cause: Exception) -> DatabaseUnusable:
    return DatabaseUnusable(
        f"Cannot open the database {path}: {cause}. Check [storage] path, the folder's"
        " permissions and its free space."
    )


def _corrupt(path: Path, detail: str) -> DatabaseUnusable:
    return DatabaseUnusable(f"The database {path} is corrupt ({detail}). {_RESTORE_ADVICE}")
