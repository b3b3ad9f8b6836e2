"""Games to fill a database with, without playing them through the bot."""

import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from benchmarks.players import random_game
from bot.store import matches
from bot.store.database import Database, Transaction
from bot.store.records import Delivery, Place
from rules.classic.game import ClassicGame
from rules.game import Game
from rules.match.commands import Play, Shown
from rules.match.house_rules import Patience, Settings
from rules.match.state import Match, Player, new_match
from rules.match.step import step
from rules.tiles.computer.player import choose_move
from rules.tiles.match_game import TileGame

Script = tuple[Game, list[str]]  # A game's start, and all its moves.


def classic_game(rng: Random) -> Script:
    return ClassicGame(), list(random_game(rng))


def tile_game(rng: Random) -> Script:
    start = game = TileGame.start(2, 0, {}, rng)
    while game.to_move is not None:
        game = game.play(str(choose_move(game.state.view(game.to_move), rng)))
    return start, list(game.log)


def players(users: Sequence[int]) -> tuple[Player, ...]:
    return tuple(Player(user, f"Player {user % 10**7}") for user in users)


def played(game: Game, moves: list[str], settings: Settings, users: Sequence[int]) -> Match:
    """After those moves, with its board shown."""
    now = datetime.now(UTC)
    match = new_match(players(users), settings, Patience(), game, now)
    for move in moves:
        match, _ = step(match, Play(match.mover.id, move, match.position), now)
    return step(match, Shown(match.revision, now), now)[0]


async def store_finished(tx: Transaction, place: Place, match: Match) -> None:
    record = await matches.create(tx, place, match, datetime.now(UTC))
    record.delivery = Delivery(1, match.revision, match.position)
    await matches.save(tx, record)
    await matches.finish(tx, record, match)


async def fill(database: Path, work: Callable[[Transaction], Awaitable[object]]) -> None:
    db = Database(database)
    await db.open()
    try:
        await db.write(work)
    finally:
        await db.close()


def copy_games(database: Path, first: int, times: int, **steps: int) -> None:
    """Repeat the games from that number on, which is far quicker than storing each.

    Each copy adds its step to the columns named. No rating counts the copies.
    """
    with closing(sqlite3.connect(database)) as db, db:
        ((last,),) = db.execute("SELECT max(id) FROM matches")
        for table, key in (("matches", "id"), ("seats", "match_id"), ("waiting", "match_id")):
            added = steps | {key: last - first + 1}
            names = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
            values = (f"{name} + i * {added[name]}" if name in added else name for name in names)
            db.execute(
                f"""WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1),
                    originals AS MATERIALIZED (SELECT * FROM {table} WHERE {key} >= ?2)
                INSERT INTO {table} SELECT {", ".join(values)} FROM n, originals WHERE i <= ?1""",
                [times, first],
            )
        db.execute("INSERT OR IGNORE INTO guilds (id) SELECT DISTINCT guild_id FROM matches")
