import pytest

from render.common.language import ENGLISH
from render.common.theme import BACKDROP, GOOD, GREEN, PURPLE, RED
from render.tiles import sprites
from render.tiles.colours import SKY
from render.tiles.labels import free_numbers
from render.tiles.panel import missions_picture, panel_picture
from rules import IllegalMove
from rules.tiles import Move
from rules.tiles.view import preview
from tests.render.looking import opened, same
from tests.render.tiles.games import EXTREMES, dealt_on, other_secrets, playout
from tests.render.tiles.reading import TableSeen, amount, face_seen, faces_of, with_free_cells
from tests.rules.tiles.tables import VARIANTS, game_on, variant_name

START = "RR\nGY"
LINE = " ".join(["RG", "YP"] * 10) + "\n" + " ".join(["YP", "GR"] * 10)


def test_the_panel_shows_your_cards_your_tile_as_turned_and_the_table():
    view = game_on(START, "RYGP", ["red row", "green L"]).view(0)
    shown = panel_picture(ENGLISH, view, turn=1)
    image = opened(shown)

    assert amount(image.crop((14, 52, 164, 232)), RED.face) > 1000
    assert amount(image.crop((172, 52, 322, 232)), GREEN.face) > 1000
    assert face_seen(image, 606, 52, 180) == "PRYG"
    assert TableSeen(image, with_free_cells(view.table)).faces() == {(0, 0): "RRYG"}
    assert shown.alt.startswith("Your missions: red row and green L. Tile: purple, red, yellow,")


def test_double_handed_shows_both_tiles_and_turns_and_frames_only_the_pick():
    view = game_on(START, "RYGP GGRY", double_handed=True).view(0)
    shown = panel_picture(ENGLISH, view, pick=2, turn=2)
    image = opened(shown)

    assert [face_seen(image, left, 60, 128) for left in (504, 650)] == ["RYGP", "RYGG"]
    assert [amount(image.crop((x, 40, x + 100, 240)), SKY) > 0 for x in (510, 660)] == [False, True]
    assert "Tile 2, picked: red, yellow, green, green." in shown.alt


def test_a_preview_says_and_shows_what_the_move_would_complete():
    view = game_on(START, "RRPY", ["red row"]).view(0)
    good, idle = (panel_picture(ENGLISH, view, move=Move((1, 0), turn)) for turn in (0, 1))

    assert amount(opened(good), GOOD) > 20_000 > 100 * amount(opened(idle), GOOD)
    assert "Preview for 3: RRPY at 1,0. It completes red row." in good.alt
    assert "It completes nothing" in idle.alt


def test_a_preview_zooms_in_and_keeps_the_numbers_from_before_the_move():
    view, move = game_on(LINE, "RYGP").view(0), Move((10, -1), turn=1)
    nearby = [(x, y) for x in range(7, 14) for y in (-1, 0, 1)]
    seen = TableSeen(opened(panel_picture(ENGLISH, view, move=move)), nearby)
    after = faces_of(preview(view, move).table)

    assert seen.size > 100
    assert seen.faces() == {cell: after[cell] for cell in nearby if cell in after}
    assert seen.framed() == {(10, -1)}
    number = sprites.free_cell(free_numbers(view.table)[12, -1], seen.size)
    assert same(seen.cell((12, -1)), number.convert("RGB"))


def test_a_preview_takes_in_a_tile_removed_far_away():
    view = game_on(LINE, "RYG-").view(0)
    shown = panel_picture(ENGLISH, view, move=Move.parse("10,-1 remove=1,0"))
    seen = TableSeen(opened(shown), [(x, y) for x in range(14) for y in (-1, 0, 1)])

    assert (seen.framed(), seen.removed()) == ({(10, -1)}, {(1, 0)})


@pytest.mark.parametrize("shape", EXTREMES)
def test_letters_label_every_tile_without_hiding_a_dot(shape):
    view = dealt_on(EXTREMES[shape]).view(0)
    shown = panel_picture(ENGLISH, view, letters=True)
    seen = TableSeen(opened(shown), with_free_cells(view.table))

    assert seen.faces() == faces_of(view.table)
    assert all(amount(seen.cell(cell), BACKDROP) > 20 for cell in view.table.cells())
    assert len(shown.data) < 256 * 1024


def test_placing_a_tile_does_not_shift_the_letters_of_the_others():
    view = game_on("RG YP\nYP GR", "RYG@").view(0)

    def lettered_tile(cell):
        shown = panel_picture(ENGLISH, view, move=Move(cell), letters=True)
        return TableSeen(opened(shown), [cell, (0, 0), (1, 0)]).cell((1, 0)).crop((20, 20, 84, 84))

    assert same(lettered_tile((-1, 0)), lettered_tile((2, 0)))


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
