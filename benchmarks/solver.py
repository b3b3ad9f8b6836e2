"""The engine's speed beside bitbully, and its cost to the bot: `python -m benchmarks.solver`."""

import argparse
import asyncio
import importlib
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.levels import play
from benchmarks.measure import peak_mib
from rules.classic import Board
from rules.engine import analyse, solve
from rules.engine.levels import Level, choose_column
from rules.engine.puzzles import Difficulty, make_puzzle
from rules.engine.review import review_game
from rules.engine.solver import load

CHECKOUT = Path(__file__).resolve().parent.parent


def timed(work: Callable[[], Any], clear: Callable[[], None]) -> tuple[float, Any]:
    clear()
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def clear_table() -> None:
    importlib.import_module("rules.engine.runtime").table.fill(0)


class Rival:
    """bitbully's bare C++ core, with our book and its quicker driver, MTD(f)."""

    def __init__(self) -> None:
        from bitbully import bitbully_core
        from bitbully_databases import BitBullyDatabases

        self.new_board = bitbully_core.BoardCore
        self.core = bitbully_core.BitBullyCore(BitBullyDatabases.get_database_path("12-ply-dist"))

    def board(self, moves: str) -> Any:
        board = self.new_board()
        for digit in moves:
            board.play(int(digit) - 1)
        return board

    def race(self, moves: str, *, every_column: bool) -> tuple[float, float]:
        """Our seconds and theirs for one position. Exits if the answers differ."""
        board, their_board = Board.from_moves(moves), self.board(moves)
        clear_theirs = self.core.resetTranspositionTable
        if every_column:
            ours, answer = timed(partial(analyse, board), clear_table)
            theirs, scores = timed(partial(self.core.scoreMoves, their_board), clear_theirs)
            expected = {column: scores[column - 1] for column in board.legal_columns()}
        else:
            ours, answer = timed(partial(solve, board), clear_table)
            theirs, expected = timed(partial(self.core.mtdf, their_board, 0), clear_theirs)
        if answer != expected:
            sys.exit(f"The solvers disagree on {moves!r}: {answer} and {expected}.")
        return ours, theirs


def report_race(name: str, times: list[tuple[float, float]]) -> None:
    ours, theirs = map(sum, zip(*times, strict=True))
    print(
        f"  {name:<16}{len(times):>5} positions {ours:>8.3f} s against {theirs:>8.3f} s"
        f" = {ours / theirs:.2f}x"
    )


def race_sets(rival: Rival, folder: Path, every: int) -> None:
    files = sorted(folder.glob("*.txt"))
    if not files:
        print(f"Solving test positions: skipped, as {folder} has none. See --positions.")
        return
    print("Solving test positions (target: at most 1.0x in all)")
    all_times = []
    for file in files:
        lines = file.read_text().splitlines()[::every]
        times = [rival.race(line.split()[0], every_column=False) for line in lines]
        report_race(file.stem, times)
        all_times += times
    report_race("all", all_times)


def played_games(count: int) -> list[str]:
    rng = random.Random(1)
    pairs = [rng.choices(list(Level), k=2) for _ in range(count)]
    return ["".join(str(column) for column, _ in play(*pair, rng)) for pair in pairs]


def report_times(name: str, jobs: Iterable[Callable[[], Any]]) -> None:
    times = sorted(timed(job, clear_table)[0] * 1000 for job in jobs)
    print(
        f"  {name:<16}{len(times):>5} runs, median {median(times):.1f} ms,"
        f" p99 {times[len(times) * 99 // 100]:.1f} ms, longest {times[-1]:.1f} ms"
    )


async def loop_lags(*jobs: Callable[[], Any]) -> list[float]:
    """How late, in ms of real time, the event loop wakes while threads do the jobs. Sorted."""
    work = asyncio.gather(*(asyncio.to_thread(job) for job in jobs))
    lags = []
    while not work.done():
        start = time.perf_counter()
        await asyncio.sleep(0.001)
        lags.append((time.perf_counter() - start - 0.001) * 1000)
    await work
    return sorted(lags)


def review_games() -> None:
    for game in played_games(30):
        review_game(game)


def measure_load() -> None:
    before, start = peak_mib(), time.process_time()
    loading = asyncio.run(loop_lags(load))
    seconds = time.process_time() - start
    busy = asyncio.run(loop_lags(review_games, review_games))
    print(
        f"{seconds:.1f} s, longest stall {loading[-1]:.0f} ms;"
        f" busy lag p99 {busy[len(busy) * 99 // 100]:.0f} ms; peak {peak_mib() - before:.0f} MiB"
    )


def report_load() -> None:
    print("Loading, then two busy threads (targets: 200 MiB added, lag under 50 ms at p99)")
    with tempfile.TemporaryDirectory() as cache:
        for name in ("compiling", "from the cache"):
            print(f"  {name:<16}", end="", flush=True)
            subprocess.run(
                [sys.executable, "-m", "benchmarks.solver", "--load-only"],
                cwd=CHECKOUT,
                env=os.environ | {"NUMBA_CACHE_DIR": cache},
                check=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--positions",
        type=Path,
        default=CHECKOUT.parent / "shared" / "positions",
        help="a folder of .txt files with a line `MOVES SCORE` for each position",
    )
    parser.add_argument("--games", type=int, default=30, help="games between random levels")
    parser.add_argument(
        "--every",
        type=int,
        default=5,
        help="race on every Nth position; 1 takes minutes, as bitbully's table is slow to clear",
    )
    parser.add_argument("--load-only", action="store_true", help="measure loading, and stop")
    options = parser.parse_args()
    if options.load_only:
        measure_load()
        return

    games = played_games(options.games)
    positions = sorted({game[:ply] for game in games for ply in range(len(game))})
    print("Process CPU time. Tables are cleared, off the clock, before every position.")
    try:
        rival = Rival()
    except ImportError:
        print("Beside bitbully: skipped. Install the `bench` dependency group.")
    else:
        race_sets(rival, options.positions, options.every)
        print(f"Analysing every column through {len(games)} games (target: at most 1.0x)")
        sample = positions[:: options.every]
        report_race("all", [rival.race(moves, every_column=True) for moves in sample])

    print("A computer move in each position of those games (target: under 1 s at p99)")
    rng = random.Random(1)
    boards = [Board.from_moves(moves) for moves in positions]
    for level in Level:
        report_times(level, (partial(choose_column, board, level, rng) for board in boards))
    print("Reviewing those games (target: under 1 s at the median)")
    report_times("review", (partial(review_game, game) for game in games))
    print("Making a puzzle")
    for difficulty in Difficulty:
        report_times(difficulty, (partial(make_puzzle, seed, difficulty) for seed in range(100)))
    report_load()


if __name__ == "__main__":
    main()
