"""The picture on a game's message."""

from functools import lru_cache

from render import sprites
from render.film import Film
from render.header import draw_header
from render.picture import Picture, png_bytes
from render.position import Position
from render.scene import Scene
from render.sprites import CELL, PALETTE, Look
from render.strips import Strip, joined_png
from render.text_board import board_alt
from render.view import BoardView
from rules.classic import COLUMNS, HEIGHT, ROWS, Board, require_board

_QUICK, _SMALL = 3, 5  # Compression levels: for what is drawn each move, and for what is kept.


def board_png(board: Board) -> bytes:
    """A PNG of the position. Red moved first."""
    require_board(board)
    return png_bytes(board_scene(Position(BoardView(""), board)).image)


def board_picture(view: BoardView) -> Picture:
    """A PNG, or for four in a row a GIF. Raises IllegalMove if the moves cannot be played."""
    position = Position.of(view)
    alt = board_alt(position)
    if not position.over:
        return Picture(_live_png(position), "board.png", alt)
    scene = board_scene(position)
    if not position.lines:
        return Picture(png_bytes(scene.image), "board.png", alt)
    film = Film(scene, 1400)
    shoot_shine(film, scene, position)
    return Picture(film.finish(), "board.gif", alt)


def board_scene(position: Position) -> Scene:
    scene = Scene(position.view.caption)
    draw_header(scene, position)
    scene.discs(position)
    return scene


def shoot_shine(film: Film, scene: Scene, position: Position) -> None:
    """A gleam runs along the winning discs and back off them, leaving the scene as it was."""
    cells = sorted(position.board.winning_cells())
    for look in (Look.SHINING, Look.RINGED):
        for cell in cells:
            scene.put(cell, sprites.disc(position.discs[cell], look))
            scene.links(position.lines)
            film.shoot(90)


def _live_png(position: Position) -> bytes:
    """The same pixels as `board_scene`. A move changes two rows at most, so the rest are kept."""
    scene, discs, last = Scene(position.view.caption), position.discs, position.last
    draw_header(scene, position)
    strips = [Strip.cut(scene.image, 0, scene.corner((1, HEIGHT))[1], _QUICK)]
    for row in reversed(ROWS):
        colours = tuple(discs.get((column, row)) for column in COLUMNS)
        strips.append(_row(row, colours, last[0] if last and last[1] == row else None))
    strips.append(_foot(tuple(column for column in COLUMNS if (column, HEIGHT) in discs)))
    return joined_png(strips, scene.image.size, PALETTE.colours)


@lru_cache(maxsize=8192)  # Under 3 KB each.
def _row(row: int, colours: tuple[int | None, ...], ringed: int | None) -> Strip:
    scene = Scene()
    for column, colour in zip(COLUMNS, colours, strict=True):
        if colour is not None:
            look = Look.RINGED if column == ringed else Look.PLAIN
            scene.put((column, row), sprites.disc(colour, look))
    _, top = scene.corner((1, row))
    return Strip.cut(scene.image, top, top + CELL, _SMALL)


@lru_cache(maxsize=128)
def _foot(full_columns: tuple[int, ...]) -> Strip:
    scene = Scene()
    for column in full_columns:
        scene.close(column)
    return Strip.cut(scene.image, scene.corner((1, 1))[1] + CELL, scene.image.height, _SMALL)
