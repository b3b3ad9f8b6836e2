import pytest

from render.common.language import ENGLISH
from render.common.theme import BLUE, GREEN, PURPLE, RED, TEXT, YELLOW
from render.tiles import sprites
from render.tiles.colours import SKY
from render.tiles.labels import free_numbers
from render.tiles.layout import RULER
from render.tiles.panel import missions_picture, panel_picture
from rules import IllegalMove
from rules.tiles import Move
from rules.tiles.view import preview
from tests.render.looking import near, opened, same
from tests.render.tiles.games import EXTREMES, dealt_on, other_secrets, playout
from tests.render.tiles.reading import TableSeen, amount, face_seen, faces_of, with_free_cells
from tests.rules.tiles.tables import VARIANTS, game_on, variant_name

START = "RR\nGY"
LINE = " ".join(["RG", "YP"] * 10) + "\n" + " ".join(["YP", "GR"] * 10)
WAYS = range(346, 700, 112)  # Where the tile is shown each way round.


def ways_round(image):
    return [face_seen(image, left, 90, 98) for left in WAYS]


def framed_way(image):
    return [turn for turn, left in enumerate(WAYS) if near(image.getpixel((left + 49, 88)), SKY)]


def close_up_cell(image, column, row):
    """Counted from the first that is shown whole."""
    return image, 70 + 92 * column, 300 + 92 * row, 92


def test_the_panel_shows_your_cards_your_tile_each_way_round_and_the_table():
    view = game_on(START, "RYGP", ["red row", "green L"]).view(0)
    shown = panel_picture(ENGLISH, view, turn=1)
    image = opened(shown)

    assert amount(image.crop((14, 52, 164, 232)), RED.face) > 1000
    assert amount(image.crop((172, 52, 322, 232)), GREEN.face) > 1000
    assert ways_round(image) == ["RYGP", "PRYG", "GPRY", "YGPR"]
    assert framed_way(image) == [1]
    assert TableSeen(image, with_free_cells(view.table)).faces() == {(0, 0): "RRYG"}
    assert shown.alt.startswith("Your missions: red row and green L. Tile: purple, red, yellow,")


def test_double_handed_shows_both_tiles_and_turns_and_frames_only_the_pick():
    view = game_on(START, "RYGP GGRY", double_handed=True).view(0)
    shown = panel_picture(ENGLISH, view, pick=2, turn=2)
    image = opened(shown)

    assert ways_round(image) == ["GGRY", "YGGR", "RYGG", "GRYG"]
    assert framed_way(image) == [2]
    assert face_seen(image, 714, 8, 66) == "RYGP"
    assert "Tile 2, picked: red, yellow, green, green." in shown.alt


def test_a_preview_says_what_the_move_would_complete():
    view = game_on(START, "RRPY", ["red row"]).view(0)
    good, idle = (panel_picture(ENGLISH, view, move=Move((1, 0), turn)) for turn in (0, 1))

    assert "Preview for 3: RRPY at 1,0. It completes red row." in good.alt
    assert "It completes nothing" in idle.alt


def test_a_small_table_is_previewed_whole():
    view, move = game_on("RG YP RG\nYP GR YP", "RYGP").view(0), Move((3, 0))
    seen = TableSeen(opened(panel_picture(ENGLISH, view, move=move)), with_free_cells(view.table))

    assert seen.faces() == faces_of(preview(view, move).table)
    assert seen.framed() == {(3, 0)}


def test_a_large_table_is_previewed_close_up_with_the_numbers_from_before_the_move():
    view, move = game_on(LINE, "RYGP").view(0), Move((10, -1), turn=1)
    image = opened(panel_picture(ENGLISH, view, move=move))
    after = faces_of(preview(view, move).table)

    assert face_seen(*close_up_cell(image, 2, 1)) == after[10, -1]
    assert [face_seen(*close_up_cell(image, n, 2)) for n in range(5)] == [
        after[x, 0] for x in range(8, 13)
    ]
    _, x, y, size = close_up_cell(image, 4, 1)
    number = sprites.free_cell(free_numbers(view.table)[12, -1], size)
    assert same(image.crop((x, y, x + size, y + size)), number.convert("RGB"))


