"""The limit on rated games between the same two players.

A game counts from its start, or ten channels at once would get round the limit.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from hashlib import blake2b
from itertools import combinations

from bot.store.database import Database, Transaction, one
from rules.match import Match
from rules.rating import RATED_GAMES_A_DAY

_WINDOW = timedelta(hours=24)


def pairs(guild_id: int, match: Match) -> list[bytes]:
    users = sorted(player.id for player in match.players if player.id)
    return [
        blake2b(f"{guild_id} {match.game.kind} {low} {high}".encode(), digest_size=12).digest()
        for low, high in combinations(users, 2)
    ]


async def any_at_limit(tx: Transaction, digests: Sequence[bytes], now: datetime) -> bool:
    sql = "SELECT 1 FROM pairings WHERE pair = ? AND at > ? LIMIT 1 OFFSET ?"
    since = (now - _WINDOW).timestamp()
    return any([await one(tx, sql, pair, since, RATED_GAMES_A_DAY - 1) for pair in digests])


async def add(tx: Transaction, match_id: int, digests: Sequence[bytes], now: datetime) -> None:
    rows = [(match_id, pair, now.timestamp()) for pair in digests]
    await tx.executemany("INSERT INTO pairings VALUES (?, ?, ?)", rows)


async def remove(tx: Transaction, match_id: int) -> None:
    await one(tx, "DELETE FROM pairings WHERE match_id = ?", match_id)


async def prune(db: Database, now: datetime) -> None:
    before = (now - _WINDOW).timestamp()
    if await db.read("SELECT 1 FROM pairings WHERE at <= ? LIMIT 1", before):
        await db.execute("DELETE FROM pairings WHERE at <= ?", before)
