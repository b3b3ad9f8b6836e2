"""Many live games: memory, and the time and Discord calls that a restart takes."""

import asyncio
import json
import subprocess
import sys
import time
from datetime import UTC, datetime
from itertools import count, cycle
from pathlib import Path
from random import Random

from benchmarks.measure import Targets, peak_mib, scratch_database
from benchmarks.players import random_game
from benchmarks.stub import METHOD, channels, running_bot
from bot.store import matches
from bot.store.database import Database, Transaction
from bot.store.records import Delivery, Place
from rules.classic.game import ClassicGame
from rules.game import Game
from rules.match.commands import Play, Shown
from rules.match.house_rules import Patience, Settings
from rules.match.state import Player, new_match
from rules.match.step import step
from rules.tiles.computer.player import choose_move
from rules.tiles.match_game import TileGame

SIZES = (1_000, 10_000)
TILE_GAME_EVERY = 4
WATCH_SECONDS = 3
TARGET_MIB, TARGET_SECONDS = 300, 5

_DIFFERENT_GAMES = 100
_ids = count(960_000_000_000_000_000)


def classic_game(rng: Random) -> tuple[Game, list[str]]:
    return ClassicGame(), list(random_game(rng))


def tile_game(rng: Random) -> tuple[Game, list[str]]:
    start = game = TileGame.start(2, 0, {}, rng)
    while game.to_move is not None:
        game = game.play(str(choose_move(game.state.view(game.to_move), rng)))
    return start, list(game.log)


async def store_games(database: Path, games: int) -> None:
    """Each is stopped at a random move, with its board delivered."""
    rng, now = Random(games), datetime.now(UTC)
    makers = [tile_game, *[classic_game] * (TILE_GAME_EVERY - 1)] * _DIFFERENT_GAMES
    scripts = cycle([make(rng) for make in makers])

    async def store(tx: Transaction) -> None:
        for channel, (game, moves) in zip(channels(games), scripts, strict=False):
            players = tuple(Player(user, f"Player {user}") for user in (next(_ids), next(_ids)))
            match = new_match(players, Settings(), Patience(), game, now)
            record = await matches.create(tx, Place(channel.guild_id, channel.id), match, now)
            for move in moves[: rng.randrange(1, len(moves))]:
                match, _ = step(match, Play(match.mover.id, move, match.position), now)
            match, _ = step(match, Shown(match.revision, now), now)
            ping = (next(_ids), f"turn {match.position}") if isinstance(game, TileGame) else ()
            shown = next(_ids), match.revision, match.position
            record.delivery = Delivery(*shown, True, True, *ping)
            await matches.save(tx, record, match)

    db = Database(database)
    await db.open()
    try:
        await db.write(store)
    finally:
        await db.close()


async def restart(database: Path, games: int) -> None:
    """In a process of its own, so that its memory and its imports count in full."""
    async with running_bot(database, games) as stub:
        sessions = stub.bot.services.sessions
        while any(live.paused_since for live in sessions.unsettled()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        ready_at = time.time()
        await asyncio.sleep(WATCH_SECONDS)
        calls = sum(channel.calls for channel in stub.channels)
        print(json.dumps([sessions.count, ready_at, calls, peak_mib()]))


def measure(targets: Targets, games: int) -> None:
    print(f"{games:,} live games")
    with scratch_database() as database:
        asyncio.run(store_games(database, games))
        started_at = time.time()
        command = [sys.executable, "-m", __spec__.name, database, str(games)]
        resumed, ready_at, calls, mib = json.loads(subprocess.check_output(command))
    seconds = ready_at - started_at
    targets.check(f"resumed {resumed:,}", "all", resumed == games)
    targets.check(f"peak memory {mib:.0f} MiB", f"under {TARGET_MIB} MiB", mib < TARGET_MIB)
    targets.check(f"ready after {seconds:.1f} s", f"{TARGET_SECONDS} s", seconds <= TARGET_SECONDS)
    targets.check(f"{calls} calls for boards that are current", "none", calls == 0)


def main() -> None:
    if len(sys.argv) == 3:
        asyncio.run(restart(Path(sys.argv[1]), int(sys.argv[2])))
        return
    print(__doc__)
    print(
        f"Method: {METHOD} Untimed games, one in {TILE_GAME_EVERY} a tile game, are stored at a"
        " random move. A new process is timed from its launch until all are resumed, which includes"
        " the wait for further servers that discord.py makes, and is then watched for"
        f" {WATCH_SECONDS} s."
    )
    targets = Targets()
    for games in SIZES:
        measure(targets, games)
    targets.exit()


if __name__ == "__main__":
    main()
