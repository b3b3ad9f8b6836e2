import pytest

from rules import IllegalMove
from rules.cancel import Cancel, Cancelled
from rules.classic import Board
from rules.engine import analyse
from rules.engine.puzzle_rating import STARTING_RATING, difficulty_for, rating_after
from rules.engine.puzzles import Difficulty, Puzzle, Solved, Wrong, answer, make_puzzle, make_save
from rules.engine.scores import moves_to_end
from tests.rules.engine.positions import safe_columns

LENGTHS = {Difficulty.easy: {2}, Difficulty.medium: {3, 4}, Difficulty.hard: {5, 6}}


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_puzzle_is_a_win_in_n_with_one_best_move_that_is_not_forced(difficulty):
    puzzles = {make_puzzle(seed, difficulty) for seed in range(15)}

    assert len(puzzles) == 15
    assert {puzzle.win_in for puzzle in puzzles} == LENGTHS[difficulty]
    for puzzle in puzzles:
        board = Board.from_moves(puzzle.moves)
        best, second, *_ = sorted(analyse(board).values(), reverse=True)
        assert best > max(second, 0)
        assert moves_to_end(board, best) == puzzle.win_in
        assert len(safe_columns(board)) >= 4


def test_a_seed_gives_everyone_the_same_puzzle():
    assert make_puzzle(1, Difficulty.medium) == Puzzle("4122433144326347", 4)


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("seed", range(4))
def test_only_the_best_moves_solve_it_and_the_defence_lasts_to_the_end(difficulty, seed):
    step = start = make_puzzle(seed, difficulty)
    for win_in in range(start.win_in, 0, -1):
        board = Board.from_moves(step.moves)
        scores = analyse(board)
        best = max(scores, key=scores.get)
        assert step.win_in == moves_to_end(board, scores[best]) == win_in
        for column, score in scores.items():
            assert (answer(step, column) == Wrong(score)) == (score < scores[best])
        step = answer(step, best)

    assert isinstance(step, Solved)
    assert len(step.moves) == len(start.moves) + 2 * start.win_in - 1
    assert Board.from_moves(step.moves).winner == len(start.moves) % 2


def test_any_equally_fast_win_counts():
    assert answer(Puzzle("4455", 2), 3) == Puzzle("445532", 1)
    assert answer(Puzzle("4455", 2), 6) == Puzzle("445563", 1)


def test_a_slower_win_is_wrong_but_shows_that_it_wins():
    assert answer(Puzzle("55434344334341", 5), 2).score > 0


def test_a_full_column_is_refused_and_is_not_a_wrong_answer():
    with pytest.raises(IllegalMove, match="Column 4 is full"):
        answer(Puzzle("55434344334341", 5), 4)


def test_making_a_puzzle_can_be_cancelled():
    cancel = Cancel()
    cancel.set()

    with pytest.raises(Cancelled):
        make_puzzle(1, Difficulty.hard, cancel)


@pytest.mark.parametrize(("difficulty", "danger"), list(zip(Difficulty, (2, 3, 5), strict=True)))
def test_one_column_saves_the_game_and_the_rest_lose_soon(difficulty, danger):
    for seed in range(5):
        puzzle = make_save(seed, difficulty)
        board = Board.from_moves(puzzle.moves)
        scores = analyse(board)
        (saving,) = [column for column, score in scores.items() if score >= 0]

        assert answer(puzzle, saving) == Solved(f"{puzzle.moves}{saving}")
        del scores[saving]
        assert all(answer(puzzle, column) == Wrong(score) for column, score in scores.items())
        assert moves_to_end(board, max(scores.values())) == danger
        assert len(safe_columns(board)) >= 4


def test_a_newcomer_who_solves_everything_climbs_through_the_difficulties():
    rating, met = STARTING_RATING, []
    for _ in range(25):
        met.append(difficulty_for(rating))
        rating = rating_after(rating, met[-1], solved=True)

    assert list(dict.fromkeys(met)) == list(Difficulty)
    assert met.index(Difficulty.medium) <= 10


def test_an_easy_puzzle_gains_a_strong_player_little_and_can_cost_them_much():
    assert rating_after(1800, Difficulty.easy, solved=True) == 1801
    assert rating_after(1800, Difficulty.easy, solved=False) == 1737
