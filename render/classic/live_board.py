"""The PNG of a game in play. A move changes little, so it is joined from strips that are kept."""

from dataclasses import replace
from functools import lru_cache

from render.classic import sprites
from render.classic.header import BELOW_NAMES, draw_header
from render.classic.position import Position
from render.classic.scene import SCENE_WIDTH, Scene
from render.classic.sprites import CELL, PALETTE, Look
from render.classic.strips import Strip, joined_png
from render.classic.view import BoardView
from rules.classic.board import COLUMNS, HEIGHT, ROWS

_KEPT = 4096  # Of each kind that varies much. A strip is about 3 KB.


def live_png(position: Position) -> bytes:
    """The same pixels as `board_scene`."""
    view, discs, last = position.view, position.discs, position.last
    # Each is drawn from the smallest game that gives it, so that many positions share it.
    strips = [
        _names(replace(view, moves="", first=position.to_move)),
        _statuses(
            BoardView(view.moves[-1:], first=position.to_move ^ bool(last), score=view.score)
        ),
    ]
    for row in reversed(ROWS):
        colours = tuple(discs.get((column, row)) for column in COLUMNS)
        strips.append(_row(row, colours, last[0] if last and last[1] == row else None))
    strips.append(_foot(tuple(column for column in COLUMNS if (column, HEIGHT) in discs)))
    return joined_png(strips, SCENE_WIDTH, PALETTE.colours)


def _with_header(view: BoardView) -> Scene:
    scene = Scene(view.caption)
    draw_header(scene, Position.of(view))
    return scene


@lru_cache(_KEPT)
def _names(view: BoardView) -> Strip:
    scene = _with_header(view)
    return Strip.cut(scene.image, 0, scene.header_top + BELOW_NAMES)


@lru_cache(256)
def _statuses(view: BoardView) -> Strip:
    scene = _with_header(view)
    return Strip.cut(scene.image, scene.header_top + BELOW_NAMES, scene.corner((1, HEIGHT))[1])


@lru_cache(2 * _KEPT)
def _row(row: int, colours: tuple[int | None, ...], ringed: int | None) -> Strip:
    scene = Scene()
    for column, colour in zip(COLUMNS, colours, strict=True):
        if colour is not None:
            look = Look.RINGED if column == ringed else Look.PLAIN
            scene.put((column, row), sprites.disc(colour, look))
    _, top = scene.corner((1, row))
    return Strip.cut(scene.image, top, top + CELL)


@lru_cache(128)
def _foot(full_columns: tuple[int, ...]) -> Strip:
    scene = Scene()
    for column in full_columns:
        scene.close(column)
    return Strip.cut(scene.image, scene.corner((1, 1))[1] + CELL, scene.image.height)
