"""How long the tile game's pictures take, and how large they get."""

import platform
import random
import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial

import PIL

from render.common.language import ENGLISH
from render.common.picture import Picture
from render.tiles.panel import panel_picture
from render.tiles.replay import tiles_replay_picture
from render.tiles.table import table_picture
from rules.tiles import Game, Move
from rules.tiles.pieces import shuffled_decks
from rules.tiles.table import Cell

GAMES = 100
TILES = 40
TARGET_MS = 15
TARGET_KIB = 1024

# Each ranks the free cells, and the lowest is played.
EXTREME_STYLES: dict[str, Callable[[Cell], tuple[int, ...]]] = {
    "line": lambda cell: (abs(cell[1]), -cell[0]),
    "column": lambda cell: (abs(cell[0]), -cell[1]),
    "staircase": lambda cell: (-sum(cell), abs(cell[0] - cell[1])),
    "cross": lambda cell: (min(map(abs, cell)), max(map(abs, cell))),
}


def states(seed: int, style: Callable[[Cell], tuple[int, ...]] | None = None) -> list[Game]:
    """Every state of a four-player game. With no style, tiles go on random free cells."""
    rng = random.Random(seed)
    games = [Game.start(4, *shuffled_decks(rng), open_missions=seed % 2 == 0)]
    while not games[-1].is_over:
        free = games[-1].table.free_cells()
        cell = min(free, key=style) if style else rng.choice(free)
        games.append(games[-1].play(Move(cell, rng.randrange(4))))
    return games


def names(seed: int) -> list[str]:
    return [f"{name} {seed}" for name in ("Ada", "Benjamin", "Chloé", "Dmitri")]


def measure(label: str, jobs: Iterable[Callable[[], Picture]]) -> tuple[float, float]:
    """Prints a line. Returns the median elapsed milliseconds and the largest size in KiB."""
    elapsed, processor, sizes = [], [], []
    for job in jobs:
        wall, cpu = time.perf_counter(), time.process_time()
        sizes.append(len(job().data) / 1024)
        processor.append((time.process_time() - cpu) * 1000)
        elapsed.append((time.perf_counter() - wall) * 1000)
    median = statistics.median(elapsed)
    print(
        f"  {label:<24} median {median:6.1f} ms elapsed,"
        f" {statistics.median(processor):6.1f} ms CPU; slowest {max(processor):6.1f} ms CPU;"
        f" largest {max(sizes):4.0f} KiB"
    )
    return median, max(sizes)


def table(game: Game, seed: int) -> Callable[[], Picture]:
    return partial(table_picture, ENGLISH, game.view(None), names(seed))


def replay(games: list[Game]) -> Callable[[], Picture]:
    return partial(tiles_replay_picture, ENGLISH, [game.view(None) for game in games], names(0))


def main() -> None:
    print(__doc__)
    print(
        f"Method: {GAMES} seeded four-player games of random moves, half with Open Missions, each"
        " with names of its own. Caches start empty and each picture is drawn once, so the slowest"
        " includes drawing sprites. Times include encoding and alt text."
    )
    print(f"{platform.platform()}, Python {platform.python_version()}, Pillow {PIL.__version__}")
    played = [states(seed) for seed in range(GAMES)]
    late = [games[TILES - 1] for games in played if len(games) > TILES]
    own = [game.view(game.to_move) for game in late]
    extreme = [states(0, style) for style in EXTREME_STYLES.values()]
    previews = (
        partial(panel_picture, ENGLISH, view, move=Move(view.table.free_cells()[0])) for view in own
    )
    results = [
        measure(f"table, {TILES} tiles", (table(game, n) for n, game in enumerate(late))),
        measure("table, 4 tiles", (table(games[3], n) for n, games in enumerate(played))),
        measure(f"panel, {TILES} tiles", (partial(panel_picture, ENGLISH, view) for view in own)),
        measure(
            "panel with letters",
            (partial(panel_picture, ENGLISH, view, letters=True) for view in own),
        ),
        measure("panel with a preview", previews),
        measure("replay", map(replay, played[:5])),
        measure("extreme tables", (table(games[-2], 0) for games in extreme)),
        measure("extreme replays", map(replay, extreme)),
    ]
    median, largest = results[0][0], max(size for _, size in results)
    verdict = "met" if median <= TARGET_MS and largest <= TARGET_KIB else "MISSED"
    print(f"Target: {TILES} tiles in {TARGET_MS} ms, no picture over {TARGET_KIB} KiB: {verdict}")


if __name__ == "__main__":
    main()
