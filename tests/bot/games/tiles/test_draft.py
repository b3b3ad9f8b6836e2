"""A move in the making."""

import pytest

from bot.games.tiles.draft import Draft
from rules.tiles.pieces import Colour
from tests.rules.tiles.tables import game_on


def test_the_form_kept_in_old_messages_is_still_read():
    draft = Draft(2, 3, (-4, 0), Colour.PURPLE, (0, 0), 2, 1, 4)

    assert Draft.parse("2/3/-4,0/purple/0,0/2/1/4") == draft == Draft.parse(str(draft))


@pytest.mark.parametrize("text", ["", "1/0", "1/0/here/none/none/1/0/0", "1/0/0,1/pink/none/1/0/0"])
def test_another_form_is_a_value_error_so_that_the_click_is_explained(text):
    with pytest.raises(ValueError):
        Draft.parse(text)


def test_the_other_tile_keeps_the_cell_but_not_the_turn_or_the_colour():
    view = game_on("RR\nGY", "RPG* RRPY", double_handed=True).view(0)
    draft = Draft(turn=2, cell=(1, 0), wild=Colour.RED)

    assert draft.edited(view, "swap", "") == Draft(pick=2, cell=(1, 0))


def test_the_other_tile_cannot_stay_on_top_of_a_tile():
    view = game_on("RR\nGY", "RGP+ RRPY", double_handed=True).view(0)

    assert Draft(cell=(0, 0)).edited(view, "swap", "") == Draft(pick=2)


def test_a_cell_that_encloses_the_tile_to_rotate_drops_that_choice():
    view = game_on("__ RY __\n__ PG __\nGP RR YG\nRY GY PR", "RYG@").view(0)
    draft = Draft(cell=(0, 0), target=(1, 1))

    assert draft.edited(view, "cell", "2,0").target == (1, 1)
    assert draft.edited(view, "cell", "1,2").target is None


def test_the_turn_button_of_an_old_panel_still_turns_the_tile():
    view = game_on("RR\nGY", "RRPY").view(0)

    assert Draft(turn=3, cell=(1, 0)).edited(view, "turn", "") == Draft(cell=(1, 0))
