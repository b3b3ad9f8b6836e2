from random import Random

import pytest

from rules.match.commands import AcceptDraw, OfferDraw, Resign
from rules.match.house_rules import Patience
from rules.match.series import Series
from rules.match.state import Casual, Ending, new_rematch
from tests.rules.matches import ANN, BOB, classic

DRAW = None


@pytest.mark.parametrize(
    ("best_of", "results", "is_over", "winner"),
    [
        (1, (1,), True, 1),
        (1, (DRAW,), True, None),
        (3, (0,), False, None),
        (3, (0, 0), True, 0),
        (3, (0, DRAW), False, None),
        (3, (0, DRAW, 1), True, None),
        (3, (DRAW, DRAW, 1), True, 1),
        (5, (1, 1, DRAW), False, None),
        (5, (1, 1, DRAW, DRAW), True, 1),
        (7, (0, 0, 0), False, None),
        (7, (0, 0, 0, 0), True, 0),
    ],
)
def test_a_series_ends_when_the_leader_cannot_be_caught(best_of, results, is_over, winner):
    series = Series(best_of, results)

    assert (series.is_over, series.winner) == (is_over, winner)


def test_the_first_move_alternates_and_the_colours_stay():
    game = classic(best_of=5)
    starters = []
    for _ in range(3):
        starters.append(game.match.mover.name)
        game.play("1212121")
        game.next_game()

    assert starters == ["ann", "bob", "ann"]
    assert [player.name for player in game.match.players] == ["ann", "bob"]
    assert (game.match.number, game.match.series.points) == (4, (2, 1))


def test_from_the_second_game_on_resigning_at_once_loses_that_game_only():
    game = classic("1212121", best_of=5)
    game.next_game()

    game.do(Resign(ANN))

    assert game.result == (Ending.RESIGNED, (2, 1))
    assert game.match.series_goes_on


def test_resigning_the_series_gives_it_away_even_from_ahead():
    game = classic("1212121", best_of=5)
    game.next_game()

    game.do(Resign(ANN, series=True))

    assert (game.match.series.is_over, game.match.series.winner) == (True, 1)


@pytest.mark.parametrize(("moves", "forfeits"), [("", True), ("4", True), ("44", False)])
def test_only_running_out_on_your_own_first_move_forfeits_the_series(moves, forfeits):
    game = classic("1212121", best_of=5, clock=10)
    game.next_game()
    if moves:
        game.play(moves)

    game.wait(minutes=3)

    assert game.match.outcome.ending is Ending.TIMED_OUT
    assert game.match.series.is_over is forfeits


@pytest.mark.parametrize(("rated", "following"), [(True, None), (False, Casual.CHOSEN)])
def test_a_series_stays_as_rated_as_it_began_after_a_quick_draw(rated, following):
    game = classic("44", best_of=3, rated=rated)
    game.do(OfferDraw(ANN))
    game.do(AcceptDraw(BOB))
    game.next_game()

    assert (game.match.casual, game.match.series.points) == (following, (0.5, 0.5))


@pytest.mark.parametrize("winners", [(ANN, ANN), (ANN, BOB, BOB)])
def test_a_rematch_is_started_by_whoever_did_not_start_the_series(winners):
    game = classic(best_of=3)
    for winner in winners:
        if game.match.outcome:
            game.next_game()
        game.play("44")
        game.do(Resign(ANN + BOB - winner))

    assert new_rematch(game.match, Patience(), Random(1), game.now).mover.id == BOB


@pytest.mark.parametrize("moves", ["", "4"])
def test_a_later_game_given_up_before_both_have_moved_costs_the_point_and_no_rating(moves):
    game = classic("1212121", best_of=5)
    game.next_game()
    if moves:
        game.play(moves)

    game.do(Resign(BOB))

    assert (game.match.is_rated, game.match.series.points) == (False, (2, 0))
    game.next_game()
    assert game.match.is_rated


def test_a_series_that_both_have_walked_away_from_ends_as_it_stands():
    game = classic("44", best_of=5, clock=10)
    game.wait(seconds=13)
    game.next_game()

    game.wait(minutes=3)

    assert game.result == (Ending.CANCELLED, ())
    series = game.match.series
    assert (series.is_over, series.winner, series.points) == (True, 1, (0, 1))
