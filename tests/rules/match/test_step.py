"""Moves, hints and rematches."""

from random import Random

import pytest

from rules import IllegalMove
from rules.game import replay
from rules.match.commands import (
    ComputerPlay,
    Event,
    Forget,
    Play,
    Resign,
    StartRematch,
    TakeHint,
    Undo,
    VoteRematch,
)
from rules.match.house_rules import Patience, Takebacks
from rules.match.refusals import Why
from rules.match.state import ANONYMOUS, Casual, Ending, new_rematch
from tests.rules.matches import ANN, BOB, CAT, COMPUTER, NOON, PEOPLE, classic, tiles


def against_computer():
    return classic(players=(PEOPLE[0], COMPUTER), takebacks=Takebacks.UNLIMITED)


def test_four_in_a_row_ends_the_match():
    game = classic("121212")

    assert game.play("1") == [Event.MOVED, Event.ENDED]
    assert game.result == (Ending.PLAYED_OUT, (1, 2))
    assert game.refuses(Play(BOB, "3", game.match.position)) is Why.GAME_OVER


def test_a_full_board_is_a_draw():
    assert classic("547125662261271266215743771576315353334444").result == (
        Ending.PLAYED_OUT,
        (1, 1),
    )


def test_only_the_player_on_turn_moves_and_only_in_the_position_they_saw():
    game = classic("44")

    assert game.refuses(Play(BOB, "1", 2)) is Why.NOT_YOUR_TURN
    assert game.refuses(Play(CAT, "1", 2)) is Why.NOT_A_PLAYER
    assert game.refuses(Play(ANN, "1", 0)) is Why.STALE


def test_a_full_column_keeps_the_turn():
    game = classic("444444")

    with pytest.raises(IllegalMove, match="Column 4 is full"):
        game.play("4")
    assert game.match.mover.name == "ann"


def test_a_computer_move_for_a_position_that_was_undone_is_dropped():
    game = against_computer()
    game.play("4")
    thought_about = game.match.position
    game.do(Undo(ANN, thought_about))
    game.play("4")

    assert game.refuses(ComputerPlay("1", thought_about)) is Why.STALE
    assert game.do(ComputerPlay("1", game.match.position)) == [Event.MOVED]


def test_the_computer_cannot_move_for_a_person():
    assert against_computer().refuses(ComputerPlay("1", 0)) is Why.STALE


def test_a_hint_marks_a_computer_game_without_redrawing_it():
    game = against_computer()
    game.do(TakeHint(ANN, 0))

    assert (game.match.hinted, game.match.revision) == (True, 1)
    assert game.match.casual is Casual.COMPUTER
    assert classic().refuses(TakeHint(ANN, 0)) is Why.NO_HINTS


def test_a_rematch_needs_both_and_swaps_the_first_move():
    game = classic("1212121", clock=30)
    game.do(VoteRematch(ANN))
    assert game.refuses(StartRematch()) is Why.NO_OFFER
    assert game.refuses(VoteRematch(CAT)) is Why.NOT_A_PLAYER
    game.do(VoteRematch(BOB))

    assert game.do(StartRematch()) == [Event.REMATCH_STARTED]
    assert game.refuses(StartRematch()) is Why.REMATCH_STARTED
    rematch = new_rematch(game.match, Patience(), Random(1), NOON)
    assert (rematch.players, rematch.settings.clock) == (game.match.players, 30)
    assert rematch.mover.name == "bob"


def test_a_wish_for_a_rematch_lapses_after_five_minutes():
    game = classic("1212121")
    game.do(VoteRematch(ANN))
    game.wait(minutes=5)
    game.do(VoteRematch(BOB))

    assert game.match.rematch_votes(game.now) == (1,)


@pytest.mark.parametrize("moves", ["12", "1212121"])
def test_there_is_no_rematch_in_mid_series(moves):
    assert classic(moves, best_of=3).refuses(VoteRematch(ANN)) is Why.NO_REMATCH_YET


def test_there_is_no_rematch_with_a_player_who_deleted_their_data():
    game = classic("1212121")
    game.do(Forget(BOB))

    assert game.match.players[1] == ANONYMOUS
    assert game.refuses(VoteRematch(ANN)) is Why.OPPONENT_GONE


@pytest.mark.parametrize("start", [lambda: classic("4453"), lambda: tiles(PEOPLE, turns=6)])
def test_a_game_is_restored_from_its_setup_and_log(start):
    played = start()
    played.do(Resign(BOB))
    game = played.match.game

    assert replay(game.from_setup(game.setup), game.log)[-1] == game


def test_a_match_keeps_its_decks_out_of_logs():
    match = tiles(PEOPLE).match

    assert match.game.setup["tiles"][-14:] not in repr(match)
    assert "square" not in repr(match).lower()
