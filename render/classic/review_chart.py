"""Who was winning after each move of a game."""

from collections.abc import Sequence
from itertools import groupby

from render.classic.header import PLATE_WIDTH, player_name
from render.classic.scene import HEADER_HEIGHT, MARGIN, SCENE_WIDTH
from render.classic.sprites import draw_disc
from render.classic.text_board import spoken_player
from render.classic.view import BoardView
from render.common.canvas import Canvas
from render.common.fonts import fit, font
from render.common.picture import Picture, png_bytes
from render.common.theme import BACKDROP, DISCS, MUTED, PANEL, PANEL_EDGE, TEXT, mix

_LEFT, _RIGHT = 30, SCENE_WIDTH - 30
_PANEL_TOP = HEADER_HEIGHT + 2 * MARGIN
_SHORTEST_BAR, _TALLEST_BAR = 34, 84
_BEST_SCORE = 21
_FLAG_RADIUS = 14
_FLAG_PITCH = 2 * _FLAG_RADIUS + 2


def review_chart(
    view: BoardView,
    scores: Sequence[int],
    turning_moves: Sequence[int],
    accuracy: tuple[float | None, float | None],
) -> Picture:
    """A bar for the start and for each move: up while the first mover can force a win.

    `scores` are from the first mover's side. `accuracy` is in per cent, first mover first.
    """
    if len(scores) != len(view.moves) + 1:
        raise ValueError(f"The chart needs {len(view.moves) + 1} scores, not {len(scores)}.")
    pitch = (_RIGHT - _LEFT) / len(scores)
    xs = [_LEFT + pitch * (move + 0.5) for move in range(len(scores))]
    lanes = _flag_lanes(sorted(turning_moves), xs)
    axis = _PANEL_TOP + 48 + _TALLEST_BAR
    flags_top = axis + _TALLEST_BAR + 94
    height = flags_top + (max(lanes.values(), default=-1) + 1) * _FLAG_PITCH + 42

    canvas = Canvas((SCENE_WIDTH, height), BACKDROP, zoom=3)
    canvas.rectangle((MARGIN, _PANEL_TOP, SCENE_WIDTH - MARGIN, flags_top - 12), PANEL, 18)
    for move, lane in lanes.items():
        guide = [(xs[move], axis), (xs[move], flags_top + lane * _FLAG_PITCH)]
        canvas.line(guide, mix(PANEL_EDGE, MUTED, 0.3), 1.5)
    for order in (0, 1):
        _draw_player(canvas, view, order, accuracy[order], axis)
    canvas.line([(_LEFT, axis), (_RIGHT, axis)], PANEL_EDGE, 2)
    for move, score in enumerate(scores):
        _draw_bar(canvas, view, score, (xs[move], axis), min(pitch * 0.39, 16))
    for move in range(0, len(scores), 5 if len(scores) > 11 else 1):
        canvas.rectangle((xs[move] - 11, flags_top - 42, xs[move] + 11, flags_top - 22), PANEL)
        canvas.text((xs[move], flags_top - 32), str(move), 17, MUTED)
    for move, lane in lanes.items():
        centre = (xs[move], flags_top + lane * _FLAG_PITCH + _FLAG_RADIUS)
        canvas.circle(centre, _FLAG_RADIUS, TEXT)
        canvas.text(centre, str(move), 17, BACKDROP)
    key = "Moves that changed the result" if lanes else "No move changed the result"
    canvas.text((SCENE_WIDTH / 2, height - 24), key, 19, MUTED)
    alt = _alt(view, scores, turning_moves, accuracy)
    return Picture(png_bytes(canvas.finish()), "review.png", alt)


def _flag_lanes(moves: Sequence[int], xs: Sequence[float]) -> dict[int, int]:
    """For each move, the highest row in which its flag touches no other."""
    lanes: dict[int, int] = {}
    for move in moves:
        taken = {lane for other, lane in lanes.items() if xs[move] - xs[other] < _FLAG_PITCH}
        lanes[move] = min(set(range(len(taken) + 1)) - taken)
    return lanes


def _draw_player(
    canvas: Canvas, view: BoardView, order: int, accuracy: float | None, axis: int
) -> None:
    """A player's plate, and the label of their half of the chart."""
    colour = view.first ^ order
    name, paint = player_name(view, colour), DISCS[colour]
    left = MARGIN + colour * (PLATE_WIDTH + MARGIN)
    canvas.rectangle((left, MARGIN, left + PLATE_WIDTH, MARGIN + HEADER_HEIGHT), PANEL, 18)
    draw_disc(canvas, (left + 33, MARGIN + HEADER_HEIGHT / 2), 23, paint)
    canvas.text((left + 63, MARGIN + 22), *fit(name, PLATE_WIDTH - 74, 24, 18), TEXT, "lm")
    canvas.text((left + 63, MARGIN + 51), _accuracy_words(accuracy), 19, MUTED, "lm")

    y = axis + (_TALLEST_BAR + 24) * (1 if order else -1)
    label = f"{fit(name, 280, 19)[0]} winning"
    canvas.rectangle((_LEFT - 4, y - 15, _LEFT + 35 + font(19).getlength(label), y + 15), PANEL)
    draw_disc(canvas, (_LEFT + 11, y), 12, paint)
    canvas.text((_LEFT + 31, y), label, 19, TEXT, "lm")


def _draw_bar(
    canvas: Canvas, view: BoardView, score: int, foot: tuple[float, float], half_width: float
) -> None:
    x, y = foot
    if score == 0:
        canvas.circle(foot, min(half_width, 6), MUTED)
        return
    # Even the slowest win is a win, so it starts well clear of the axis.
    length = _SHORTEST_BAR + (_TALLEST_BAR - _SHORTEST_BAR) * abs(score) / _BEST_SCORE
    top, bottom = (y - length, y - 2) if score > 0 else (y + 2, y + length)
    paint = DISCS[view.first ^ (score < 0)]
    canvas.rectangle((x - half_width, top, x + half_width, bottom), paint.face, half_width / 2)


def _accuracy_words(accuracy: float | None) -> str:
    return "Not scored" if accuracy is None else f"{accuracy:.0f}% accuracy"


def _alt(
    view: BoardView,
    scores: Sequence[int],
    turning_moves: Sequence[int],
    accuracy: tuple[float | None, float | None],
) -> str:
    sentences = ["Chart of who was winning after each move."]
    for order in (0, 1):
        sentences.append(
            f"{spoken_player(view, view.first ^ order)}: {_accuracy_words(accuracy[order])}."
        )
    turning = ", ".join(map(str, turning_moves)) or "none"
    sentences.append(f"Moves that changed the result: {turning}.")
    leaders = [
        DISCS[view.first ^ (score < 0)].name.lower() if score else "drawn" for score in scores
    ]
    spans = []
    for leader, run in groupby(range(len(scores)), leaders.__getitem__):
        first, *rest = run
        spans.append(f"{first} to {rest[-1]} {leader}" if rest else f"{first} {leader}")
    return " ".join([*sentences, f"By move: {', '.join(spans)}."])
