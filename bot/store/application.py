"""Which Discord application the database belongs to, and which of its commands are this bot's."""

import json
from collections.abc import Set
from pathlib import Path

from bot.config import ConfigError
from bot.store import files
from bot.store.database import Database, Transaction, one

CommandKey = tuple[int, str]
"""A command's type and name. A menu may share its name with a slash command."""

_SINCE_SCHEMA = 2


async def claim(db: Database, application_id: int, *, adopt: bool = False) -> None:
    """Tie the database to this application. Raises ConfigError if it is another's.

    Another bot is on other servers, so it would take this one's for left, and delete their data.
    """

    async def take(tx: Transaction) -> None:
        row = await one(tx, "SELECT id FROM application")
        if row and row["id"] == application_id:
            return
        if row and not adopt:
            raise ConfigError(wrong_owner(db.path, row["id"], application_id))
        await one(tx, "REPLACE INTO application (only_row, id) VALUES (1, ?)", application_id)

    # A read first, so that a full disk does not keep the bot from starting.
    if not await db.read("SELECT 1 FROM application WHERE id = ?", application_id):
        await db.write(take)


async def owner(path: Path) -> int | None:
    """The application of a database that is not open, if it has one. Raises DatabaseUnusable."""
    if (await files.inspect(path, quickly=True) or 0) < _SINCE_SCHEMA:
        return None
    async with files.connect(path, "ro") as connection:
        row = await one(connection, "SELECT id FROM application")
    return int(row["id"]) if row else None


def wrong_owner(path: Path, its_id: int, our_id: int) -> str:
    return (
        f"The database {path} belongs to application {its_id}, but the token is for {our_id}. "
        "Use the first one's token, or another [storage] path. To move the data to this "
        "application, start once with `fourinarow run --adopt-database`: servers that it does not "
        "join within 30 days lose theirs."
    )


async def commands(db: Database) -> set[CommandKey]:
    rows = await db.read("SELECT commands FROM application")
    return {(kind, name) for (listed,) in rows for kind, name in json.loads(listed)}


async def save_commands(db: Database, keys: Set[CommandKey]) -> None:
    await db.execute("UPDATE application SET commands = ?", json.dumps(sorted(keys)))
