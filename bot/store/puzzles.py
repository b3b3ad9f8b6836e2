"""The daily puzzle, everyone's attempts at puzzles, and the streaks and ratings that follow."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from sqlite3 import Row

from bot.store.database import Database, Transaction, one

FRESH_KEPT = 10  # Of one person's attempts at puzzles other than the daily one.

_EXPORTS = {
    "puzzle_attempts": """SELECT day, difficulty, moves, win_in, wrong wrong_tries, seconds,
            last_column, datetime(started_at, 'unixepoch') started,
            CAST(shared_in AS TEXT) shared_in_channel
        FROM puzzle_attempts WHERE user_id = ? ORDER BY id""",
    "puzzle_tables": """SELECT CAST(guild_id AS TEXT) server, a.day
        FROM puzzle_attempts a JOIN puzzle_solvers ON attempt_id = id WHERE user_id = ?""",
    "puzzle_rating": "SELECT rating FROM puzzle_ratings WHERE user_id = ?",
    "reviews": "SELECT match_id game, accuracy FROM reviews WHERE user_id = ?",
    "lessons": "SELECT match_id game, moves, win_in FROM lessons WHERE user_id = ?",
}


@dataclass(frozen=True, slots=True)
class Attempt:
    """The table `puzzle_attempts` explains the fields."""

    user_id: int
    moves: str
    win_in: int
    started: datetime
    day: date | None = None
    difficulty: str | None = None
    wrong: int = 0
    last_column: int | None = None
    last_result: int | None = None
    seconds: int | None = None
    id: int = 0

    @property
    def is_solved(self) -> bool:
        return self.seconds is not None


@dataclass(frozen=True, slots=True)
class Streak:
    current: int = 0
    best: int = 0


async def daily(db: Database, day: date) -> tuple[str, int] | None:
    rows = await db.read("SELECT moves, win_in FROM daily_puzzles WHERE day = ?", str(day))
    return tuple(rows[0]) if rows else None


async def keep_daily(db: Database, day: date, moves: str, win_in: int) -> tuple[str, int]:
    """The day's puzzle: this one, unless another was kept first. So no upgrade can change it."""
    (row,) = await db.execute(
        """INSERT INTO daily_puzzles VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET day = day RETURNING moves, win_in""",
        *(str(day), moves, win_in),
    )
    return tuple(row)


async def begin(db: Database, new: Attempt) -> Attempt:
    """Gives the earlier attempt instead, if there is one at that day's puzzle."""

    async def job(tx: Transaction) -> Attempt:
        row = await one(
            tx,
            """INSERT INTO puzzle_attempts (user_id, day, difficulty, moves, win_in, started_at)
            VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET day = day RETURNING *""",
            *(new.user_id, new.day and str(new.day), new.difficulty, new.moves, new.win_in),
            new.started.timestamp(),
        )
        await one(
            tx,
            """DELETE FROM puzzle_attempts WHERE id IN (SELECT id FROM puzzle_attempts
                WHERE user_id = ? AND day IS NULL ORDER BY id DESC LIMIT -1 OFFSET ?)""",
            *(new.user_id, FRESH_KEPT),
        )
        assert row is not None
        return _attempt(row)

    return await db.write(job)


async def attempt(db: Database, user_id: int, attempt_id: int) -> Attempt | None:
    sql = "SELECT * FROM puzzle_attempts WHERE user_id = ? AND id = ?"
    return next(map(_attempt, await db.read(sql, user_id, attempt_id)), None)


async def advance(
    db: Database, before: Attempt, after: Attempt, rate: Callable[[int | None], int] | None
) -> None:
    """Does nothing if another press got there first. `rate` gives the new rating from the old."""

    async def job(tx: Transaction) -> None:
        moved = await one(
            tx,
            """UPDATE puzzle_attempts
            SET moves = ?, win_in = ?, wrong = ?, last_column = ?, last_result = ?, seconds = ?
            WHERE id = ? AND moves = ? AND wrong = ? RETURNING 1""",
            *(after.moves, after.win_in, after.wrong, after.last_column, after.last_result),
            *(after.seconds, before.id, before.moves, before.wrong),
        )
        if moved and rate:
            old = await one(tx, _EXPORTS["puzzle_rating"], before.user_id)
            sql = "INSERT OR REPLACE INTO puzzle_ratings VALUES (?, ?)"
            await one(tx, sql, before.user_id, rate(old[0] if old else None))

    await db.write(job)


async def note_shared(db: Database, attempt_id: int, channel_id: int | None) -> bool:
    """False if that is where it was last shared."""
    sql = """UPDATE puzzle_attempts SET shared_in = ?2
        WHERE id = ?1 AND shared_in IS NOT ?2 RETURNING 1"""
    return bool(await db.execute(sql, attempt_id, channel_id))


async def rating(db: Database, user_id: int) -> int | None:
    return next((row[0] for row in await db.read(_EXPORTS["puzzle_rating"], user_id)), None)


async def streak(db: Database, user_id: int, today: date) -> Streak:
    """Days count in whatever order their puzzles were finished."""
    runs, best = await _runs(db, user_id)
    return Streak(runs.get(today.toordinal()) or runs.get(today.toordinal() - 1, 0), best)


async def export(db: Database, user_id: int) -> dict[str, object]:
    """All that the coach keeps about a person."""
    data: dict[str, object] = {
        name: [dict(row) for row in await db.read(sql, user_id)] for name, sql in _EXPORTS.items()
    }
    runs, best = await _runs(db, user_id)
    data["puzzle_streak"] = [
        {"last_day": str(date.fromordinal(day)), "streak": runs[day], "best_streak": best}
        for day in list(runs)[-1:]
    ]
    return data


async def erase(tx: Transaction, user_id: int) -> None:
    for table in ("puzzle_streaks", "puzzle_attempts", "puzzle_ratings", "reviews"):
        await one(tx, f"DELETE FROM {table} WHERE user_id = ?", user_id)


async def _runs(db: Database, user_id: int) -> tuple[dict[int, int], int]:
    """For each solved day, in order, the length of the streak on that day; and the best ever."""
    rows = await db.read(
        """SELECT last_day, streak, best_streak FROM puzzle_streaks WHERE user_id = ?1
        UNION ALL SELECT day, 1, 1 FROM puzzle_attempts
        WHERE user_id = ?1 AND day IS NOT NULL AND seconds IS NOT NULL""",
        user_id,
    )
    days = {date.fromisoformat(day).toordinal() - ago for day, n, _ in rows for ago in range(n)}
    runs: dict[int, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - 1, 0) + 1
    return runs, max([0, *runs.values(), *(best for *_, best in rows)])


def _attempt(row: Row) -> Attempt:
    fields = dict(row)
    del fields["shared_in"]
    fields["started"] = datetime.fromtimestamp(fields.pop("started_at"), UTC)
    fields["day"] = row["day"] and date.fromisoformat(row["day"])
    return Attempt(**fields)
