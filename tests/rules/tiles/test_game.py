"""Dealing, turn order, variants and endings."""

import pytest

from rules import IllegalMove
from rules.tiles import Game
from rules.tiles.pieces import DECK, MISSIONS
from tests.rules.tiles.tables import BLANKS, SPARE, game_on, names, play

ONE = """
    RR
    GY
"""


def red_line(players, tiles=20, **variant):
    """A game in which each `RR..` laid at the right-hand end is a new red row."""
    return Game.start(players, ["RR.."] * (tiles + 1), ["red row", "green L"] * 4, **variant)


def test_each_seat_is_dealt_two_missions_and_one_tile_starts_the_table():
    game = Game.start(3, DECK, MISSIONS)

    assert game.held == (MISSIONS[:2], MISSIONS[2:4], MISSIONS[4:6])
    assert game.table.stacks == {(0, 0): DECK[:1]}
    assert (game.to_move, game.turns, game.scores, game.winners) == (0, 0, (0, 0, 0), ())
    assert Game.start(3, names(DECK), iter(names(MISSIONS))) == game


@pytest.mark.parametrize(
    ("players", "tiles", "missions", "reason"),
    [
        (1, DECK, MISSIONS, "2 to 4 players, not 1"),
        (5, DECK, MISSIONS, "2 to 4 players, not 5"),
        ("2", DECK, MISSIONS, "2 to 4 players, not '2'"),
        (2, DECK[:1], MISSIONS, "at least 2 tiles"),
        (3, DECK, MISSIONS[:5], "3 players need at least 6 missions, not 5"),
        (2, ["RRYG", "RRXG"], MISSIONS, "'RRXG' is not a tile"),
        (2, DECK, ["blue row"], "'blue row' is not a mission"),
        (2, MISSIONS, DECK, "is not a tile"),
        (2, "RRYG RRPY", MISSIONS, "tiles as a list"),
    ],
)
def test_a_game_that_cannot_start_says_why(players, tiles, missions, reason):
    with pytest.raises(ValueError, match=reason):
        Game.start(players, tiles, missions)


def test_play_goes_round_in_seat_order_with_the_top_tile():
    game = play(Game.start(3, DECK, MISSIONS), "1,0", "2,0", "3,0", "4,0")

    assert [(turn.seat, turn.tile) for turn in game.history] == list(
        zip([0, 1, 2, 0], DECK[1:5], strict=True)
    )
    assert (game.to_move, game.turns) == (1, 4)


def test_the_first_to_four_missions_wins_and_nothing_more_can_happen():
    cards = ["red row", "green L", *SPARE[:2], *["red row"] * 3]
    game = Game.start(2, ["RR.."] * 20, cards)

    game = play(game, *(f"{x},0" for x in range(1, 7)))
    assert (game.scores, game.is_over, game.winners) == ((3, 0), False, ())

    game = play(game, "7,0")
    assert (game.scores, game.to_move, game.winners, game.places) == ((4, 0), None, (0,), (1, 2))
    with pytest.raises(IllegalMove, match="game is over"):
        play(game, "8,0")
    with pytest.raises(IllegalMove, match="game is over"):
        game.drop_out(1)


def test_a_double_on_three_missions_wins_with_five():
    game = Game.start(2, ["RR.."] * 20, ["red row", "red row", *SPARE[:2], *["red row"] * 4])

    game = play(game, *(f"{x},0" for x in range(1, 6)))

    assert (game.scores, game.winners) == ((5, 0), (0,))


def test_when_the_deck_runs_out_the_most_missions_win():
    game = play(red_line(2, tiles=2), "0,1", "1,0")

    assert (game.is_over, game.scores, game.winners) == (True, (0, 1), (1,))


def test_ties_share_the_win():
    game = play(red_line(3, tiles=3), "1,0", "0,1", "2,0")

    assert (game.winners, game.places) == ((0, 2), (1, 3, 1))


def test_a_tile_removed_on_the_last_turn_keeps_the_game_going():
    game = play(Game.start(2, ["RRYG", "RPY-"], SPARE), "1,0 remove=0,0")

    assert not game.is_over
    assert play(game, "0,0").winners == (0, 1)


