from rules.tiles import Tile
from tests.rules.tiles.tables import drawn

CORNER = """
    __ RY
    __ PG

    GG Y.
    RP RR
"""


def test_tiles_and_free_cells_are_listed_in_reading_order():
    table = drawn(CORNER)

    assert table.cells() == [(1, 0), (0, 1), (1, 1)]
    assert table.free_cells() == [(1, -1), (0, 0), (2, 0), (-1, 1), (2, 1), (0, 2), (1, 2)]
    assert table.bounds == (0, 0, 1, 1)


def test_a_tile_is_written_clockwise_from_its_top_left_dot():
    table = drawn(CORNER).with_tile((-1, -1), Tile.parse("RYGP"))

    assert table.top((1, 0)) == Tile.parse("RYGP")
    assert [table.dot(*dot) for dot in [(-2, -2), (-1, -2), (-1, -1), (-2, -1)]] == list("RYGP")
    assert (table.top((0, 0)), table.dot(0, 0)) == (None, ".")


def test_tables_are_equal_whatever_order_their_tiles_came_in():
    tile, table = Tile.parse("RYGP"), drawn(CORNER)

    one = table.with_tile((0, 0), tile).with_tile((2, 0), tile)
    other = table.with_tile((2, 0), tile).with_tile((0, 0), tile)

    assert len({one, other, table}) == 2
