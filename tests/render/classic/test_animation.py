from io import BytesIO

import pytest
from PIL import Image

from render.classic.animation import replay_picture
from render.classic.board import board_picture
from render.classic.view import BoardView
from render.common.language import ENGLISH
from rules.match.state import Ending
from tests.render import looking
from tests.render.looking import DRAW, LONG_NAMES, THREE_LINES, opened, same


@pytest.mark.parametrize(
    "view",
    [
        BoardView("4455667", first=1, caption="Game 12"),
        BoardView("44444453", over=True, winner=1, ending=Ending.RESIGNED),
        BoardView("", over=True, no_result=True),
    ],
)
def test_a_replay_opens_on_the_result_then_shows_each_board_as_the_players_saw_it(view):
    frames = list(looking.frames(replay_picture(ENGLISH, view)))
    result = opened(board_picture(ENGLISH, view))

    assert same(frames[0], result)
    assert same(frames[-1], result)
    remaining = iter(frames[1:])
    for played in range(len(view.moves)):
        seen = BoardView(view.moves[:played], first=view.first, caption=view.caption)
        board = opened(board_picture(ENGLISH, seen))
        assert any(same(frame, board) for frame in remaining), played


@pytest.mark.parametrize("moves", [DRAW, THREE_LINES])
def test_the_longest_replays_are_under_a_mebibyte(moves):
    picture = replay_picture(
        ENGLISH, BoardView(moves, LONG_NAMES, caption="Game 7", score=("2½", "3½"))
    )

    assert len(picture.data) < 1024 * 1024
    assert f"Moves: {moves}." in picture.alt


def test_a_replay_starts_with_the_openings_discs_in_place():
    replay = Image.open(BytesIO(replay_picture(ENGLISH, BoardView("112234", opening=4)).data))
    start = board_picture(ENGLISH, BoardView("1122", opening=4))

    replay.seek(1)

    assert same(replay.convert("RGB"), opened(start))