def test_the_last_player_left_wins_even_when_behind():
    game = play(red_line(2), "1,0").drop_out(0)

    assert (game.scores, game.to_move, game.winners, game.places) == ((1, 0), None, (1,), (2, 1))


@pytest.mark.parametrize("double_handed", [False, True])
def test_a_dropouts_missions_go_under_the_pile_and_their_tiles_stay_on_top(double_handed):
    game = Game.start(3, DECK, MISSIONS, double_handed=double_handed)

    after = game.drop_out(0)

    assert after.pile == MISSIONS[6:] + MISSIONS[:2]
    assert after.held[0] == ()
    assert after.view(1).hand == game.view(0).hand


def test_dropping_out_of_turn_leaves_the_turn_alone_and_the_seat_is_skipped():
    game = red_line(4).drop_out(2).drop_out(1)

    assert (game.to_move, game.dropped, game.turns) == (0, (2, 1), 0)
    assert play(game, "1,0").to_move == 3


def test_those_who_stayed_rank_by_missions_then_dropouts_latest_first():
    game = play(red_line(4, tiles=4), "1,0", "0,1").drop_out(0).drop_out(1)

    game = play(game, "0,2", "2,0")

    assert (game.scores, game.places, game.winners) == ((1, 0, 0, 1), (4, 3, 2, 1), (3,))


@pytest.mark.parametrize(
    ("seat", "reason"), [(1, "already dropped out"), (3, "no seat 3"), (-1, "no seat -1")]
)
def test_only_a_seated_player_can_drop_out(seat, reason):
    with pytest.raises(IllegalMove, match=reason):
        red_line(3).drop_out(1).drop_out(seat)


def test_younger_players_hold_no_missions_and_need_no_pile():
    assert Game.start(2, DECK, MISSIONS, younger=True).view(None).held == ((), ())
    assert Game.start(2, DECK, [], younger=True).to_move == 0


@pytest.mark.parametrize(
    ("table", "tile", "card"),
    [
        (ONE, "RRPY", "red row"),
        (".G \n .G", "G..G", "green square"),
        ("YY \n Y.", "Y...", "yellow L"),
    ],
)
def test_younger_players_earn_a_card_for_any_new_pattern(table, tile, card):
    game = play(game_on(table, tile, younger=True), "1,0", "0,1")

    assert [names(cards) for cards in game.completed] == [[card], []]
    assert game.held == ((), ())


def test_younger_players_earn_one_card_a_turn_at_most():
    assert play(game_on("RR \n GG", "RRGG", younger=True), "1,0").scores == (1, 0)


def test_four_cards_win_for_younger_players():
    game = play(red_line(2, younger=True), *(f"{x},0" for x in range(1, 8)))

    assert (game.scores, game.winners) == ((4, 3), (0,))


def test_open_missions_is_refused_with_younger_players():
    with pytest.raises(ValueError, match="Open Missions cannot go with Younger Players"):
        Game.start(2, DECK, MISSIONS, younger=True, open_missions=True)


@pytest.mark.parametrize(("pick", "played", "discard"), [(1, "RYG.", "RPG*"), (2, "RPG.", "RYG@")])
def test_double_handed_plays_one_tile_and_discards_the_other_unspent(pick, played, discard):
    game = play(game_on(ONE, "RYG@ RPG*", double_handed=True), f"1,0 pick={pick}")

    assert str(game.table.top((1, 0))) == played
    assert names(game.deck) == [*BLANKS, discard]


def test_the_discard_goes_below_a_tile_removed_that_turn():
    game = play(game_on(ONE, "RPY- RYGP", double_handed=True), "1,0 remove=0,0")

    assert names(game.deck[-2:]) == ["RRYG", "RYGP"]


def test_double_handed_takes_the_last_tile_alone():
    game = play(Game.start(2, ["RRYG", "RYGP", "RYPG"], SPARE, double_handed=True), "1,0")

    assert names(game.view(1).hand) == ["RYPG"]
    with pytest.raises(IllegalMove, match="no tile 2 to pick"):
        play(game, "2,0 pick=2")
    assert play(game, "2,0").is_over
