"""What closed seasons leave: podiums, the hall of fame and players' titles."""

from dataclasses import dataclass

from bot.store.database import Database, Transaction, one

_PODIUMS = """SELECT number, place, user_id, name, rating
    FROM podiums LEFT JOIN members USING (guild_id, user_id) WHERE guild_id = ? AND kind = ?"""


@dataclass(frozen=True, slots=True)
class Medallist:
    """A player who deleted their data keeps only the place."""

    season: int
    place: int
    user_id: int | None
    name: str | None
    rating: int | None


@dataclass(frozen=True, slots=True)
class Result:
    guild_id: int
    kind: str
    number: int
    players: int = 0
    podium: tuple[Medallist, ...] = ()

    @property
    def champions(self) -> tuple[Medallist, ...]:
        return tuple(medallist for medallist in self.podium if medallist.place == 1)


async def result(db: Database, guild_id: int, kind: str, number: int) -> Result:
    key = (guild_id, kind, number)
    sql = "SELECT total(players) FROM season_results WHERE (guild_id, kind, number) = (?, ?, ?)"
    ((players,),) = await db.read(sql, *key)
    rows = await db.read(f"{_PODIUMS} AND number = ? ORDER BY place, user_id", *key)
    return Result(*key, int(players), tuple(Medallist(*row) for row in rows))


async def unannounced(db: Database) -> list[tuple[int, str, int]]:
    """The server, game and season of each result that is still to be posted."""
    rows = await db.read("SELECT guild_id, kind, number FROM season_results WHERE NOT announced")
    return sorted((guild_id, kind, number) for guild_id, kind, number in rows)


async def set_announced(db: Database, posted: Result) -> None:
    sql = "UPDATE season_results SET announced = 1 WHERE (guild_id, kind, number) = (?, ?, ?)"
    await db.execute(sql, posted.guild_id, posted.kind, posted.number)


async def champions(db: Database, guild_id: int, kind: str) -> list[Medallist]:
    """The latest first."""
    sql = f"{_PODIUMS} AND place = 1 ORDER BY number DESC, user_id"
    return [Medallist(*row) for row in await db.read(sql, guild_id, kind)]


async def seasons_won(db: Database, guild_id: int, kind: str, user_id: int) -> list[int]:
    sql = f"{_PODIUMS} AND place = 1 AND user_id = ? ORDER BY number"
    return [row["number"] for row in await db.read(sql, guild_id, kind, user_id)]


async def forget(tx: Transaction, user_id: int) -> None:
    await one(tx, "UPDATE podiums SET user_id = NULL, rating = NULL WHERE user_id = ?", user_id)
