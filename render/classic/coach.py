"""The coach's pictures: a hint for each column, a better move, and the chart of a review."""

from collections.abc import Mapping
from functools import lru_cache

from PIL import Image

from render.classic import sprites
from render.classic.header import PLATE_WIDTH, panel, player_name
from render.classic.position import Position
from render.classic.review_chart import review_chart as review_chart
from render.classic.scene import HEADER_HEIGHT, MARGIN, Scene
from render.classic.sprites import CELL, PALETTE, draw_badge
from render.classic.text_board import board_alt, spoken_player
from render.classic.view import BoardView
from render.classic.view import Verdict as Verdict
from render.common.canvas import Canvas
from render.common.picture import Picture, png_bytes
from render.common.theme import BACKDROP, BAD, GOOD, MUTED, PANEL, TEXT
from rules.classic.board import COLUMNS

_RESULT_WORDS = {1: "Win", 0: "Draw", -1: "Loss"}
_RESULT_COLOURS = {1: GOOD, 0: TEXT, -1: BAD}


def hint_picture(view: BoardView, verdicts: Mapping[int, Verdict]) -> Picture:
    """What each column leads to, with the best ticked. Full columns have no verdict."""
    position = Position.of(view)
    scene = Scene(f"Hint for {player_name(view, position.to_move)}")
    scene.discs(position)
    for column in COLUMNS:
        verdict = verdicts.get(column)
        scene.paste(_verdict_chip(verdict), scene.corner((column, 1))[0], scene.header_top)
        if verdict and verdict.best:
            _suggest(scene, position, column, good=True)
    spoken = (_spoken_verdict(column, verdicts.get(column)) for column in COLUMNS)
    alt = board_alt(position, f"Hint, by column. {' '.join(spoken)}")
    return Picture(png_bytes(scene.image), "hint.png", alt)


def better_move_picture(view_before_the_move: BoardView, played: int, better: int) -> Picture:
    """Both columns on one board. The file is named for the move, so a message can hold several."""
    view, position = view_before_the_move, Position.of(view_before_the_move)
    number = len(view.moves) + 1
    scene = Scene(f"Move {number} · {player_name(view, position.to_move)}")
    scene.discs(position, ring_last=False)
    plates = [_choice_plate(played, good=False), _choice_plate(better, good=True)]
    for side, plate in enumerate(plates if played < better else reversed(plates)):
        scene.paste(plate, MARGIN + side * (PLATE_WIDTH + MARGIN), scene.header_top)
    _suggest(scene, position, played, good=False)
    _suggest(scene, position, better, good=True)
    opening = (
        f"Move {number}: {spoken_player(view, position.to_move)} played column {played}, "
        f"and column {better} was better. Before the move:"
    )
    return Picture(png_bytes(scene.image), f"move-{number}.png", board_alt(position, opening))


def _suggest(scene: Scene, position: Position, column: int, good: bool) -> None:
    scene.put(position.landing(column), sprites.suggestion(good))
    scene.number(column, BACKDROP, GOOD if good else BAD)


def _spoken_verdict(column: int, verdict: Verdict | None) -> str:
    if verdict is None:
        return f"{column}: full."
    distance = f" in {verdict.moves}" if verdict.result else ""
    best = ", best" if verdict.best else ""
    return f"{column}: {_RESULT_WORDS[verdict.result].lower()}{distance}{best}."


@lru_cache(maxsize=128)
def _verdict_chip(verdict: Verdict | None) -> Image.Image:
    """A tab that points down at its column. The best ones are filled in."""
    centre, bottom = CELL / 2, HEADER_HEIGHT - 2
    canvas = Canvas((CELL, HEADER_HEIGHT + MARGIN), BACKDROP)
    if verdict is None:
        canvas.text((centre, bottom / 2), "Full", 19, MUTED)
        return PALETTE.convert(canvas.finish())
    colour = _RESULT_COLOURS[verdict.result]
    ground, ink = (colour, BACKDROP) if verdict.best else (PANEL, colour)
    canvas.rectangle((2, 0, CELL - 2, bottom), ground, 14)
    canvas.polygon(
        [(centre - 10, bottom - 1), (centre, bottom + 9), (centre + 10, bottom - 1)], ground
    )
    canvas.text(
        (centre, 22 if verdict.result else bottom / 2), _RESULT_WORDS[verdict.result], 20, ink
    )
    if verdict.result:
        canvas.text((centre, 47), f"in {verdict.moves}", 19, ink if verdict.best else TEXT)
    return PALETTE.convert(canvas.finish())


@lru_cache(maxsize=2 * len(COLUMNS))
def _choice_plate(column: int, good: bool) -> Image.Image:
    canvas = panel(PLATE_WIDTH, PANEL)
    draw_badge(canvas, (36, HEADER_HEIGHT / 2), 21, good)
    words = f"Better: {column}" if good else f"Played: {column}"
    canvas.text((70, HEADER_HEIGHT / 2), words, 27, TEXT, "lm")
    return PALETTE.convert(canvas.finish())
