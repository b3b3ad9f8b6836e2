"""The ladder of computer levels: `python -m benchmarks.levels`."""

import argparse
import random
from collections.abc import Iterator
from itertools import pairwise

from rules.classic import Board
from rules.engine.levels import Level, choose_column


def play(first: Level, second: Level, rng: random.Random) -> Iterator[tuple[int, Board]]:
    """Each column of a game, with the board after it."""
    board = Board()
    while not board.is_over:
        column = choose_column(board, (first, second)[board.to_move], rng)
        board = board.play(column)
        yield column, board


def points(level: Level, opponent: Level, seat: int, rng: random.Random) -> float:
    *_, (_, end) = play(level, opponent, rng) if seat == 0 else play(opponent, level, rng)
    return 0.5 if end.winner is None else float(end.winner == seat)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="games for each pair of levels")
    games = parser.parse_args().games
    rng = random.Random(1)

    print(f"{games} seeded games a pair, taking turns to start. A draw is half a point.")
    for lower, higher in pairwise(Level):
        results = [points(higher, lower, game % 2, rng) for game in range(games)]
        record = f"{results.count(1)}W {results.count(0)}L {results.count(0.5)}D"
        print(f"{higher} against {lower}: {sum(results) / games:.1%}, {record} (target: 65%)")

    opponents = [list(Level)[game % len(Level)] for game in range(games)]
    wins = sum(points(Level.perfect, opponent, 0, rng) == 1 for opponent in opponents)
    print(f"perfect, starting against each level in turn: won {wins} of {games} (target: all)")


if __name__ == "__main__":
    main()
