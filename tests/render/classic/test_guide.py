from render.classic.guide import WAYS_TO_WIN, classic_rules_picture
from render.common.language import ENGLISH
from rules.classic import Board
from tests.render.looking import opened


def test_each_example_wins_in_the_direction_of_its_label():
    spans = {}
    for label, moves in WAYS_TO_WIN.items():
        start, _, _, end = sorted(Board.from_moves(moves).winning_cells())
        spans[label] = (end[0] - start[0], end[1] - start[1])

    assert spans == {
        "Across": (3, 0),
        "Up and down": (0, 3),
        "Diagonally up": (3, 3),
        "Diagonally down": (3, -3),
    }


def test_the_rules_picture_has_a_lit_line_on_each_of_its_four_boards():
    grey = opened(classic_rules_picture(ENGLISH)).convert("L")

    boards = [grey.crop((x, y, x + 283, y + 235)) for x in (12, 307) for y in (100, 426)]
    assert all(sum(board.histogram()[240:]) > 800 for board in boards)
