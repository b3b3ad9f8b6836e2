"""The names that a server's lists show. A game keeps those that it began with."""

import json
from collections.abc import Iterable

from bot.store.database import Database, Transaction
from rules.match.state import Player

_IS_OUTDATED = """ifnull(
    (SELECT name != ?3 FROM members WHERE guild_id = ?1 AND user_id = ?2),
    EXISTS (SELECT 1 FROM seats WHERE guild_id = ?1 AND user_id = ?2 AND name != ?3))"""


async def add(tx: Transaction, guild_id: int, players: Iterable[Player]) -> None:
    """A name that is there already stays, since it may be newer than the game's."""
    rows = [(guild_id, player.id, player.name) for player in players if player.id]
    await tx.executemany("INSERT OR IGNORE INTO members VALUES (?, ?, ?)", rows)


async def rename(db: Database, guild_id: int, player: Player) -> None:
    """Writes only for someone who is on record there under another name."""
    values = guild_id, player.id, player.name
    ((is_outdated,),) = await db.read(f"SELECT {_IS_OUTDATED}", *values)
    if is_outdated:  # Asked again, in case they have deleted their data meanwhile.
        sql = f"INSERT OR REPLACE INTO members SELECT ?1, ?2, ?3 WHERE {_IS_OUTDATED}"
        await db.execute(sql, *values)


async def names(db: Database, guild_id: int, user_ids: Iterable[int | None]) -> dict[int, str]:
    rows = await db.read(
        """SELECT user_id, name FROM members
        WHERE guild_id = ? AND user_id IN (SELECT value FROM json_each(?))""",
        *(guild_id, json.dumps(list(user_ids))),
    )
    return {row["user_id"]: row["name"] for row in rows}
