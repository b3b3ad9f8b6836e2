import random
from collections import Counter

import pytest

from rules.tiles import Mission, Tile
from rules.tiles.pieces import DECK, MISSIONS, Colour, Icon, Shape, shuffled_decks
from tests.rules.tiles.tables import names


def test_the_deck_has_55_tiles_with_44_dots_of_each_colour():
    dots = Counter("".join(names(DECK)))

    assert len(set(DECK)) == len(DECK) == 55
    assert dots == {"R": 44, "Y": 44, "G": 44, "P": 44, ".": 28, "*": 4, "@": 4, "+": 4, "-": 4}


def test_each_face_cycles_red_to_yellow_to_green_to_purple():
    assert names(DECK[:4]) == ["RRYG", "YYGP", "GGPR", "PPRY"]
    assert " ".join(names(DECK[:52:4])) == (
        "RRYG RRPY RRG. RRP. RYG. RGY. RYP. RPY. RGP. RPG* RYG@ RGP+ RPY-"
    )
    assert names(DECK[52:]) == ["RYGP", "RYPG", "RGYP"]


def test_no_tile_makes_a_pattern_alone_whatever_its_four_colour_dot_becomes():
    assert all(len(set(tile.spent(wild).dots)) > 1 for tile in DECK for wild in Colour)


def test_there_are_two_of_each_of_twelve_missions():
    assert Counter(MISSIONS) == {Mission(colour, shape): 2 for colour in Colour for shape in Shape}
    assert len(MISSIONS) == 24


def test_a_quarter_turn_is_clockwise():
    turned = [Tile.parse("RYGP").turned(quarters) for quarters in range(5)]

    assert names(turned) == ["RYGP", "PRYG", "GPRY", "YGPR", "RYGP"]


@pytest.mark.parametrize(
    ("text", "icon"),
    [
        ("RYGP", None),
        ("RYG.", None),
        ("RYG*", Icon.WILD),
        ("@RYG", Icon.ROTATE),
        ("R+YG", Icon.CROSS),
        ("RY-G", Icon.MINUS),
    ],
)
def test_a_tile_knows_its_power_up(text, icon):
    assert Tile.parse(text).icon is icon


def test_every_piece_reads_back_from_its_name():
    assert tuple(map(Tile.parse, names(DECK))) == DECK
    assert tuple(map(Mission.parse, names(MISSIONS))) == MISSIONS
    assert str(Mission.parse(" Purple  l ")) == "purple L"


@pytest.mark.parametrize("text", ["", "RYG", "RYGPR", "RYGB", "R YG", "RR@+", "RR**"])
def test_a_bad_tile_is_named(text):
    with pytest.raises(ValueError, match="is not a tile") as error:
        Tile.parse(text)
    assert repr(text) in str(error.value)


@pytest.mark.parametrize("text", ["", "red", "blue row", "red circle", "row red"])
def test_a_bad_mission_is_named(text):
    with pytest.raises(ValueError, match=f"'{text}' is not a mission"):
        Mission.parse(text)


def test_shuffling_reorders_both_decks_and_follows_the_seed():
    tiles, missions = shuffled_decks(random.Random(1))

    assert (Counter(tiles), Counter(missions)) == (Counter(DECK), Counter(MISSIONS))
    assert tiles != DECK and missions != MISSIONS
    assert shuffled_decks(random.Random(1)) == (tiles, missions)
