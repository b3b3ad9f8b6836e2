import re

import pytest

from render.common.language import ENGLISH
from render.tiles.labels import cell_labels
from render.tiles.table import table_picture
from render.tiles.text import cell_words, table_text, tile_emoji, tile_words
from rules.tiles import Tile
from rules.tiles.table import Table, sides
from tests.render.tiles.games import EXTREMES, NAMES, dealt_on, table_on
from tests.rules.tiles.tables import drawn

TABLE = drawn("RR GY\nGY P.")


def test_a_tile_in_words_and_in_emoji():
    assert tile_words(ENGLISH, Tile("RRY@")) == "red, red, yellow, rotate"
    assert tile_emoji(Tile("RYGP")) == "🔴⭐\n🟪💚"
    assert len({tile_emoji(Tile(f"{dot}RRR")) for dot in "RYGP.*@+-"}) == 9


def test_a_free_cell_is_described_by_the_dots_it_would_touch():
    assert [cell_words(ENGLISH, TABLE, cell) for cell in ((-1, 0), (2, 0), (1, -1), (1, 1))] == [
        "left of red/green",
        "right of yellow/blank",
        "above green/yellow",
        "below purple/blank",
    ]


def test_a_tile_in_play_is_described_by_its_dots_and_its_stack():
    stacked = TABLE.with_tile((0, 0), Tile("PPG."))

    assert cell_words(ENGLISH, stacked, (0, 0)) == "purple, purple, green, blank (stack of 2)"


def test_a_hole_with_four_neighbours_still_fits_a_menu_option():
    table = Table(dict.fromkeys(sides((0, 0)), (Tile("PYPY"),)))

    assert cell_words(ENGLISH, table, (0, 0)) == (
        "right of yellow/purple, left of purple/yellow, below yellow/purple, above purple/yellow"
    )


def test_the_table_as_a_grid_with_and_without_letters():
    plain, lettered = (table_text(ENGLISH, TABLE, limit=3500, letters=on) for on in (False, True))

    assert plain.startswith("```\n   1  2\n\n\n3  RR GY 4\n   GY P.\n\n   5  6\n```")
    assert "   A1:B1:\n3  RR GY 4\n" in lettered


@pytest.mark.parametrize("letters", [False, True])
@pytest.mark.parametrize("shape", EXTREMES)
def test_any_table_fits_an_embed_with_every_choice_still_there(shape, letters):
    table = table_on(EXTREMES[shape])
    text = table_text(ENGLISH, table, limit=3500, letters=letters)
    wanted = {label for label in cell_labels(table).values() if letters or label.isdigit()}

    assert len(text) <= 3500
    assert wanted <= set(re.findall(r"(?<![,\w-])\w+(?=:|\s|$)", text))
    assert "…" not in text


def test_a_wide_grid_is_cut_into_parts_that_do_not_wrap_on_a_phone():
    blocks = table_text(ENGLISH, table_on(EXTREMES["wide"]), limit=3500).split("```")[1::2]

    assert len(blocks) > 1
    assert max(len(line) for block in blocks for line in block.splitlines()) <= 36


@pytest.mark.parametrize("limit", [0, 8, 9, 50, 500, 2000])
def test_a_tight_limit_is_kept_and_leaves_no_code_block_open(limit):
    text = table_text(ENGLISH, table_on(EXTREMES["cross"]), limit=limit)

    assert len(text) <= limit
    assert text.count("```") % 2 == 0


def test_alt_text_holds_a_small_position_whole_and_cuts_a_large_one_between_cells():
    small = table_picture(ENGLISH, dealt_on([(0, 0)]).view(None), NAMES[:2]).alt
    large = table_picture(ENGLISH, dealt_on(EXTREMES["wide"]).view(None), NAMES[:2]).alt

    assert small.endswith("Free cells: 1 at 0,-1; 2 at -1,0; 3 at 1,0; 4 at 0,1")
    assert f"BC1 54,0 {table_on(EXTREMES['wide']).top((54, 0))};" in large
    assert large.endswith("; …")
    assert len(large) <= 1024
