"""The picture on a game's message."""

from render.classic import sprites
from render.classic.film import Film
from render.classic.header import draw_header
from render.classic.live_board import live_png
from render.classic.position import Position
from render.classic.scene import Scene
from render.classic.sprites import Look
from render.classic.text_board import board_alt
from render.classic.view import BoardView
from render.common.picture import Picture, png_bytes
from rules.classic.board import Board, require_board


def board_png(board: Board) -> bytes:
    """A PNG of the position. Red moved first."""
    require_board(board)
    return png_bytes(board_scene(Position(BoardView(""), board)).image)


def board_picture(view: BoardView) -> Picture:
    """A PNG, or for four in a row a GIF. Raises IllegalMove if the moves cannot be played."""
    position = Position.of(view)
    alt = board_alt(position)
    if not position.over:
        return Picture(live_png(position), "board.png", alt)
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
