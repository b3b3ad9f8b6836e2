"""What closed seasons leave: podiums, the hall of fame and players' titles."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from sqlite3 import Row

from bot.store.database import Database, Transaction, one
from rules.match.state import ANONYMOUS, Player

_PODIUMS = """SELECT kind, number, ends_at, place, user_id, name, rating FROM podiums
    JOIN seasons USING (guild_id, number) LEFT JOIN members USING (guild_id, user_id)
    WHERE guild_id = ?"""


@dataclass(frozen=True, slots=True)
class Medallist:
    """A player who deleted their data keeps only the place."""

    place: int
    player: Player
    rating: int | None


@dataclass(frozen=True, slots=True)
class SeasonWon:
    kind: str
    number: int
    last_moment: datetime
    champions: tuple[Player, ...]


@dataclass(frozen=True, slots=True)
class Result:
    guild_id: int
    kind: str
    number: int
    players: int = 0
    podium: tuple[Medallist, ...] = ()


async def result(db: Database, guild_id: int, kind: str, number: int) -> Result:
    key = (guild_id, kind, number)
    sql = "SELECT total(players) FROM season_results WHERE (guild_id, kind, number) = (?, ?, ?)"
    ((players,),) = await db.read(sql, *key)
    rows = await db.read(f"{_PODIUMS} AND kind = ? AND number = ? ORDER BY place, user_id", *key)
    podium = tuple(Medallist(row["place"], _player(row), row["rating"]) for row in rows)
    return Result(*key, int(players), podium)


async def unannounced(db: Database) -> list[tuple[int, str, int]]:
    """The server, game and season of each result that is still to be posted."""
    rows = await db.read("SELECT guild_id, kind, number FROM season_results WHERE NOT announced")
    return sorted((guild_id, kind, number) for guild_id, kind, number in rows)


async def set_announced(db: Database, posted: Result) -> None:
    sql = "UPDATE season_results SET announced = 1 WHERE (guild_id, kind, number) = (?, ?, ?)"
    await db.execute(sql, posted.guild_id, posted.kind, posted.number)


async def seasons_won(db: Database, guild_id: int, user_id: int | None = None) -> list[SeasonWon]:
    """By anyone, or by that user. The latest first."""
    rows = await db.read(
        f"""{_PODIUMS} AND place = 1 AND user_id IS ifnull(?, user_id)
        ORDER BY number DESC, kind, user_id""",
        *(guild_id, user_id),
    )
    return [
        SeasonWon(kind, number, datetime.fromtimestamp(end - 1, UTC), tuple(map(_player, sharing)))
        for (kind, number, end), sharing in groupby(rows, key=lambda row: row[:3])
    ]


async def forget(tx: Transaction, user_id: int) -> None:
    await one(tx, "UPDATE podiums SET user_id = NULL, rating = NULL WHERE user_id = ?", user_id)


def _player(row: Row) -> Player:
    return Player(row["user_id"], row["name"] or "") if row["user_id"] else ANONYMOUS
