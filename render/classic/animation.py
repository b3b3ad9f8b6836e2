"""A whole game as a GIF."""

from dataclasses import replace

from render.classic import sprites
from render.classic.board import board_scene, shoot_shine
from render.classic.film import Film
from render.classic.header import draw_header
from render.classic.position import Position
from render.classic.scene import Scene
from render.classic.sprites import Look
from render.classic.text_board import board_alt
from render.classic.view import BoardView
from render.common.picture import Picture
from rules.classic.board import HEIGHT, Cell

# In milliseconds. Browsers slow down any frame shorter than 20.
_INSTANT = 20
_FALL_PER_ROW = 40
_BETWEEN_MOVES = 520
_RESULT = 1600


def replay_picture(view: BoardView) -> Picture:
    """The final position comes first, since some clients show only the first frame."""
    final = Position.of(view)
    scene = board_scene(final)
    ending = scene.image.copy()
    film = Film(scene, _RESULT)

    in_play = replace(view, over=False, winner=None, no_result=False)
    position = Position.of(replace(in_play, moves=""))
    scene.paste(board_scene(position).image, 0, 0)
    film.shoot(_BETWEEN_MOVES)
    for count, digit in enumerate(view.moves, start=1):
        if position.last:
            scene.put(position.last, sprites.disc(1 - position.to_move, Look.PLAIN))
            film.shoot(_INSTANT)
        _shoot_drop(film, scene, position.landing(int(digit)), position.to_move)
        position = Position(
            replace(in_play, moves=view.moves[:count]), position.board.play(int(digit))
        )
        if count < len(view.moves):
            draw_header(scene, position)
            film.shoot(_BETWEEN_MOVES)

    scene.paste(ending, 0, 0)
    film.shoot(_RESULT // 2)
    shoot_shine(film, scene, final)
    alt = board_alt(final, f"Replay of a game of Four in a Row. Moves: {view.moves or 'none'}.")
    return Picture(film.finish(), "replay.gif", alt)


def _shoot_drop(film: Film, scene: Scene, landing: Cell, colour: int) -> None:
    column, resting_row = landing
    for row in range(HEIGHT, resting_row, -1):
        scene.put((column, row), sprites.disc(colour, Look.PLAIN))
        film.shoot(_FALL_PER_ROW)
        scene.put((column, row), sprites.hole())
    scene.put(landing, sprites.disc(colour, Look.RINGED))
    if resting_row == HEIGHT:
        scene.close(column)
    film.shoot(_FALL_PER_ROW)
