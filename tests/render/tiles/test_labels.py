from render.tiles.labels import cell_labels
from tests.render.tiles.games import EXTREMES, table_on


def test_free_cells_are_numbered_and_tiles_named_by_column_and_row():
    assert cell_labels(table_on([(1, 0), (0, 0)])) == {
        (0, -1): "1",
        (1, -1): "2",
        (-1, 0): "3",
        (0, 0): "A1",
        (1, 0): "B1",
        (2, 0): "4",
        (0, 1): "5",
        (1, 1): "6",
    }


def test_letters_carry_on_past_z_and_no_label_repeats():
    labels = cell_labels(table_on(EXTREMES["wide"]))

    assert [labels[x, 0] for x in (25, 26, 51, 52, 54)] == ["Z1", "AA1", "AZ1", "BA1", "BC1"]
    assert len(set(labels.values())) == 55 + 112
