import pytest

from rules.match.commands import Abandon, Resign, Stop
from rules.match.refusals import Why
from rules.match.state import Casual, Ending
from tests.rules.matches import ANN, BOB, CAT, COMPUTER, DAN, PEOPLE, classic, tiles

MODERATOR = 99


@pytest.mark.parametrize(("user", "places"), [(ANN, (2, 1)), (BOB, (1, 2))])
def test_whoever_resigns_loses_on_turn_or_not(user, places):
    game = classic("44")
    game.do(Resign(user))

    assert game.result == (Ending.RESIGNED, places)


@pytest.mark.parametrize("moves", ["", "4"])
def test_resigning_before_both_have_moved_cancels_the_game_and_its_series(moves):
    game = classic(moves, best_of=3)
    game.do(Resign(ANN))

    assert game.result == (Ending.CANCELLED, ())
    assert not game.match.is_rated
    assert not game.match.series_goes_on


@pytest.mark.parametrize(
    ("command", "ending"), [(Stop(MODERATOR), Ending.STOPPED), (Abandon(), Ending.UNREACHABLE)]
)
def test_a_stop_or_a_lost_channel_leaves_no_result_and_keeps_earlier_games(command, ending):
    game = classic("1212121", best_of=3)
    game.next_game()
    game.play("44")

    game.do(command)

    assert game.result == (ending, ())
    assert (game.match.series.results, game.match.series_goes_on) == ((0,), False)


def test_a_moderator_can_stop_their_own_game_only_if_it_is_casual():
    rated, casual = classic("44", best_of=3), classic("44", rated=False)
    casual.do(Stop(ANN))

    assert rated.refuses(Stop(ANN)) is Why.OWN_RATED_GAME
    assert casual.result == (Ending.STOPPED, ())


def test_a_moderator_cannot_stop_a_rated_game_that_they_dropped_out_of():
    game = tiles(PEOPLE[:3], turns=3)
    game.do(Resign(BOB))

    assert game.result is None
    assert game.refuses(Stop(BOB)) is Why.OWN_RATED_GAME


def test_tile_players_who_drop_out_rank_last_and_the_latest_of_them_first():
    game = tiles(PEOPLE, turns=4, clock=60)
    game.do(Resign(CAT))
    assert game.refuses(Resign(CAT)) is Why.DROPPED_OUT
    game.wait(seconds=62)
    assert (game.result, game.match.mover.id) == (None, BOB)

    game.do(Resign(DAN))

    assert game.result == (Ending.RESIGNED, (3, 1, 4, 2))
    assert game.match.is_rated


def test_someone_elses_drop_out_leaves_the_movers_turn_alone():
    game = tiles(PEOPLE[:3], turns=3, clock=60)
    before = game.match
    game.wait(seconds=30)

    game.do(Resign(CAT))

    assert (game.match.position, game.match.turn) == (before.position, before.turn)


def test_leaving_before_everyone_had_a_turn_makes_the_rest_casual():
    game = tiles(PEOPLE[:3], turns=1)
    game.do(Resign(CAT))
    assert (game.result, game.match.casual) == (None, Casual.EARLY_EXIT)

    game.place_tiles(2)
    game.do(Resign(BOB))
    assert game.result == (Ending.RESIGNED, (1, 2, 3))


def test_leaving_before_everyone_had_a_turn_cancels_a_game_for_two():
    game = tiles(PEOPLE[:2], turns=1)
    game.do(Resign(ANN))

    assert game.result == (Ending.CANCELLED, ())


def test_computers_do_not_play_on_without_a_person():
    game = tiles((PEOPLE[0], COMPUTER, COMPUTER))
    game.do(Resign(ANN))

    assert game.match.outcome is not None
