import random
from dataclasses import replace

import pytest

from rules import IllegalMove
from rules.tiles import Game, Move
from rules.tiles.pieces import DECK, MISSIONS, shuffled_decks
from rules.tiles.view import placements, preview, remove_targets, rotate_targets
from tests.rules.tiles.tables import VARIANTS, game_on, names, play, random_move, variant_name

THREE_SIDES = """
    __ .. __
    __ .. __

    .. RY ..
    .. PG ..
"""


def test_you_see_your_own_missions_and_everyone_sees_the_flipped_tile():
    game = Game.start(2, DECK, MISSIONS)

    assert game.view(1).held == (None, MISSIONS[2:4])
    assert game.view(None).held == (None, None)
    assert {game.view(seat).hand for seat in (0, 1, None)} == {DECK[1:2]}
    assert (game.view(None).tiles_left, game.view(None).last) == (54, None)


def test_open_missions_shows_everyones():
    game = Game.start(2, DECK, MISSIONS, open_missions=True)

    assert game.view(None).held == game.view(0).held == (MISSIONS[:2], MISSIONS[2:4])


def test_only_the_mover_sees_a_double_hand():
    game = Game.start(2, DECK, MISSIONS, double_handed=True)

    assert [game.view(seat).hand for seat in (0, 1, None)] == [DECK[1:3], (), ()]


def test_nobody_else_learns_the_pick_or_the_discard():
    first = play(game_on(THREE_SIDES, "RYGP RRG.", double_handed=True), "1,2")
    second = play(game_on(THREE_SIDES, "RPG* RYGP", double_handed=True), "1,2 pick=2")

    assert first.view(1) == second.view(1)


def test_no_tile_is_flipped_once_the_game_is_over():
    view = Game.start(2, DECK, MISSIONS).drop_out(0).view(1)

    assert (view.is_over, view.winners, view.hand) == (True, (1,), ())


def test_there_is_no_view_for_a_seat_that_does_not_exist():
    with pytest.raises(ValueError, match="no seat 2"):
        Game.start(2, DECK, MISSIONS).view(2)


def with_other_secrets(game, seat, rng):
    """The game with everything that the seat may not know drawn afresh."""
    if game.is_over or (game.double_handed and seat != game.to_move):
        seen = 0
    else:
        seen = 2 if game.double_handed else 1
    return replace(
        game,
        deck=game.deck[:seen] + tuple(rng.choices(DECK, k=len(game.deck[seen:]))),
        pile=tuple(rng.choices(MISSIONS, k=len(game.pile))),
        held=tuple(
            cards
            if holder == seat or game.open_missions
            else tuple(rng.choices(MISSIONS, k=len(cards)))
            for holder, cards in enumerate(game.held)
        ),
    )


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_name)
def test_changing_the_hidden_cards_and_the_deck_changes_no_view(variant):
    rng = random.Random(4)
    game = Game.start(3, *shuffled_decks(rng), **variant)
    while not game.is_over:
        game = game.play(random_move(game.view(game.to_move), rng))
        for seat in (None, 0, 1, 2):
            assert with_other_secrets(game, seat, rng).view(seat) == game.view(seat)
        assert repr(with_other_secrets(game, None, rng)) == repr(game)


def test_a_cross_is_offered_the_tiles_as_well_as_the_free_cells():
    view = game_on("RR \n GY", "RYGP RGP+", double_handed=True).view(0)

    assert placements(view, 1) == [(0, -1), (-1, 0), (1, 0), (0, 1)]
    assert placements(view, 2) == [(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)]


def test_a_tile_that_the_move_would_enclose_is_not_offered_for_rotating():
    view = game_on(THREE_SIDES, "RYG@").view(0)

    assert rotate_targets(view, Move((0, 0))) == [(1, 0), (0, 1), (1, 1), (2, 1)]
    assert rotate_targets(view, Move((1, 2))) == [(1, 0), (0, 1), (2, 1)]
    assert remove_targets(view, Move((1, 2))) == []


def test_every_other_tile_is_offered_for_removing():
    view = game_on(THREE_SIDES, "RPY-").view(0)

    assert remove_targets(view, Move((1, 2))) == [(1, 0), (0, 1), (1, 1), (2, 1)]
    assert rotate_targets(view, Move((1, 2))) == []


def test_a_preview_says_what_the_move_would_complete():
    view = game_on("RR \n GY", "RRPY", ["red row", "red square"]).view(0)

    table, report = preview(view, Move((1, 0)))

    assert names(done.mission for done in report.completed) == ["red row"]
    assert (table.cells(), view.table.cells()) == ([(0, 0), (1, 0)], [(0, 0)])


def test_only_the_mover_can_preview():
    game = Game.start(2, DECK, MISSIONS, double_handed=True)

    for seat in (1, None):
        with pytest.raises(IllegalMove, match="not your turn"):
            preview(game.view(seat), Move((1, 0)))
        with pytest.raises(IllegalMove, match="not your turn"):
            placements(game.view(seat), 1)
    with pytest.raises(IllegalMove, match="game is over"):
        preview(game.drop_out(1).view(0), Move((1, 0)))
