"""How often the tile game's computer player wins, and how long it thinks.

python -m benchmarks.tile_player [--games N] [--players N] [--younger] [--open-missions] ...
"""

from __future__ import annotations

import argparse
import math
import platform
import random
import statistics
import time
from dataclasses import replace

from rules.tiles import Game, Move, Tile
from rules.tiles.computer.player import choose_move
from rules.tiles.pieces import DECK, shuffled_decks
from rules.tiles.table import Table
from rules.tiles.view import SeatView, preview
from tests.rules.tiles.tables import every_move

TARGET_WIN_RATE = 0.65
TARGET_SECONDS = 1.0


def greedy_move(view: SeatView, rng: random.Random) -> Move:
    """Any of the legal moves that complete the most missions, so any at all when none does."""
    moves = every_move(view)
    rng.shuffle(moves)
    return max(moves, key=lambda move: len(preview(view, move).report.completed))


def timed_move(view: SeatView, rng: random.Random, seconds: list[float]) -> Move:
    started = time.process_time()
    move = choose_move(view, rng)
    seconds.append(time.process_time() - started)
    return move


def slowest_on_huge_tables() -> float:
    """Two equal power-ups in hand, with the rest of the deck in a line or a staircase."""
    seconds: list[float] = []
    rng = random.Random(0)
    line = [(n, 0) for n in range(53)]
    staircase = [((n + 1) // 2, n // 2) for n in range(53)]
    for cells in (line, staircase):
        for tile in ("RPG*", "RYG@", "RGP+", "RPY-"):
            for younger in (False, True):
                tiles, missions = shuffled_decks(rng)
                table = Table({at: (laid.spent(),) for at, laid in zip(cells, tiles, strict=False)})
                game = Game.start(4, [DECK[0], *[Tile.parse(tile)] * 2], missions, younger, True)
                timed_move(replace(game, table=table).view(0), rng, seconds)
    return max(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--players", type=int, default=2, choices=(2, 3, 4))
    for variant in ("--younger", "--open-missions", "--double-handed"):
        parser.add_argument(variant, action="store_true")
    variants = vars(parser.parse_args())
    games, players = variants.pop("games"), variants.pop("players")

    wins = shared = 0
    seconds: list[float] = []
    for seed in range(games):
        rng, seat = random.Random(seed), seed % players
        game = Game.start(players, *shuffled_decks(rng), **variants)
        while not game.is_over:
            view = game.view(game.to_move)
            ours = game.to_move == seat
            game = game.play(timed_move(view, rng, seconds) if ours else greedy_move(view, rng))
        wins += game.winners == (seat,)
        shared += seat in game.winners and len(game.winners) > 1

    rate = wins / games
    margin = 1.96 * math.sqrt(rate * (1 - rate) / games)
    percentiles = statistics.quantiles(seconds, n=100, method="inclusive")
    print(
        f"Method: {games} seeded games of {players} players, the computer taking each seat in turn."
        "\nThe others try every legal move, power-ups included, take the most missions they can,"
        "\nand otherwise move at random. A shared win is not counted. Times are CPU time on"
        f"\n{platform.machine()}, Python {platform.python_version()}.\n"
    )
    print(f"Won {wins} and shared {shared}: {rate:.1%} ± {margin:.1%} (95% interval)")
    print(f"  target: {TARGET_WIN_RATE:.0%} with two players and no variant")
    print(
        f"Think time over {len(seconds)} moves: p50 {percentiles[49] * 1000:.0f} ms, "
        f"p99 {percentiles[98] * 1000:.0f} ms, max {max(seconds) * 1000:.0f} ms"
    )
    print(f"Slowest on 53-tile lines and staircases: {slowest_on_huge_tables() * 1000:.0f} ms")
    print(f"  target: under {TARGET_SECONDS * 1000:.0f} ms")


if __name__ == "__main__":
    main()
