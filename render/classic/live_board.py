"""The PNG of a game in play, joined from strips that are kept.

Compressing the whole picture would be the largest cost of a move, which changes little of it.
"""

from dataclasses import replace
from functools import cache, lru_cache

from render.classic import sprites
from render.classic.header import BELOW_NAMES, draw_header
from render.classic.position import Position
from render.classic.scene import SCENE_WIDTH, Scene
from render.classic.sprites import CELL, Look
from render.classic.strips import Strip, joined_png
from render.classic.view import BoardView
from render.common.language import Language
from rules.classic.board import COLUMNS, HEIGHT, ROWS

_KEPT = 4096  # Of each kind that varies much. A strip is about 3 KB.


def live_png(say: Language, position: Position) -> bytes:
    """The same pixels as `board_scene`."""
    view, discs, last = position.view, position.discs, position.last
    # Each is drawn from the smallest game that gives it, so that many positions share it.
    last_move = view.moves[-1] if last else ""
    strips = [
        _names(say, replace(view, moves="", first=position.to_move)),
        _statuses(say, BoardView(last_move, first=position.to_move ^ bool(last), score=view.score)),
    ]
    for row in reversed(ROWS):
        colours = tuple(discs.get((column, row)) for column in COLUMNS)
        drawn_as = row if row in (1, HEIGHT) else 2  # Only the outer two touch the corners.
        strips.append(_row(drawn_as, colours, last[0] if last and last[1] == row else None))
    strips.append(_foot(tuple(column for column in COLUMNS if (column, HEIGHT) in discs)))
    return joined_png(strips, SCENE_WIDTH, _palette())


@cache
def _palette() -> bytes:
    return bytes(Scene().image.getpalette() or ())


def _with_header(say: Language, view: BoardView) -> Scene:
    scene = Scene(view.caption)
    draw_header(say, scene, Position.of(view))
    return scene


@lru_cache(_KEPT)
def _names(say: Language, view: BoardView) -> Strip:
    scene = _with_header(say, view)
    return Strip.cut(scene.image, 0, scene.header_top + BELOW_NAMES)


@lru_cache(256)
def _statuses(say: Language, view: BoardView) -> Strip:
    scene = _with_header(say, view)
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
