"""A whole game as a GIF."""

from collections.abc import Iterator
from dataclasses import replace

from render.classic import sprites
from render.classic.board import board_scene, shine_frames
from render.classic.position import Position
from render.classic.sprites import Look
from render.classic.text_board import board_alt
from render.classic.view import BoardView
from render.common.language import Language
from render.common.picture import Frame, Picture, gif_bytes
from rules.classic.board import HEIGHT

# In milliseconds. Browsers slow down any frame shorter than 20.
_FALL_PER_ROW = 40
_BETWEEN_MOVES = 520
_RESULT = 1600


def replay_picture(say: Language, view: BoardView) -> Picture:
    """The final position comes first, since some clients show only the first frame."""
    final = Position.of(view)
    opening = say("Replay of a game of Four in a Row. Moves: {moves}.", moves=view.moves or "–")
    return Picture(gif_bytes(_frames(say, final)), "replay.gif", board_alt(say, final, opening))


def _frames(say: Language, final: Position) -> Iterator[Frame]:
    ending = board_scene(say, final)
    yield ending.image, _RESULT
    in_play = replace(final.view, over=False, winner=None, no_result=False)
    for played, digit in enumerate(in_play.moves[in_play.opening :], start=in_play.opening):
        position = Position.of(replace(in_play, moves=in_play.moves[:played]))
        scene = board_scene(say, position)
        yield scene.image, _BETWEEN_MOVES + _FALL_PER_ROW
        if position.last:
            scene.put(position.last, sprites.disc(1 - position.to_move, Look.PLAIN))
        column, resting_row = position.landing(int(digit))
        for row in range(HEIGHT, resting_row, -1):
            scene.put((column, row), sprites.disc(position.to_move, Look.PLAIN))
            yield scene.image, _FALL_PER_ROW
            scene.put((column, row), sprites.hole())
    yield ending.image, _RESULT // 2
    yield from shine_frames(ending, final)
