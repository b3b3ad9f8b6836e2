"""What a player's reviews leave behind, and their record against the computer."""

from collections.abc import Iterable

from bot.store.database import Database, Transaction, one
from bot.store.ladders import Tally

LESSONS_KEPT = 20
RECENT_REVIEWS = 10


async def note_review(
    db: Database, user_id: int, match_id: int, accuracy: float, lessons: Iterable[tuple[str, int]]
) -> None:
    """Only the first review of a game counts. Each lesson is a puzzle's moves and `win_in`."""
    rows = [(user_id, match_id, *lesson) for lesson in lessons]

    async def job(tx: Transaction) -> None:
        # By the seat, so that nothing comes back of someone who has just deleted their data.
        sql = """INSERT OR IGNORE INTO reviews SELECT user_id, match_id, ? FROM seats
            WHERE match_id = ? AND user_id = ? RETURNING 1"""
        if await one(tx, sql, accuracy, match_id, user_id):
            await tx.executemany("INSERT INTO lessons VALUES (NULL, ?, ?, ?, ?)", rows)
            sql = """DELETE FROM lessons WHERE id IN
                (SELECT id FROM lessons WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)"""
            await one(tx, sql, user_id, LESSONS_KEPT)

    await db.write(job)


async def take_lesson(db: Database, user_id: int) -> tuple[str, int] | None:
    """The oldest, whose answer is the least fresh in the mind."""
    sql = """DELETE FROM lessons WHERE id = (SELECT min(id) FROM lessons WHERE user_id = ?)
        RETURNING moves, win_in"""
    return next(map(tuple, await db.execute(sql, user_id)), None)


async def recent_accuracy(db: Database, user_id: int) -> list[float]:
    sql = "SELECT accuracy FROM reviews WHERE user_id = ? ORDER BY match_id DESC LIMIT ?"
    return [accuracy for (accuracy,) in await db.read(sql, user_id, RECENT_REVIEWS)]


async def against_levels(db: Database, user_id: int, kind: str) -> dict[str, Tally]:
    """Of the games with a result, wherever they were played."""
    rows = await db.read(
        """SELECT other.level, sum(own.place < other.place), sum(own.place > other.place),
            sum(own.place = other.place)
        FROM seats own JOIN seats other USING (match_id) CROSS JOIN matches ON id = match_id
        WHERE own.user_id = ? AND own.place AND other.level IS NOT NULL AND kind = ?
        GROUP BY other.level""",
        *(user_id, kind),
    )
    return {level: Tally(*record) for level, *record in rows}
