"""A user's opt-outs, and the export and deletion of their data."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from bot.store import puzzles, tournaments
from bot.store.database import Database, Transaction, one
from bot.store.records import DIRECT_MESSAGES
from rules.match.state import ANONYMOUS

_ON_LADDER = "JOIN ladders ON id = ladder_id WHERE user_id = ?"
_LADDER = "CAST(guild_id AS TEXT) server, kind game, epoch"
_EXPORTS = {
    "names": "SELECT CAST(guild_id AS TEXT) server, name FROM members WHERE user_id = ?",
    # A live game's moves are public, but never its decks.
    "games": """SELECT id number, CAST(m.guild_id AS TEXT) server, CAST(channel_id AS TEXT) channel,
            kind game, iif(json_valid(setup), json_extract(setup, '$.settings'), NULL) settings,
            seat, name, moves,
            rated, hinted, ending, place, rating_before, rating_after,
            datetime(started_at, 'unixepoch') started, datetime(m.ended_at, 'unixepoch') ended
        FROM seats JOIN matches m ON id = match_id WHERE user_id = ? ORDER BY id""",
    "ratings": f"""SELECT {_LADDER}, mean, uncertainty, established, games, streak, best_streak,
        series_won, first_wins, first_losses, first_draws FROM ratings {_ON_LADDER}""",
    "records": f"SELECT {_LADDER}, period, wins, losses, draws FROM standings {_ON_LADDER}",
    "head_to_head": f"""SELECT {_LADDER}, CAST(rival_id AS TEXT) opponent, wins, losses, draws
        FROM ratings JOIN rivals USING (ladder_id, user_id) {_ON_LADDER}""",
    "levels_beaten": "SELECT level, hinted FROM levels_beaten WHERE user_id = ?",
    "opt_outs": "SELECT topic FROM opt_outs WHERE user_id = ?",
}


class Topic(StrEnum):
    CHALLENGES = "challenges"
    PINGS = "pings"


async def opt_outs(db: Database, user_id: int) -> set[Topic]:
    rows = await db.read("SELECT topic FROM opt_outs WHERE user_id = ?", user_id)
    return {Topic(topic) for (topic,) in rows}


async def set_opt_out(db: Database, user_id: int, topic: Topic, opted_out: bool) -> None:
    if opted_out:
        await db.execute("INSERT OR IGNORE INTO opt_outs VALUES (?, ?)", user_id, topic)
    else:
        await db.execute("DELETE FROM opt_outs WHERE user_id = ? AND topic = ?", user_id, topic)


async def export(db: Database, user_id: int) -> dict[str, Any]:
    data: dict[str, Any] = {"user_id": str(user_id)}
    for name, sql in _EXPORTS.items():
        data[name] = [dict(row) for row in await db.read(sql, user_id)]
    data["tournaments"] = await tournaments.export(db, user_id)
    return data | await puzzles.export(db, user_id)


async def request_erasure(db: Database, user_id: int) -> None:
    await db.execute("INSERT OR IGNORE INTO erasures VALUES (?)", user_id)


async def pending_erasures(db: Database) -> list[int]:
    return [user_id for (user_id,) in await db.read("SELECT user_id FROM erasures")]


async def erase(tx: Transaction, user_id: int, now: datetime) -> bool:
    """Delete all but opt-outs and seats in live games. True if no such seat is left."""
    await one(
        tx,
        """DELETE FROM matches WHERE id IN
        (SELECT match_id FROM seats WHERE user_id = ? AND guild_id = ? AND live = 0)""",
        *(user_id, DIRECT_MESSAGES),
    )
    await one(
        tx,
        """UPDATE seats SET user_id = NULL, name = ?, rating_before = NULL, rating_after = NULL
        WHERE user_id = ? AND live = 0""",
        *(ANONYMOUS.name, user_id),
    )
    await one(
        tx,
        """DELETE FROM rivals WHERE user_id = ?
        AND ladder_id IN (SELECT ladder_id FROM ratings WHERE user_id = ?)""",
        *(user_id, user_id),
    )
    await one(tx, "DELETE FROM rivals WHERE rival_id = ?", user_id)
    for table in ("ratings", "standings", "members", "levels_beaten"):
        await one(tx, f"DELETE FROM {table} WHERE user_id = ?", user_id)
    await puzzles.erase(tx, user_id)
    await tournaments.erase(tx, user_id, now)
    if await one(tx, "SELECT 1 FROM seats WHERE user_id = ?", user_id):
        return False
    await one(tx, "DELETE FROM erasures WHERE user_id = ?", user_id)
    return True
