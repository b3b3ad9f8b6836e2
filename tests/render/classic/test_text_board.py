import pytest

from render.classic.board import board_picture
from render.classic.text_board import board_emoji
from render.classic.view import BoardView
from render.common.language import ENGLISH
from rules.match.state import Ending
from tests.render.looking import DRAW, THREE_LINES

NAMES = ("Ada", "Ben")


def test_the_emoji_board_has_circles_squares_and_an_arrow_over_the_last_move():
    assert board_emoji(BoardView("4453", first=1)).splitlines() == [
        "➖➖🔽➖➖➖➖",
        *["🔹🔹🔹🔹🔹🔹🔹"] * 4,
        "🔹🔹🔹🔴🔹🔹🔹",
        "🔹🔹🔴🟨🟨🔹🔹",
        "1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣",
    ]


@pytest.mark.parametrize(("first", "row"), [(0, "🔹🔹🔹❤️❤️❤️❤️"), (1, "🔹🔹🔹⭐⭐⭐⭐")])
def test_the_emoji_board_shows_the_winning_line(first, row):
    assert board_emoji(BoardView("4455667", first=first)).splitlines()[-2] == row


def test_a_screen_reader_hears_the_turn_the_last_move_and_every_disc():
    assert board_picture(ENGLISH, BoardView("445", NAMES)).alt == (
        "Four in a Row. Ben (yellow) to move, against Ada (red). "
        "Last move: red in column 5, row 1. Columns from the bottom up. "
        "1: empty. 2: empty. 3: empty. 4: red, yellow. 5: red. 6: empty. 7: empty."
    )


@pytest.mark.parametrize(
    ("view", "words"),
    [
        (BoardView("", ("\u202e", "B\nen")), "Red to move, against B en (yellow). The board is"),
        (BoardView("4455667", NAMES, first=1), "Ben (yellow) won against Ada (red)."),
        (BoardView("4455667"), "column 4 row 1, column 5 row 1, column 6 row 1, column 7 row 1."),
        (
            BoardView("4", NAMES, over=True, winner=0, ending=Ending.TIMED_OUT),
            "Ada (red) won on time",
        ),
        (BoardView(DRAW, NAMES), "Draw: Ada (red) and Ben (yellow)."),
        (BoardView("4", NAMES, over=True, no_result=True), "No result: Ada (red)"),
    ],
)
def test_a_screen_reader_hears_how_the_game_stands(view, words):
    assert words in board_picture(ENGLISH, view).alt


def test_long_names_and_many_lines_leave_room_for_the_last_column():
    view = BoardView(THREE_LINES, ("\ufdfa" * 32,) * 2, caption="Game 7 of 7", score=("3½", "3½"))

    assert board_picture(ENGLISH, view).alt.endswith("7: yellow, red, yellow, red, yellow, yellow.")
