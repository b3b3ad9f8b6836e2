"""The numbered migrations. `PRAGMA user_version` counts those that a database has had."""

import sqlite3
from collections.abc import Iterator
from importlib import resources

import aiosqlite


def migrations() -> list[str]:
    folder = resources.files("bot.store") / "migrations"
    scripts = sorted(folder.iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


async def version(connection: aiosqlite.Connection) -> int:
    ((number,),) = await connection.execute_fetchall("PRAGMA user_version")
    return int(number)


async def migrate(connection: aiosqlite.Connection) -> None:
    """Run each missing migration in a transaction of its own."""
    for number, script in enumerate(migrations(), start=1):
        if await version(connection) >= number:
            continue
        await connection.execute("BEGIN IMMEDIATE")
        try:
            if await version(connection) < number:  # Another process may have got here first.
                for statement in _statements(script):
                    await connection.execute(statement)
                await connection.execute(f"PRAGMA user_version = {number}")
            await connection.commit()
        except BaseException:
            await connection.rollback()
            raise


def _statements(script: str) -> Iterator[str]:
    # executescript() would commit the open transaction.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement  # The last one may lack its semicolon.
