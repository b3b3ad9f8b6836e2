import subprocess
import sys
from itertools import product

from rules.classic import Board
from rules.engine.openings import BALANCED
from rules.engine.solver import columns_reaching, score_between


def test_the_openings_are_every_drawn_position_of_four_discs_that_two_columns_hold():
    boards = {Board.from_moves("".join(moves)) for moves in product("1234567", repeat=4)}
    drawn = [board for board in boards if score_between(board, -1, 1) == 0]
    balanced = {board for board in drawn if len(columns_reaching(board, 0)) >= 2}

    assert (len(boards), len(BALANCED)) == (1120, 92)
    assert {Board.from_moves(moves) for moves in BALANCED} == balanced


def test_using_the_openings_does_not_load_the_solver():
    script = "import sys, rules.engine.openings; sys.exit('numba' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
