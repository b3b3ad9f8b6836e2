from itertools import combinations

import pytest
from PIL import ImageChops

from render.common.language import ENGLISH
from render.common.theme import PANEL
from render.tiles import sprites
from render.tiles.cards import card, small_card
from render.tiles.layout import READABLE
from rules.tiles.pieces import MISSION_KINDS, Tile


def differing_share(one, other):
    return 1 - ImageChops.difference(one, other).histogram()[0] / (one.width * one.height)


def silhouette(dot, size):
    """What clearly differs in brightness from the dot's own colour: its mark, and no hue."""
    x, y = sprites.dot_centre((0, 0), size)
    reach = size * 0.125
    grey = sprites.tile(Tile(f"{dot}..."), size).convert("L")
    middle = grey.crop((x - reach, y - reach, x + reach, y + reach))
    face = middle.getpixel((0, 0))
    return middle.point(lambda value: 255 * (abs(value - face) > 50))


@pytest.mark.parametrize("size", [READABLE, 104])
def test_a_player_who_sees_no_colour_can_tell_every_dot_and_icon_apart(size):
    for one, other in combinations("RYGP@+-", 2):
        share = differing_share(silhouette(one, size), silhouette(other, size))
        assert share > 0.1, (one, other)


@pytest.mark.parametrize(
    "draw",
    [
        lambda mission: card(ENGLISH, mission.colour, mission.shape, 150),
        lambda mission: small_card(mission, PANEL),
        lambda mission: small_card(mission, PANEL, completed=False),
    ],
)
def test_the_twelve_missions_differ_even_in_black_and_white(draw):
    def stark(mission):
        return draw(mission).convert("L").point(lambda value: 255 * (value > 180))

    for one, other in combinations(MISSION_KINDS, 2):
        assert differing_share(stark(one), stark(other)) > 0.01, (one, other)
