from dataclasses import replace
from itertools import product

import pytest

from rules.classic import Board
from rules.engine import analyse
from rules.engine.lessons import Reason
from rules.engine.levels import Level
from rules.engine.praise import Feat
from rules.engine.puzzles import SAVE, Wrong, answer, lesson_puzzle
from rules.engine.review import review_game
from rules.engine.scores import moves_to_end
from tests.rules.engine import referee
from tests.rules.engine.positions import careless_game, played_game
from tests.rules.engine.referee import drop, grid_of, mover, open_fours, waiter

PAIRS = list(product([Level.beginner, Level.easy, Level.medium], repeat=2))
SKIPPED = 12  # The solver spends most of its time on the first discs.
# Rare: the last move's lesson ends in two threats or in no safe column, as the defender chooses.
MIXED_FINISHES = ["2531272263412437356614763372771661", "77113266457453261351676712233755512"]


@pytest.fixture(scope="module")
def reviews():
    games = [played_game(seed, *PAIRS[seed % len(PAIRS)]) for seed in range(45)]
    games += [careless_game(seed) for seed in range(12)]  # No level misses its own four.
    games += MIXED_FINISHES
    return [review_game(moves, skip=SKIPPED) for moves in games if len(moves) > SKIPPED]


def lessons_in(reviews):
    return [(review.moves, lesson) for review in reviews for lesson in review.lessons]


def is_true(moves, lesson):
    before = grid_of(moves[: lesson.number - 1])
    after, better = drop(before, lesson.played), drop(before, lesson.better)
    me, them, n = mover(before), waiter(before), lesson.win_in
    match lesson.reason:
        case Reason.MISSED_FOUR:
            columns = {column for column, _ in open_fours(before, me)}
            return lesson.better in columns and lesson.played not in columns
        case Reason.LEFT_THREE:
            return bool(open_fours(before, them) & open_fours(after, them))
        case Reason.PLAYED_UNDER:
            return lesson.played in {column for column, _ in open_fours(after, them)}
        case Reason.MISSED_TWO_THREATS:
            return n > 1 and referee.loses(better, n - 1, referee.two_threats)
        case Reason.MISSED_WIN:
            return n > 1 and referee.loses(better, n - 1)
        case Reason.ALLOWED_TWO_THREATS:
            return n > 1 and referee.wins(after, n, referee.two_threats)
        case Reason.NO_SAFE_COLUMN:
            return n > 1 and referee.wins(after, n, referee.no_safe_column)
        case Reason.ALLOWED_WIN:
            return referee.wins(after, n)


def test_every_reason_is_true_of_its_position(reviews):
    lessons = lessons_in(reviews)

    assert {lesson.reason for _, lesson in lessons} == set(Reason)
    assert [(moves, lesson) for moves, lesson in lessons if not is_true(moves, lesson)] == []


@pytest.mark.parametrize("reason", Reason)
def test_the_referee_would_catch_a_reason_given_to_the_wrong_move(reviews, reason):
    assert not all(is_true(m, replace(lesson, reason=reason)) for m, lesson in lessons_in(reviews))


def test_a_line_ends_in_four_on_a_marked_threat_and_no_mark_is_idle(reviews):
    for moves, lesson in lessons_in(reviews):
        before = grid_of(moves[: lesson.number - 1])
        last = drop(before, *lesson.line[:-1])
        winner = mover(before) if lesson.missed else waiter(before)
        cell = (lesson.line[-1], len(last[lesson.line[-1] - 1]) + 1)

        assert lesson.line[0] == (lesson.better if lesson.missed else lesson.played)
        assert len(lesson.line) == 2 * lesson.win_in - lesson.missed
        assert mover(last) == winner and cell in lesson.threats
        assert all(referee.makes_four(last, threat, winner) for threat in lesson.threats)


