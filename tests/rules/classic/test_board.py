import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from render import board_png
from rules import IllegalMove
from rules.classic import Board
from rules.engine import analyse, solve

CELLS = [(column, row) for column in range(1, 8) for row in range(1, 7)]
LINES = [
    line
    for column, row in CELLS
    for across, up in [(1, 0), (0, 1), (1, 1), (1, -1)]
    if (line := {(column + step * across, row + step * up) for step in range(4)}) <= set(CELLS)
]


class Grid:
    """The rules written the slow, obvious way."""

    def __init__(self):
        self.owners = {}

    def play(self, column):
        row = min(row for row in range(1, 7) if (column, row) not in self.owners)
        self.owners[column, row] = len(self.owners) % 2

    def winning_cells(self):
        full = [line for line in LINES if {self.owners.get(cell) for cell in line} in ({0}, {1})]
        return set().union(*full)

    def winner(self):
        return next((self.owners[cell] for cell in self.winning_cells()), None)

    def legal_columns(self):
        if self.winning_cells():
            return []
        return [column for column in range(1, 8) if (column, 6) not in self.owners]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.randoms(use_true_random=True))
def test_the_board_agrees_with_a_plain_grid_through_a_whole_game(rng):
    board, grid = Board(), Grid()
    while columns := grid.legal_columns():
        assert board.legal_columns() == columns
        assert not board.is_over
        column = rng.choice(columns)
        board = board.play(column)
        grid.play(column)

        assert board.winner == grid.winner()
        assert board.winning_cells() == grid.winning_cells()
        assert board.to_move == len(grid.owners) % 2
        assert all(board.owner(*cell) == grid.owners.get(cell) for cell in CELLS)
    assert board.is_over
    assert board.legal_columns() == []


def test_there_are_as_many_positions_as_oeis_a212693_counts():
    boards = {Board()}
    for expected in [7, 49, 238, 1120, 4263, 16422, 54859, 184275]:
        boards = {board.play(column) for board in boards for column in board.legal_columns()}
        assert len(boards) == expected


def test_a_diagonal_may_end_in_the_last_column():
    board = Board.from_moves("4754445566")

    assert board.winner == 1
    assert board.winning_cells() == {(4, 4), (5, 3), (6, 2), (7, 1)}


def test_four_made_with_the_last_disc_is_a_win_and_not_a_draw():
    assert Board.from_moves("211131416572345677654327654322345677654321").winner == 1


def test_a_full_board_with_no_line_is_a_draw():
    board = Board.from_moves("547125662261271266215743771576315353334444")

    assert board.is_over
    assert board.winner is None


def test_a_line_does_not_wrap_round_the_edge():
    board = Board.from_moves("17737717337122")

    assert not board.is_over
    assert board.to_move == 0


def test_a_full_column_takes_no_disc_and_the_turn_stays():
    board = Board.from_moves("17737717337122")

    with pytest.raises(IllegalMove, match="Column 7 is full"):
        board.play(7)
    assert board == Board.from_moves("17737717337122")
    assert 7 not in board.legal_columns()


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("448", r"Move 3 \('8'\).*1 to 7"),
        ("0", r"Move 1 \('0'\).*1 to 7"),
        ("4 4", r"Move 2 \(' '\)"),
        ("4x", r"Move 2 \('x'\)"),
        ("4４", r"Move 2 \('４'\)"),
        ("1111111", r"Move 7 \('1'\).*full"),
        ("12121213", r"Move 8 \('3'\).*already over"),
    ],
)
def test_a_bad_move_string_names_the_move_and_the_reason(moves, message):
    with pytest.raises(IllegalMove, match=message):
        Board.from_moves(moves)


@pytest.mark.parametrize("column", [0, 8, -1, "4", 4.0, True, None])
def test_only_columns_one_to_seven_exist(column):
    with pytest.raises(IllegalMove, match="no column"):
        Board().play(column)


def test_the_same_position_is_equal_however_it_was_reached():
    assert Board.from_moves("1234") == Board.from_moves("3412")
    assert hash(Board.from_moves("1234")) == hash(Board.from_moves("3412"))
    assert Board.from_moves("12") != Board.from_moves("21")


def test_a_board_never_changes():
    board = Board()
    board.play(4)

    assert board == Board.from_moves("")
    with pytest.raises(AttributeError):
        board.first_discs = 1


@pytest.mark.parametrize("function", [solve, analyse, board_png])
def test_moves_in_place_of_a_board_get_an_error_that_shows_the_way(function):
    with pytest.raises(TypeError, match=r"Board\.from_moves"):
        function("4453")
