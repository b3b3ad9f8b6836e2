import random
from dataclasses import replace

import pytest

from rules import IllegalMove
from rules.tiles import Game, Mission, Tile
from rules.tiles.computer.guess import likely_missions
from rules.tiles.computer.judge import Judge
from rules.tiles.computer.player import choose_move
from rules.tiles.pieces import DECK, MISSIONS, shuffled_decks
from rules.tiles.view import preview
from tests.rules.tiles.tables import (
    BLANKS,
    SPARE,
    VARIANTS,
    every_move,
    game_on,
    play,
    random_move,
    variant_name,
)

SEEDS = range(5)
ONE = """
    RR
    GY
"""
# The only place for a fourth red in this row is the cell 2,0.
THREE_REDS = """
    .R RR
    .. ..
"""


def after_computer(game, seed=0):
    return game.play(choose_move(game.view(game.to_move), random.Random(seed)))


def most_missions(view):
    return max(len(preview(view, move).report.completed) for move in every_move(view))


def could_score_with(game, tile, seat):
    return most_missions(replace(game, deck=(Tile.parse(tile),), to_move=seat).view(seat)) > 0


@pytest.mark.parametrize(
    ("table", "tile"),
    [
        pytest.param(ONE, "PYRR", id="by turning its tile"),
        pytest.param(ONE, "RPG*", id="with the four-colour dot"),
        pytest.param("RR YP \n GY RR", "GYP@", id="by rotating"),
        pytest.param(".R RR G. \n .. .. ..", "RGP+", id="by covering"),
    ],
)
def test_the_computer_takes_its_mission(table, tile):
    assert after_computer(game_on(table, tile, ["red row"])).scores == (1, 0)


def test_the_computer_uncovers_its_mission():
    game = game_on("RR RR \n GY YP", "GYP+ GYP-", [*SPARE[:2], "red row"])

    assert after_computer(play(game, "1,0")).scores == (0, 1)


def test_the_computer_places_and_rotates_for_a_pattern_that_needs_both():
    game = game_on("RR .. \n .. .R", "RYG@", ["red row"])

    assert after_computer(game).scores == (1, 0)


def test_the_computer_takes_two_missions_far_apart():
    table = """
        RR YP .. .. .. .. .G GG
        .. RR .. .. .. .. .. ..
    """
    game = game_on(table, "GYP@", ["red row", "green row"])

    assert after_computer(game).scores == (2, 0)


def test_the_computer_picks_the_tile_that_scores():
    game = game_on(THREE_REDS, "GYP. RYG.", ["red row"], double_handed=True)

    assert after_computer(game).scores == (1, 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_computer_builds_towards_its_own_mission(seed):
    game = game_on(ONE, "RYG.", ["red row"])
    assert not could_score_with(game, "R...", seat=0)

    assert could_score_with(after_computer(game, seed), "R...", seat=0)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_computer_blocks_a_mission_it_can_see(seed):
    game = game_on(THREE_REDS, "GYP.", [*SPARE[:2], "red row"], open_missions=True)
    assert could_score_with(game, "R...", seat=1)

    assert not could_score_with(after_computer(game, seed), "R...", seat=1)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_computer_uses_a_power_up_to_block_two_places_at_once(seed):
    table = """
        RR R. .. .. .G GG
        .. .. .. .. .. ..
    """
    cards = [*SPARE[:2], "red row", "green row"]
    game = game_on(table, "YYP-", cards, open_missions=True)

    assert not could_score_with(after_computer(game, seed), "R.G.", seat=1)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_computer_leaves_a_younger_player_nothing_easy(seed):
    game = game_on(ONE, "RYG.", younger=True)

    assert not could_score_with(after_computer(game, seed), "RYGP", seat=1)


def chance_of_red_row(game):
    view = game.view(1)
    return likely_missions(view, Judge(view).frame)[0][Mission.parse("red row")]


def test_setting_a_pattern_up_gives_a_mission_away_and_passing_it_up_rules_it_out():
    no_clue = chance_of_red_row(play(game_on(ONE, "R..."), "0,1 turn=2"))
    set_up = chance_of_red_row(play(game_on(ONE, "R..."), "1,0"))
    passed_up = chance_of_red_row(play(game_on(THREE_REDS, "R..."), "0,1 turn=2"))

    assert passed_up * 4 < no_clue < set_up / 2


@pytest.mark.parametrize("seed", SEEDS)
def test_the_computer_blocks_the_mission_it_saw_being_built(seed):
    table = """
        GG G. .. .. .. .R
        .. .. .. .. .. ..
    """
    game = play(game_on(table, "RR.. YP..", ["red row", "yellow square"]), "6,0")
    assert could_score_with(game, "R...", seat=0)

    assert not could_score_with(after_computer(game, seed), "R...", seat=0)


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_name)
def test_the_computer_never_misses_a_mission_that_trying_every_move_finds(variant):
    rng = random.Random(1)
    powered = [tile for tile in DECK if tile.icon]
    checked = 0
    while checked < 3:
        game = Game.start(2, rng.sample(powered, 16), shuffled_decks(rng)[1], **variant)
        while not game.is_over and game.turns < 9:
            view = game.view(game.to_move)
            if game.turns % 4 == 0:
                most = most_missions(view)
                assert len(after_computer(game).history[-1].completed) == most
                checked += bool(most)
            game = game.play(random_move(view, rng))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("variant", VARIANTS, ids=variant_name)
def test_computers_finish_any_game_even_when_one_drops_out(variant, players):
    tiles, missions = shuffled_decks(random.Random(players))
    game = Game.start(players, tiles[:12], missions, **variant)

    while not game.is_over:
        game = after_computer(game)
        if game.turns == 5 and players > 2:
            game = game.drop_out(1)

    assert game.winners


def test_the_computer_plays_on_with_no_missions_left():
    game = Game.start(2, ["RR..", "RR..", "....", "RYG@", *BLANKS], SPARE[:4])
    game = replace(game, held=((), ()))

    assert after_computer(after_computer(after_computer(game))).turns == 3


def test_the_same_seed_gives_the_same_move_and_other_seeds_vary_it():
    view = game_on(ONE, "....").view(0)

    moves = [choose_move(view, random.Random(seed)) for seed in (*SEEDS, 0)]

    assert moves[0] == moves[-1]
    assert len(set(moves)) > 1


def test_the_computer_does_not_move_out_of_turn():
    with pytest.raises(IllegalMove, match="not your turn"):
        choose_move(Game.start(2, DECK, MISSIONS).view(1), random.Random(0))
