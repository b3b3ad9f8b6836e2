from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from render.common.language import ENGLISH
from render.common.theme import BACKDROP, BLUE, GREEN, PURPLE, RED, TEXT, YELLOW
from render.tiles import sprites
from render.tiles.labels import free_numbers
from render.tiles.layout import READABLE
from render.tiles.table import table_picture
from rules.tiles import Mission
from tests.render.drawn_words import watching_what_is_drawn
from tests.render.looking import LONG_NAMES, near, opened, same
from tests.render.tiles.games import EXTREMES, NAMES, dealt_on, other_secrets, playout
from tests.render.tiles.reading import TableSeen, amount, face_seen, faces_of, with_free_cells
from tests.rules.tiles.tables import VARIANTS, game_on, play, variant_name

PAIR = "RR GY\nGY PR"


def picture(game, names=NAMES, **options):
    return table_picture(ENGLISH, game.view(None), names[: game.players], **options)


def table_seen(game):
    return TableSeen(opened(picture(game)), with_free_cells(game.table))


def player_box(game, seat, **options):
    """One of a two-player game's boxes."""
    image = opened(picture(game, **options))
    return image.crop((400 * seat, image.height - 134, 400 * seat + 400, image.height))


@pytest.mark.parametrize("turns", [0, 12, 40])
def test_the_picture_shows_every_dot_and_number_where_it_is(turns):
    game = playout(seed=2, players=4)[turns]
    seen = table_seen(game)

    assert seen.faces() == faces_of(game.table)
    assert seen.size >= READABLE
    for cell, number in free_numbers(game.table).items():
        middle = (seen.size // 5,) * 2 + (seen.size * 4 // 5,) * 2
        expected = sprites.free_cell(number, seen.size).convert("RGB")
        assert same(seen.cell(cell).crop(middle), expected.crop(middle))


@pytest.mark.parametrize("shape", EXTREMES)
def test_an_extreme_table_is_all_there_in_a_small_squarish_picture(shape):
    game = dealt_on(EXTREMES[shape], players=4, open_missions=True)
    seen = table_seen(game)

    assert seen.faces() == faces_of(game.table)
    assert seen.size >= READABLE
    assert seen.image.height < 1.5 * seen.image.width
    assert len(picture(game).data) < 256 * 1024


@pytest.mark.parametrize("shape", ["wide", "tall", "islands"])
def test_a_long_line_is_folded_so_that_a_phone_needs_no_zoom(shape):
    seen = table_seen(dealt_on(EXTREMES[shape]))

    assert seen.size * 350 / seen.image.width >= 17


def test_the_flipped_tile_is_shown_and_described():
    shown = picture(game_on(PAIR, "PGYR"))

    assert face_seen(opened(shown), 682, 11, 104) == "PGYR"
    assert "Ada to move. Flipped tile: purple, green, yellow, red." in shown.alt


def test_the_last_move_is_framed_with_the_tile_it_rotated():
    game = play(game_on(PAIR, "RYG@"), "2,0 rotate=0,0:1")

    assert table_seen(game).framed() == {(2, 0), (0, 0)}
    assert "Last move: Ada, RYG. at 2,0. It rotates 0,0." in picture(game).alt


def test_the_gap_left_by_a_removed_tile_is_framed_too():
    game = play(game_on(PAIR, "RYG-"), "2,0 remove=0,0")

    assert (table_seen(game).framed(), table_seen(game).removed()) == ({(2, 0)}, {(0, 0)})
    assert "It removes 0,0" in picture(game).alt


def test_only_a_stack_carries_a_tag():
    seen = table_seen(play(game_on(PAIR, "RYG+"), "1,0"))

    assert [amount(seen.cell(cell), BLUE) > 200 for cell in ((0, 0), (1, 0))] == [False, True]


def test_a_completed_pattern_is_banded_and_its_card_laid_on_the_box():
    scored = play(game_on("RR\nGY", "RRPY", ["red row"]), "1,0")
    missed = play(game_on("RR\nGY", "RRPY", ["green row"]), "1,0")

    def banded(game):
        seen = table_seen(game)
        between_dots = [(seen.size // 2, seen.size * down // 100) for down in (27, 70)]
        return [near(seen.cell((0, 0)).getpixel(at), BACKDROP) for at in between_dots]

    assert (banded(scored), banded(missed)) == ([True, False], [False, False])
    assert amount(player_box(scored, 0), RED.face) > 1500
    assert amount(player_box(scored, 1), RED.face) == amount(player_box(missed, 0), RED.face) == 0
    assert "It completes red row" in picture(scored).alt


def test_a_fifth_card_from_a_double_finish_is_shown():
    cards = tuple(map(Mission.parse, ["red row"] * 2 + ["red L"] * 2 + ["green L"]))
    game = replace(game_on(PAIR, ""), completed=(cards, ()), to_move=None)

    assert amount(player_box(game, 0), GREEN.face) > 1500


def test_held_cards_show_only_under_open_missions():
    hidden, shown = (game_on(PAIR, "", open_missions=is_open) for is_open in (False, True))

    assert amount(player_box(hidden, 1), PURPLE.face) == 0
    assert amount(player_box(shown, 1), PURPLE.face) > 1000
    assert "Benjamin: 0 completed, holds purple square and purple square." in picture(shown).alt


def test_the_mover_and_the_winner_stand_out_by_brightness_and_a_stopped_game_has_neither():
    game = game_on(PAIR, "")
    won = game.drop_out(0)

    assert amount(player_box(game, 0), TEXT) > 20_000 > 10 * amount(player_box(game, 1), TEXT)
    assert amount(player_box(won, 1), YELLOW.face) > 20_000
    assert "Benjamin wins" in picture(won).alt
    assert "Ada: 0 completed, dropped out." in picture(won).alt
    assert amount(player_box(game, 0, no_result=True), TEXT) < 2000
    assert amount(player_box(won, 1, no_result=True), YELLOW.face) == 0
    assert "No result" in picture(won, no_result=True).alt


@pytest.mark.parametrize(
    ("players", "words"), [(2, "★ Ada: 0 completed. ★ Benjamin"), (4, "4 players share the win")]
)
def test_a_tie_is_a_shared_win(players, words):
    assert words in picture(replace(game_on(PAIR, "", players=players), to_move=None)).alt


def test_a_name_the_font_cannot_draw_becomes_a_seat_label_but_stays_in_the_alt_text():
    game = game_on(PAIR, "")
    amharic = picture(game, ("ሰላም\nዮናስ\u202e", "Ben"))

    assert amharic.data == picture(game, ("Player 1", "Ben")).data
    assert "ሰላም ዮናስ to move" in amharic.alt


def test_long_names_leave_the_cards_and_the_flipped_tile_alone():
    game = game_on(PAIR, "RYG@")
    short, long = opened(picture(game)), opened(picture(game, LONG_NAMES))

    for box in ((540, 0, 800, 124), (0, short.height - 94, 800, short.height)):
        assert same(short.crop(box), long.crop(box))


@pytest.mark.parametrize("open_missions", [False, True])
def test_the_bots_own_names_are_never_cut(open_missions):
    names = ("Computer 2", "Ordinateur 3", "Deleted player", "Διαγραμμένος παίκτης")
    game = game_on(PAIR, "RYG@", players=4, open_missions=open_missions)
    games = [replace(game, to_move=seat) for seat in (0, 1, 2, 3, None)]

    with watching_what_is_drawn() as drawn:
        for game in games:
            picture(game, names)

    assert {f"{name} to move" for name in names} <= set(drawn)
    assert [line for line in drawn if "…" in line] == []


@pytest.mark.parametrize("names", [("Sam", "Sam"), ("W" * 31 + "a", "W" * 31 + "b")])
def test_names_that_look_alike_get_their_seats_so_that_the_winner_is_known(names):
    with watching_what_is_drawn() as drawn:
        picture(game_on(PAIR, "").drop_out(0), names)

    assert [line[:4] for line in drawn if line.endswith(" wins")] == [f"2. {names[1][0]}"]
    assert {line[:4] for line in drawn} >= {"✗ 1.", "★ 2."}


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_name)
def test_hidden_cards_and_the_deck_order_leave_no_trace(variant):
    game = playout(seed=3, players=3, **variant)[9]

    assert picture(other_secrets(game, None)) == picture(game)


def test_threads_draw_the_same_pictures():
    games = playout(seed=8)[::6]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(picture, games)) == [picture(game) for game in games]
