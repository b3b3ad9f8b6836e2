"""Placing a tile, and the five power-ups."""

import copy

import pytest

from rules import IllegalMove
from rules.tiles import Game, Move, Tile
from rules.tiles.pieces import Colour
from rules.tiles.view import preview
from tests.rules.tiles.tables import BLANKS, SPARE, drawn, game_on, names, play

ONE = """
    RR
    GY
"""
PAIR = """
    RR YP
    GY RR
"""
THREE_SIDES = """
    __ .. __
    __ .. __

    .. RY ..
    .. PG ..
"""


@pytest.mark.parametrize("cell", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_tile_goes_on_any_side_turned_as_you_like(cell):
    game = game_on(ONE, "RYGP").play(Move(cell, turn=1))

    assert game.table.top(cell) == Tile.parse("PRYG")


@pytest.mark.parametrize(
    ("table", "tile", "move", "reason"),
    [
        (ONE, "RYGP", "1,1", "1,1 does not share a side"),
        (ONE, "RYG+", "2,0", "2,0 does not share a side"),
        (ONE, "RYGP", "0,0", "0,0 is taken, and only a cross"),
        (ONE, "RYG-", "0,0 remove=0,0", "0,0 is taken"),
        (ONE, "RYGP", "1,0 pick=2", "no tile 2 to pick"),
        (ONE, "RYG.", "1,0 wild=red", "no four-colour dot"),
        (ONE, "RYG.", "1,0 rotate=0,0:1", "no rotate icon"),
        (ONE, "RYG.", "1,0 remove=0,0", "no minus icon"),
        (ONE, "RYG@", "1,0 rotate=0,0:1 remove=0,0", "no minus icon"),
        (ONE, "RYG@", "1,0 rotate=1,0:1", "acts on another tile"),
        (ONE, "RYG@", "1,0 rotate=5,5:1", "no tile at 5,5"),
        (ONE, "RYG-", "1,0 remove=1,0", "acts on another tile"),
        (ONE, "RYG-", "1,0 remove=0,1", "no tile at 0,1"),
        (THREE_SIDES, "RYG@", "1,2 rotate=1,1:1", "1,1 cannot turn: it has a tile on all four"),
    ],
)
def test_an_illegal_move_gives_its_reason_and_changes_nothing(table, tile, move, reason):
    game = game_on(table, tile)
    before = copy.deepcopy(game)

    with pytest.raises(IllegalMove, match=reason):
        play(game, move)
    with pytest.raises(IllegalMove, match=reason):
        preview(game.view(0), Move.parse(move))

    assert game == before


@pytest.mark.parametrize("icon", ".*@+-")
def test_a_power_up_is_optional_and_blank_once_placed(icon):
    assert play(game_on(ONE, f"RYG{icon}"), "1,0").table == drawn("""
        RR RY
        GY .G
    """)


@pytest.mark.parametrize("icon", "*@+-")
def test_the_start_tiles_icon_does_nothing(icon):
    assert Game.start(2, [f"RYG{icon}", *BLANKS], SPARE).table == drawn("RY \n .G")


@pytest.mark.parametrize(("quarters", "dots"), [(1, "PRYG"), (2, "GPRY"), (3, "YGPR")])
def test_rotate_turns_any_tile_that_has_an_open_side(quarters, dots):
    game = play(game_on(THREE_SIDES, "RYG@"), f"3,1 rotate=1,1:{quarters}")

    assert game.table.top((1, 1)) == Tile.parse(dots)
    assert game.history[-1].rotated == ((1, 1), quarters)


def test_rotating_can_complete_a_mission():
    game = play(game_on(PAIR, "GYP@", ["red row"]), "0,1 rotate=1,0:2")

    assert game.scores == (1, 0)
    assert game.table == drawn("""
        RR RR
        GY PY

        GY __
        .P __
    """)


def test_rotate_turns_only_the_top_of_a_stack():
    game = play(game_on(ONE, "RYG+ RYG@"), "0,0", "1,0 rotate=0,0:1")

    assert names(game.table.stacks[0, 0]) == ["RRYG", ".RYG"]


def test_a_cross_covers_a_tile_and_can_complete_a_mission():
    game = play(game_on(PAIR, "RRG+", ["red row"]), "1,0")

    assert names(game.table.stacks[1, 0]) == ["YPRR", "RRG."]
    assert game.history[-1].covered
    assert game.scores == (1, 0)


def test_a_cross_may_cover_an_enclosed_tile_or_a_stack():
    game = play(game_on(THREE_SIDES, ".... RYG+ GGP+"), "1,2", "1,1", "1,1")

    assert names(game.table.stacks[1, 1]) == ["RYGP", "RYG.", "GGP."]


def test_covered_dots_do_not_count():
    game = game_on(ONE, "GYP+ RRPY", [*SPARE[:2], "red row"])

    assert play(game, "0,0", "1,0").scores == (0, 0)


def test_minus_puts_a_tile_at_the_bottom_of_the_deck():
    game = play(game_on(PAIR, "RYG-"), "2,0 remove=0,0")

    assert game.table.cells() == [(1, 0), (2, 0)]
    assert names(game.deck) == [*BLANKS, "RRYG"]
    assert game.history[-1].removed == ((0, 0), Tile.parse("RRYG"))


def test_minus_may_leave_islands_and_play_goes_on_beside_either():
    game = play(game_on(PAIR, "RYG-"), "2,0 remove=1,0")

    assert game.table == drawn("""
        RR __ RY
        GY __ .G
    """)
    assert len(play(game, "-1,0", "3,0", "1,0").table.cells()) == 5


def test_minus_takes_only_the_top_of_a_stack_and_uncovering_can_score():
    row = """
        RR RR
        GY YP
    """
    game = game_on(row, "GYP+ GYP-", [*SPARE[:2], "red row"])

    game = play(game, "1,0", "0,1 remove=1,0")

    assert names(game.table.stacks[1, 0]) == ["RRPY"]
    assert game.scores == (0, 1)


def test_a_four_colour_dot_takes_the_chosen_colour():
    game = game_on(ONE, "R*GP", ["red row"])

    assert play(game, "1,0 wild=red").scores == (1, 0)
    assert play(game, "1,0 wild=red").history[-1].wild is Colour.RED
    assert play(game, "1,0 wild=green").scores == (0, 0)
    assert play(game, "1,0").scores == (0, 0)


def test_a_four_colour_dot_keeps_its_colour_for_everyone():
    game = game_on(ONE, "*YGP RYGP", [*SPARE[:2], "red row"])

    assert play(game, "1,0 wild=red", "-1,0 turn=1").scores == (0, 1)
    assert play(game, "1,0 wild=green", "-1,0 turn=1").scores == (0, 0)


def test_a_removed_tile_comes_back_as_it_lay_with_its_chosen_colour():
    game = Game.start(2, ["RRYG", "RPG*", "RPY-"], SPARE)

    game = play(game, "1,0 turn=1 wild=yellow", "0,1 remove=1,0")

    assert names(game.view(0).hand) == ["YRPG"]


def test_a_removed_minus_comes_back_spent():
    game = Game.start(2, ["RRYG", "RPY-", "YRG-"], SPARE)

    game = play(game, "1,0", "0,1 remove=1,0")

    with pytest.raises(IllegalMove, match="no minus icon"):
        play(game, "1,0 remove=0,0")