def test_the_lessons_are_just_the_moves_that_threw_away_something_near(reviews):
    for review in reviews[:12]:
        lessons = {lesson.number: lesson for lesson in review.lessons}
        for ply in range(SKIPPED, len(review.moves)):
            board = Board.from_moves(review.moves[:ply])
            scores = analyse(board)
            best, got = max(scores.values()), scores[int(review.moves[ply])]
            best_in, got_in = moves_to_end(board, best), moves_to_end(board, got)
            missed = best > 0 and best_in <= 4 and (got <= 0 or got_in >= best_in + 3)
            allowed = got < 0 and got_in <= 4 and (best >= 0 or best_in >= got_in + 3)

            assert (ply + 1 in lessons) == (missed or allowed)
            if lesson := lessons.get(ply + 1):
                assert scores[lesson.better] == best


def test_three_in_a_column_left_unblocked_is_a_lesson_and_nobody_is_praised():
    review = review_game("4141414")
    (lesson,) = review.lessons

    assert (lesson.number, lesson.reason, lesson.better) == (6, Reason.LEFT_THREE, 4)
    assert (lesson.line, lesson.threats) == ((1, 4), {(4, 4)})
    assert review.praise == (None, None)


def test_a_review_opens_with_three_lessons_at_most_and_the_askers_own_first(reviews):
    assert any(len(review.lessons) > 3 for review in reviews)
    for review, player in product(reviews, (0, 1)):
        shown = [lesson.player == player for lesson in review.lessons_for(player)]
        every = [lesson.player == player for lesson in review.lessons]

        assert shown == sorted(every, reverse=True)[:3]


def test_only_a_game_with_no_lesson_shows_where_it_last_turned():
    assert review_game("1144").turning_move == review_game("1144").turning_points[-1]
    assert review_game("1212121").turning_move is None
    assert review_game("44").turning_move is None


def test_the_discs_of_a_set_opening_are_nobodys_moves():
    whole, played = review_game("11223"), review_game("11223", skip=4)

    assert min(point.number for point in whole.turning_points) == 1
    assert all(point.number == 5 for point in played.turning_points)
    assert played.accuracy[1] is None
    assert played.scores == (None,) * 4 + whole.scores[4:]
    assert review_game("4141414", skip=6).lessons == ()


def test_praise_is_earned(reviews):
    perfect = review_game(played_game(1, Level.perfect, Level.medium), skip=4)
    praised = [(r, p, praise) for r in [*reviews, perfect] for p, praise in enumerate(r.praise)]

    assert {praise and praise.feat for *_, praise in praised} == {None, *Feat}
    for review, player, praise in (entry for entry in praised if entry[2]):
        moves, ply = review.moves, praise.number - 1
        before = grid_of(moves[:ply])
        assert ply % 2 == player
        if praise.feat is Feat.FLAWLESS:
            assert review.accuracy[player] == 100 and praise.moves >= 8
        elif praise.feat is Feat.FORCED_WIN:
            assert Board.from_moves(moves).winner == player
            assert len(moves) - ply == 2 * praise.moves - 1 >= 5
            assert not referee.wins(before, 2)
            assert praise.moves > 4 or referee.loses(drop(before, moves[ply]), praise.moves - 1)
        else:
            safe = [c for c, _ in referee.landings(before) if not referee.wins(drop(before, c), 4)]
            assert safe == [int(moves[ply])]
            assert not open_fours(before, waiter(before))


def test_a_lesson_as_a_puzzle_takes_the_better_column_and_not_the_one_played(reviews):
    puzzles = [(lesson_puzzle(moves, lesson), lesson) for moves, lesson in lessons_in(reviews)]

    assert {puzzle and puzzle.win_in for puzzle, _ in puzzles} == {None, SAVE, 1, 2, 3, 4}
    for puzzle, lesson in puzzles:
        if puzzle:
            assert isinstance(answer(puzzle, lesson.played), Wrong)
            assert not isinstance(answer(puzzle, lesson.better), Wrong)
