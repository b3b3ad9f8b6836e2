"""The daily puzzle, kept so that an upgrade cannot change it in mid-day, and solvers' streaks."""

from dataclasses import dataclass
from datetime import date, timedelta

from bot.store.database import Database, Transaction, one

_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Streak:
    current: int = 0
    best: int = 0


async def daily(db: Database, day: date) -> tuple[str, int] | None:
    rows = await db.read("SELECT moves, win_in FROM daily_puzzles WHERE day = ?", str(day))
    return tuple(rows[0]) if rows else None


async def keep_daily(db: Database, day: date, moves: str, win_in: int) -> tuple[str, int]:
    """The day's puzzle: this one, unless another was kept first."""
    (row,) = await db.execute(
        """INSERT INTO daily_puzzles VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET day = day RETURNING moves, win_in""",
        *(str(day), moves, win_in),
    )
    return tuple(row)


async def note_solved(db: Database, user_id: int, day: date) -> None:
    await db.execute(
        """INSERT INTO puzzle_streaks VALUES (?, ?, 1, 1) ON CONFLICT DO UPDATE SET
            streak = iif(last_day = ?, streak + 1, 1),
            best_streak = max(best_streak, iif(last_day = ?, streak + 1, 1)),
            last_day = excluded.last_day
        WHERE last_day < excluded.last_day""",
        *(user_id, str(day), str(day - _DAY), str(day - _DAY)),
    )


async def streak(db: Database, user_id: int, today: date) -> Streak:
    rows = await db.read(
        "SELECT iif(last_day >= ?, streak, 0), best_streak FROM puzzle_streaks WHERE user_id = ?",
        *(str(today - _DAY), user_id),
    )
    return Streak(*rows[0]) if rows else Streak()


async def export(db: Database, user_id: int) -> dict[str, object]:
    sql = "SELECT last_day, streak, best_streak FROM puzzle_streaks WHERE user_id = ?"
    return {"puzzle_streak": [dict(row) for row in await db.read(sql, user_id)]}


async def erase(tx: Transaction, user_id: int) -> None:
    await one(tx, "DELETE FROM puzzle_streaks WHERE user_id = ?", user_id)
