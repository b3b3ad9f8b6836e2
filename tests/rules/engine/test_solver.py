import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest

from rules.cancel import Cancel, Cancelled
from rules.classic import Board
from rules.engine import analyse, solve
from rules.engine.scores import moves_to_end
from rules.engine.solver import score_between
from tests.rules.engine.positions import DRAWN, quiet_board

CHECKOUT = Path(__file__).resolve().parents[3]
POSITIONS = CHECKOUT.parent / "shared" / "positions"
SETS = ["begin-easy", "begin-medium", "begin-hard", "middle-easy", "middle-medium", "end-easy"]


@cache
def minimax(board):
    if board.winner is not None:
        return (board.disc_count + 1) // 2 - 22
    return max((-minimax(board.play(column)) for column in board.legal_columns()), default=0)


@pytest.fixture
def empty_table():
    from rules.engine.runtime import table

    table.fill(0)
    return table


def run_python(code):
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=CHECKOUT, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_only_the_centre_wins_on_the_empty_board():
    assert analyse(Board()) == {1: -2, 2: -1, 3: 0, 4: 1, 5: 0, 6: -1, 7: -2}
    assert solve(Board()) == 1


@pytest.mark.skipif(not POSITIONS.is_dir(), reason="Pascal Pons's test positions are not present")
@pytest.mark.parametrize("name", SETS)
def test_published_positions_get_their_exact_scores(name):
    lines = [line.split() for line in (POSITIONS / f"{name}.txt").read_text().splitlines()]

    assert len(lines) == 500
    assert [moves for moves, score in lines if solve(Board.from_moves(moves)) != int(score)] == []


@pytest.mark.parametrize("discs", range(30, 42))
def test_late_positions_agree_with_plain_minimax(discs):
    for seed in range(8):
        board = quiet_board(seed, discs)

        assert solve(board) == minimax(board)
        assert analyse(board) == {c: -minimax(board.play(c)) for c in board.legal_columns()}


@pytest.mark.parametrize("discs", [11, 12])
def test_the_book_agrees_with_the_search_one_move_on(discs):
    for seed in range(25):
        board = quiet_board(seed, discs)

        assert solve(board) == max(analyse(board).values())


def test_a_clamped_score_is_the_exact_score_clamped(empty_table):
    for seed in range(20):
        board = quiet_board(seed, 20 + seed)
        windows = [(low, low + width) for low in range(-12, 12, 3) for width in (0, 1, 5)]
        clamped = [score_between(board, low, high) for low, high in windows]

        assert clamped == [min(max(solve(board), low), high) for low, high in windows]


@pytest.mark.parametrize(
    ("moves", "score"),
    [("1212121", -18), ("211131416572345677654327654322345677654321", -1), (DRAWN, 0)],
)
def test_a_finished_board_scores_as_it_ended_and_has_no_columns(moves, score):
    assert solve(Board.from_moves(moves)) == score
    assert analyse(Board.from_moves(moves)) == {}


@pytest.mark.parametrize(
    ("moves", "discs"),
    [("", 21), ("4", 20), ("121212", 1), ("4455", 2), ("44553", 1), (DRAWN[:38], 2)],
)
def test_a_score_tells_how_many_discs_the_winner_still_needs(moves, discs):
    board = Board.from_moves(moves)

    assert moves_to_end(board, solve(board)) == discs


def test_threads_that_share_the_table_get_the_same_scores(empty_table):
    boards = [quiet_board(seed, 14) for seed in range(15) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(solve, boards))
    empty_table.fill(0)

    assert together == [solve(board) for board in boards]


@pytest.mark.parametrize("work", [solve, analyse])
def test_cancelled_work_does_not_start(work, empty_table):
    cancel = Cancel()
    cancel.set()

    with pytest.raises(Cancelled):
        work(Board(), cancel=cancel)
    assert not empty_table.any()


def test_a_search_cancelled_midway_stops_and_spoils_no_later_one(empty_table, monkeypatch):
    from rules.engine import runtime

    blank_book = runtime.book * 0
    blank_book.setflags(write=False)
    cancel = Cancel()
    with monkeypatch.context() as patch, ThreadPoolExecutor(1) as pool:
        # Without the book, the empty board takes far longer than the test does.
        patch.setattr(runtime, "book", blank_book)
        search = pool.submit(solve, Board(), cancel=cancel)
        while not empty_table.any() and not search.done():
            pass
        cancel.set()
        with pytest.raises(Cancelled):
            search.result(timeout=10)

    assert solve(Board()) == 1


def test_importing_the_engine_loads_nothing_heavy_until_it_is_used():
    assert run_python("""
import sys
from rules.classic import Board
from rules.engine import levels, puzzles, review, scores, solve, solver
from rules import cancel

def show():
    heavy = {"numba", "numpy", "bitbully_databases"} & sys.modules.keys()
    print(solver.is_loaded(), len(heavy))

cancel.Cancel().set()
show()
print(solve(Board()))
show()
""") == ["False", "0", "1", "True", "3"]


def test_the_engine_works_where_no_cache_can_be_written(monkeypatch):
    # Leave numba one place for its cache, under a file, where not even root can write.
    monkeypatch.setenv("NUMBA_CACHE_LOCATOR_CLASSES", "UserProvidedCacheLocator")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(Path(__file__) / "cache"))

    assert run_python("""
from rules.classic import Board
from rules.engine import solve
print(solve(Board()))
""") == ["1"]
