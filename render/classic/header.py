"""What stands over the board: the players' plates in play, and the result's banner after it."""

from functools import lru_cache

from PIL import Image

from render.classic.position import Position
from render.classic.scene import HEADER_HEIGHT, MARGIN, Scene
from render.classic.sprites import DEEP_BLUE, FRAME_SIZE, PALETTE, draw_disc
from render.classic.view import BoardView
from render.common.canvas import Canvas
from render.common.fonts import drawable_name, fit
from render.common.lettering import lettering
from render.common.theme import BACKDROP, DISCS, MUTED, PANEL, TEXT, Paint, Rgb

PLATE_WIDTH = (FRAME_SIZE[0] - MARGIN) // 2
BELOW_NAMES = 39
"""From the top of the plates: the names lie above it, and what the players did below."""
_BANNER_WIDTH = FRAME_SIZE[0]
_MIDDLE = HEADER_HEIGHT // 2
_PLATE_TEXT_LEFT = 62
_INK_ON_DISC = (TEXT, BACKDROP)
_POINTS_TAB = (PLATE_WIDTH - 58, 37, PLATE_WIDTH - 10, 65)


@lru_cache(maxsize=4096)
def _drawable(name: str, colour: int) -> str:
    return drawable_name(name, DISCS[colour].name)


def player_name(view: BoardView, colour: int) -> str:
    """The player's name, or their colour's if the font cannot draw it."""
    return _drawable(view.names[colour], colour)


def draw_header(scene: Scene, position: Position) -> None:
    if position.over:
        _draw_banner(scene, position)
        return
    scene.paste(_blank(), MARGIN, scene.header_top)
    for colour in (0, 1):
        _draw_plate(scene, position, colour)


def _draw_plate(scene: Scene, position: Position, colour: int) -> None:
    view, moving = position.view, colour == position.to_move
    left, top = MARGIN + colour * (PLATE_WIDTH + MARGIN), scene.header_top
    ground, ink, quiet_ink = (TEXT, BACKDROP, DEEP_BLUE) if moving else (PANEL, TEXT, MUTED)
    scene.paste(_plate(colour, ground, view.score is not None), left, top)

    room = PLATE_WIDTH - _PLATE_TEXT_LEFT - 12
    name = lettering(player_name(view, colour), room, 24, 18)
    waiting = f"Played {position.last[0]}" if position.last else "Waiting"
    status = lettering("▶ To move" if moving else waiting, room, 18, 18)
    scene.write(name, left + _PLATE_TEXT_LEFT, top + 20, ink, ground)
    scene.write(status, left + _PLATE_TEXT_LEFT, top + 52, quiet_ink, ground)
    if view.score:
        points = lettering(view.score[colour], 34, 18, 14)
        points_left = left + (_POINTS_TAB[0] + _POINTS_TAB[2] - points.width) // 2
        scene.write(points, points_left, top + 51, _INK_ON_DISC[colour], DISCS[colour].face)


def _draw_banner(scene: Scene, position: Position) -> None:
    view, winner, top = position.view, position.winner, scene.header_top
    ground, ink = (PANEL, TEXT) if winner is None else (DISCS[winner].face, _INK_ON_DISC[winner])
    scene.paste(_banner(winner, ground), MARGIN, top)

    left, right = MARGIN + 86, MARGIN + _BANNER_WIDTH - 16
    if view.score:
        ordered = reversed(view.score) if winner == 1 else view.score
        points = lettering("–".join(ordered), 110, 28, 20)
        scene.write(points, right - points.width, top + _MIDDLE, ink, ground)
        right -= points.width + 14
    headline, detail = _result_words(position, right - left)
    scene.write(lettering(headline, right - left, 28, 20), left, top + 22, ink, ground)
    scene.write(lettering(detail, right - left, 18, 16), left, top + 52, ink, ground)


def _result_words(position: Position, room: int) -> tuple[str, str]:
    """A headline and a detail. Long names are cut here, so that the result never is."""
    view, winner = position.view, position.winner
    if winner is None:
        red, yellow = (fit(player_name(view, colour), room / 2 - 18, 16)[0] for colour in (0, 1))
        result = "No result" if view.no_result else "Draw"
        return f"{result} {view.ending}".strip(), f"{red} vs {yellow}"
    name = fit(player_name(view, winner), room - 54, 20)[0]
    detail = f"{view.ending} against {player_name(view, 1 - winner)}".strip()
    return "You win" if name == "You" else f"{name} wins", detail


def panel(width: int, ground: Rgb) -> Canvas:
    """A rounded box as tall as the header."""
    canvas = Canvas((width, HEADER_HEIGHT), BACKDROP)
    canvas.rectangle((0, 0, width, HEADER_HEIGHT), ground, 18)
    return canvas


@lru_cache(maxsize=1)
def _blank() -> Image.Image:
    return PALETTE.convert(Image.new("RGB", (_BANNER_WIDTH, HEADER_HEIGHT), BACKDROP))


@lru_cache(maxsize=8)
def _plate(colour: int, ground: Rgb, in_series: bool) -> Image.Image:
    canvas = panel(PLATE_WIDTH, ground)
    if in_series:
        canvas.rectangle(_POINTS_TAB, DISCS[colour].face, 9)
    draw_disc(canvas, (33, _MIDDLE), 23, DISCS[colour])
    return PALETTE.convert(canvas.finish())


@lru_cache(maxsize=3)
def _banner(winner: int | None, ground: Rgb) -> Image.Image:
    canvas = panel(_BANNER_WIDTH, ground)
    if winner is None:
        draw_disc(canvas, (29, _MIDDLE - 8), 19, DISCS[0])
        canvas.circle((57, _MIDDLE + 8), 21.5, ground)
        draw_disc(canvas, (57, _MIDDLE + 8), 19, DISCS[1])
    else:
        _draw_trophy(canvas, DISCS[winner], _INK_ON_DISC[winner])
    return PALETTE.convert(canvas.finish())


def _draw_trophy(canvas: Canvas, paint: Paint, ink: Rgb) -> None:
    """A cup with the winner's mark on it."""
    for handle in (28, 62):
        canvas.circle((handle, 24), 10, ink, stroke=3.5)
    canvas.rectangle((28, 9, 62, 29), ink, 3)
    canvas.circle((45, 28), 17, ink)
    canvas.rectangle((41.5, 42, 48.5, 56), ink)
    canvas.rectangle((31, 53, 59, 61), ink, 3)
    canvas.mark(paint.mark, (45, 26), 11.5, paint.face)
