from render.tiles.labels import cell_labels
from tests.render.tiles.games import EXTREMES, table_on


def test_free_cells_are_numbered_and_tiles_lettered_in_reading_order():
    assert cell_labels(table_on([(1, 0), (0, 0)])) == {
        (0, -1): "1",
        (1, -1): "2",
        (-1, 0): "3",
        (0, 0): "A",
        (1, 0): "B",
        (2, 0): "4",
        (0, 1): "5",
        (1, 1): "6",
    }


def test_letters_carry_on_past_z_and_no_label_repeats():
    labels = cell_labels(table_on(EXTREMES["wide"]))

    assert [labels[x, 0] for x in (25, 26, 51, 52, 54)] == ["Z", "AA", "AZ", "BA", "BC"]
    assert len(set(labels.values())) == 55 + 112
