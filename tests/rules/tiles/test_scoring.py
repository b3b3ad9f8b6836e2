import pytest

from rules.tiles import Game
from tests.rules.tiles.tables import BLANKS, SPARE, game_on, names, play

TWO_REDS = """
    RR
    GY
"""


@pytest.mark.parametrize(
    ("move", "mission", "dots"),
    [
        ("1,0", "red row", ((0, 0), (1, 0), (2, 0), (3, 0))),
        ("0,-1 turn=2", "red square", ((0, -1), (1, -1), (0, 0), (1, 0))),
    ],
)
def test_the_example_in_the_rules(move, mission, dots):
    game = Game.start(2, ["RRYG", "RRPY", *BLANKS], ["red row", "red square", *SPARE])

    (completion,) = play(game, move).history[-1].completed

    assert (str(completion.mission), completion.dots) == (mission, dots)


def shapes_made_by(figure):
    """Which shapes score when the last # of a figure is laid in red, wherever tile borders fall."""
    rows = figure.split()
    dots = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    results = set()
    for left, top in [(0, 0), (1, 0), (0, 1), (1, 1)]:
        red = [(x + left, y + top) for x, y in dots]
        x, y = red[-1][0] // 2, red[-1][1] // 2
        grid = [["R" if (i, j) in red else "." for i in range(6)] for j in range(6)]
        tile = ""
        for i, j in [(0, 0), (1, 0), (1, 1), (0, 1)]:
            tile += grid[2 * y + j][2 * x + i]
            grid[2 * y + j][2 * x + i] = "_"
        picture = "\n".join("{}{} {}{} {}{}".format(*row) for row in grid)
        results.add(
            tuple(
                shape
                for shape in ("row", "square", "L")
                if play(game_on(picture, tile, [f"red {shape}"]), f"{x},{y}").scores[0]
            )
        )
    (shapes,) = results
    return shapes


@pytest.mark.parametrize(
    "figure", ["####", "# # # #", "#... .#.. ..#. ...#", "...# ..#. .#.. #..."]
)
def test_a_row_runs_across_down_or_along_either_diagonal(figure):
    assert shapes_made_by(figure) == ("row",)


def test_a_square_is_two_by_two():
    assert shapes_made_by("## ##") == ("square",)


@pytest.mark.parametrize(
    "figure",
    ["### #..", "### ..#", "#.. ###", "..# ###", "## #. #.", "## .# .#", "#. #. ##", ".# .# ##"],
)
def test_an_l_has_eight_forms(figure):
    assert shapes_made_by(figure) == ("L",)


@pytest.mark.parametrize(
    "figure", ["###", "##.##", "### .#.", "##. .##", ".#. #.# .#.", "#... .#.# ..#.", "#.# ... #.#"]
)
def test_other_figures_are_not_patterns(figure):
    assert shapes_made_by(figure) == ()


def test_the_pattern_must_be_in_the_missions_colour():
    assert play(game_on(TWO_REDS, "RRPY", ["green row"]), "1,0").scores == (0, 0)


def test_a_completed_mission_is_laid_face_up_and_the_next_card_drawn():
    cards = ["red row", "green L", "yellow L", "yellow row", "green row", "red L"]

    game = play(game_on(TWO_REDS, "RRPY", cards), "1,0")

    assert names(game.view(None).completed[0]) == ["red row"]
    assert names(game.held[0]) == ["green L", "green row"]
    assert str(game.pile[0]) == "red L"


FOUR_REDS = """
    RR RR
    GY YP
"""


def test_a_pattern_that_was_already_there_does_not_count():
    assert play(game_on(FOUR_REDS, "RYGP", ["red row"]), "0,1").scores == (0, 0)


def test_making_a_line_of_four_into_five_is_a_new_row():
    game = play(game_on(FOUR_REDS, "RYGP", ["red row"]), "2,0")

    assert game.history[-1].completed[0].dots == ((1, 0), (2, 0), (3, 0), (4, 0))


def test_covering_a_pattern_with_the_same_dots_does_not_make_it_new():
    assert play(game_on(FOUR_REDS, "RRG+", ["red row"]), "1,0").scores == (0, 0)


def test_the_table_is_judged_only_at_the_end_of_the_turn():
    assert play(game_on(TWO_REDS, "RRP@", ["red row"]), "1,0").scores == (1, 0)
    assert play(game_on(TWO_REDS, "RRP@", ["red row"]), "1,0 rotate=0,0:1").scores == (0, 0)
    assert play(game_on(TWO_REDS, "RRP-", ["red row"]), "1,0 remove=0,0").scores == (0, 0)


def test_making_someone_elses_pattern_scores_for_nobody():
    game = game_on(TWO_REDS, "RRPY", ["green L", "green row", "red row"])

    assert play(game, "1,0", "0,1").scores == (0, 0)


def test_when_two_hold_a_mission_the_placer_gets_it_and_the_other_keeps_their_card():
    game = play(game_on(TWO_REDS, "RRPY", ["red row", "green L", "red row", "green row"]), "1,0")

    assert game.scores == (1, 0)
    assert names(game.held[1]) == ["red row", "green row"]
    assert not game.is_over


ROW_AND_L = """
    RR
    RY
"""


def test_both_missions_may_score_in_one_turn():
    cards = ["red row", "red L", *SPARE[:2], "green row", "green L"]

    game = play(game_on(ROW_AND_L, "RRPY", cards), "1,0")

    assert names(game.completed[0]) == ["red row", "red L"]
    assert names(game.held[0]) == ["green row", "green L"]


def test_two_equal_cards_need_two_patterns():
    game = play(game_on(TWO_REDS, "RRPY", ["red row", "red row"]), "1,0")

    assert game.scores == (1, 0)
    assert names(game.held[0]) == ["red row", "purple square"]


def test_two_overlapping_patterns_score_two_equal_cards():
    three_reds = """
        GR RR
        GY YP
    """
    game = play(game_on(three_reds, "RRPY", ["red row", "red row"]), "2,0")

    assert game.scores == (2, 0)
    assert [done.dots[0] for done in game.history[-1].completed] == [(1, 0), (2, 0)]


def test_a_replacement_cannot_score_in_the_turn_it_is_drawn():
    game = play(game_on(ROW_AND_L, "RRPY", ["red row", "green L", *SPARE[:2], "red L"]), "1,0")

    assert game.scores == (1, 0)
    assert names(game.held[0]) == ["green L", "red L"]


def test_an_empty_pile_gives_no_replacement():
    game = Game.start(2, ["RRYG", "RRPY", *BLANKS], ["red row", "green L", *SPARE[:2]])

    assert names(play(game, "1,0").held[0]) == ["green L"]
