"""Keeps two processes from serving the same shard of one database.

The locks are SQLite's own, on empty side files: they work on every platform, and the operating
system frees them when a process dies. Every process holds a shared lock on the layout file, which
records how the shards are divided, and an exclusive lock on one file for each of its shards.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bot.store.errors import DatabaseUnusable

_UNDIVIDED = 0
"""The layout in which one process serves every shard, however many there are."""


class ShardsTaken(Exception):
    """Another process serves some of these shards. `str()` is one line for the operator."""


@contextmanager
def hold_shards(database: Path, ids: Sequence[int] | None, count: int | None) -> Iterator[None]:
    """Claim the shards `ids` out of `count`, or with no `ids` every shard.

    Raises ShardsTaken or DatabaseUnusable.
    """
    folder = Path(f"{database.resolve()}.locks")
    layout = count if ids and count else _UNDIVIDED
    with ExitStack() as held:

        def open_lock(name: str, wait: float = 0) -> sqlite3.Connection:
            connection = sqlite3.connect(folder / name, timeout=wait, isolation_level=None)
            return held.enter_context(closing(connection))

        try:
            folder.mkdir(parents=True, exist_ok=True)
            # Processes that start together join one at a time, or each could foil the other.
            with closing(open_lock("gate", wait=10)) as gate:
                gate.execute("BEGIN EXCLUSIVE")
                running = _join(open_lock("layout"), layout)
            if running != layout:
                raise _taken(database, running)
            for shard in sorted(ids or [0]):
                lock = open_lock(f"shard-{shard}")
                if not _run_unless_locked(lock, "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE"):
                    raise _taken(database, running, shard)
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise DatabaseUnusable(
                f"Cannot write to {folder} ({cause}). Check [storage] path and its permissions."
            ) from error
        yield


def _join(layout_file: sqlite3.Connection, layout: int) -> int:
    """Take the shared lock and return the layout in force: ours, if no other process runs."""
    _run_unless_locked(layout_file, f"PRAGMA user_version = {layout:d}")
    layout_file.execute("BEGIN")
    return int(layout_file.execute("PRAGMA user_version").fetchone()[0])


def _run_unless_locked(connection: sqlite3.Connection, script: str) -> bool:
    try:
        connection.executescript(script)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def _taken(database: Path, running: int, shard: int | None = None) -> ShardsTaken:
    if running == _UNDIVIDED:
        serves, fix = "every shard", "Stop it first."
    elif shard is None:
        serves = f"some of {running} shards"
        fix = f"Stop it, or choose free --shards with a shard count of {running}."
    else:
        serves, fix = f"shard {shard}", "Stop it, or choose other --shards."
    return ShardsTaken(f"Another process is already running {serves} on {database}. {fix}")
