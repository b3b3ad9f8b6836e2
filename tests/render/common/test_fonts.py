import pytest

from render.common.fonts import drawable_name, fit, font


@pytest.mark.parametrize("name", ["Ada", "Nguyễn Thị", "Ωμέγα", "Жанна", "Łukasz", "x_**y**_@1"])
def test_a_name_in_the_fonts_scripts_is_drawn_as_typed(name):
    assert drawable_name(name, "Red") == name


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("𝓐𝓭𝓪", "Ada"),
        ("Ａｄａ", "Ada"),
        ("Ⓐⓓⓐ", "Ada"),
        ("🅱️ob", "Bob"),
        ("Zoe\u0308", "Zoë"),
        ("🔥Ada🔥Lee 👩🏽‍🚀🇫🇷", "Ada Lee"),
        ("Ada ㊗️\u2139\ufe0f\u203c\ufe0f", "Ada"),
        ("꧁༒Ada༒꧂", "Ada"),
        ("A\u202ed\x00a\nLee\ue000", "Ada Lee"),
        ("Z\u0335\u0322\u035da\u0337l", "Zal"),
    ],
)
def test_decoration_is_taken_off(name, drawn):
    assert drawable_name(name, "Red") == drawn


@pytest.mark.parametrize(
    "name", ["李雷", "محمد", "שרה", "प्रिया", "민수", "Mr 李", "田中123", "🔥", "...", "", "\u3164"]
)
def test_a_name_that_would_be_boxes_or_a_fragment_gives_way_to_the_label(name):
    assert drawable_name(name, "Player 2") == "Player 2"


def test_text_shrinks_before_it_is_cut():
    assert fit("Ada", 150, 24, 18) == ("Ada", 24)
    assert fit("Bartholomew Jr", 150, 24, 18) in [
        ("Bartholomew Jr", size) for size in range(18, 24)
    ]
    text, size = fit("W" * 32, 150, 24, 18)
    assert text.endswith("W…")
    assert 130 < font(size).getlength(text) <= 150
