"""How long a board picture takes, beside plain Pillow drawing and default PNG saving."""

import platform
import random
import statistics
import string
import time
from collections.abc import Callable
from functools import partial
from io import BytesIO

import PIL
from PIL import Image, ImageDraw

from render.classic.animation import replay_picture
from render.classic.board import board_picture
from render.classic.view import BoardView
from render.common.fonts import font
from render.common.language import ENGLISH
from render.common.picture import Picture
from render.common.theme import BACKDROP, BLUE, DISCS, TEXT
from rules.classic.board import COLUMNS, ROWS, Board

GAME_COUNTS = (100, 1000)
PLAIN_EVERY = 5
TARGET_RATIO = 0.4
TARGET_KIB = 30


def random_game(rng: random.Random) -> BoardView:
    board, moves = Board(), ""
    while not board.is_over:
        column = rng.choice(board.legal_columns())
        board, moves = board.play(column), f"{moves}{column}"
    red, yellow = ("".join(rng.choices(string.ascii_letters, k=rng.randint(3, 20))) for _ in "ry")
    return BoardView(moves, (red, yellow))


def plain_png(view: BoardView, size: tuple[int, int]) -> bytes:
    """The obvious way: flat circles with hard edges, names and numbers, on an RGB image."""
    board = Board.from_moves(view.moves)
    image = Image.new("RGB", size, BACKDROP)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((12, 94, size[0] - 12, size[1] - 12), 24, BLUE)
    for colour, name in enumerate(view.names):
        draw.text((24 + colour * size[0] // 2, 32), name, TEXT, font(24))
    for column in COLUMNS:
        x = 64 * column - 8
        draw.text((x, size[1] - 32), str(column), TEXT, font(27), "mm")
        for row in ROWS:
            owner = board.owner(column, row)
            draw.circle((x, 522 - 64 * row), 27, BACKDROP if owner is None else DISCS[owner].face)
    buffer = BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def timed(draw: Callable[[], Picture | bytes]) -> tuple[float, float]:
    """Milliseconds of processor time, and KiB."""
    start = time.process_time()
    result = draw()
    elapsed = time.process_time() - start
    return elapsed * 1000, len(result if isinstance(result, bytes) else result.data) / 1024


def report(label: str, samples: list[tuple[float, float]]) -> float:
    times, sizes = zip(*samples, strict=True)
    mean = statistics.fmean(times)
    print(
        f"  {label:<13} mean {mean:6.2f} ms, p99 {statistics.quantiles(times, n=100)[98]:6.2f} ms,"
        f" mean {statistics.fmean(sizes):5.1f} KiB, largest {max(sizes):5.1f} KiB"
    )
    return mean


def run(game_count: int, size: tuple[int, int]) -> None:
    rng = random.Random(game_count)
    games = [random_game(rng) for _ in range(game_count)]
    turns = (
        BoardView(game.moves[:played], game.names)
        for played in range(42)
        for game in games
        if played < len(game.moves)
    )
    ours, plain = [], []
    for number, view in enumerate(turns):
        ours.append(timed(partial(board_picture, ENGLISH, view)))
        if number % PLAIN_EVERY == 0:
            plain.append(timed(partial(plain_png, view, size)))
    print(f"{game_count:,} live games, {len(ours):,} boards")
    ratio = report("board PNG", ours) / report("plain Pillow", plain)
    report("final board", [timed(partial(board_picture, ENGLISH, game)) for game in games[:100]])
    report("replay GIF", [timed(partial(replay_picture, ENGLISH, game)) for game in games[:100]])
    largest = max(kib for _, kib in ours)
    verdict = "met" if ratio <= TARGET_RATIO and largest <= TARGET_KIB else "MISSED"
    print(f"  {ratio:.2f}x plain. Target: at most {TARGET_RATIO}x and {TARGET_KIB} KiB: {verdict}")


def main() -> None:
    print(__doc__)
    print(
        "Method: seeded random games, each with names of its own, take turns to move. Ours includes"
        f" the alt text and each name's first drawing. Every {PLAIN_EVERY}th board is also drawn"
        " plainly at the same size. Times are processor time on one core."
    )
    print(f"{platform.platform()}, Python {platform.python_version()}, Pillow {PIL.__version__}")
    size = Image.open(BytesIO(board_picture(ENGLISH, BoardView("")).data)).size
    for game_count in GAME_COUNTS:
        run(game_count, size)


if __name__ == "__main__":
    main()