@pytest.mark.parametrize(
    ("x", "closed"), [(0, [True, False]), (10, [False, False]), (19, [False, True])]
)
def test_a_close_up_has_no_border_where_the_table_goes_on_and_a_map_says_where_it_is(x, closed):
    image = opened(panel_picture(ENGLISH, game_on(LINE, "RYGP").view(0), move=Move((x, -1))))

    assert [near(image.getpixel((edge, 330)), BLUE) for edge in (16, 583)] == closed
    outlined = [at for at in range(590, 800) if amount(image.crop((at, 240, at + 1, 820)), TEXT)]
    assert 0 < len(outlined) < 70
    assert (sum(outlined) / len(outlined) - 598) // 63 == x // 7


def test_a_preview_of_a_power_up_shows_the_whole_table():
    view, move = game_on(LINE, "RYG-").view(0), Move.parse("10,-1 remove=1,0")
    seen = TableSeen(opened(panel_picture(ENGLISH, view, move=move)), with_free_cells(view.table))

    assert seen.faces() == faces_of(preview(view, move).table)
    assert (seen.framed(), seen.removed()) == ({(10, -1)}, {(1, 0)})


@pytest.mark.parametrize("shape", EXTREMES)
def test_rulers_name_every_tile_and_touch_none(shape):
    view = dealt_on(EXTREMES[shape]).view(0)
    shown = panel_picture(ENGLISH, view, letters=True)
    seen = TableSeen(opened(shown), with_free_cells(view.table), RULER)

    for cell in view.table.cells():
        assert same(seen.cell(cell), sprites.tile(view.table.top(cell), seen.size).convert("RGB"))
    x, _ = seen.corners[min(view.table.cells())]
    top = min(y for _, y in seen.corners.values())
    above = seen.image.crop((x, seen.top, x + seen.size, top))
    assert amount(above, YELLOW.face) > 10
    assert len(shown.data) < 256 * 1024


def test_placing_a_tile_does_not_shift_the_names_of_the_others():
    view = game_on("RG YP\nYP GR", "RYG@").view(0)

    def above_the_second_tile(cell):
        shown = panel_picture(ENGLISH, view, move=Move(cell), letters=True)
        seen = TableSeen(opened(shown), [cell, (0, 0), (1, 0)], RULER)
        x, y = seen.corners[1, 0]
        return seen.image.crop((x + 20, y - 44, x + 84, y - 8))

    assert amount(above_the_second_tile((2, 0)), YELLOW.face) > 50
    assert same(above_the_second_tile((-1, 0)), above_the_second_tile((2, 0)))


def test_an_illegal_move_has_no_preview():
    with pytest.raises(IllegalMove, match="does not share a side"):
        panel_picture(ENGLISH, game_on(START, "RYGP").view(0), move=Move((5, 5)))


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_name)
@pytest.mark.parametrize("seat", [0, 1])
def test_a_seat_sees_nothing_of_other_seats_secrets(variant, seat):
    game = playout(seed=3, players=3, **variant)[9]

    for draw in (panel_picture, missions_picture):
        assert draw(ENGLISH, other_secrets(game, seat).view(seat)) == draw(ENGLISH, game.view(seat))


def test_my_missions_shows_just_the_cards():
    shown = missions_picture(ENGLISH, game_on(START, "", ["red row", "green L"]).view(0))
    image = opened(shown)

    assert [amount(image, paint.face) > 0 for paint in (RED, GREEN, PURPLE)] == [True, True, False]
    assert shown.alt == "Your missions: red row and green L."


def test_younger_players_and_those_who_left_are_told_why_they_have_no_cards():
    assert (
        "any one colour" in missions_picture(ENGLISH, game_on(START, "", younger=True).view(0)).alt
    )
    assert (
        missions_picture(ENGLISH, game_on(START, "").drop_out(0).view(0)).alt
        == "You hold no missions."
    )
