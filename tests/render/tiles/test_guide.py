from render.common.language import ENGLISH
from render.common.theme import BACKDROP
from render.tiles.guide import tile_rules_pictures
from tests.render.looking import opened
from tests.render.tiles.reading import amount, face_seen


def test_each_shape_is_shown_as_a_banded_pattern():
    image = opened(tile_rules_pictures(ENGLISH)[0])

    for left in (35, 295, 555):
        assert amount(image.crop((left, 101, left + 208, 309)), BACKDROP) > 2000


def test_the_five_power_ups_are_named_and_the_four_colour_dot_takes_its_colour():
    shapes, power_ups = tile_rules_pictures(ENGLISH)

    for name in ("Blank", "Rotate", "Cross", "Minus", "Four-colour dot"):
        assert f"{name}: " in power_ups.alt
    assert face_seen(opened(power_ups), 668, 670, 88) == "RPGY"
    assert shapes.filename != power_ups.filename
