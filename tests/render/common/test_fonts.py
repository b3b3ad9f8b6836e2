import pytest

from render.common.fonts import drawable_name, fit, font, two_lines
from render.common.line import can_draw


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


@pytest.mark.parametrize("name", ["ሰላም", "Mr ሰ", "ሰላም123", "李ሰ", "🔥", "...", "", "\u3164"])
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


def test_the_bundled_font_has_the_letters_and_signs_of_the_languages_in_latin_and_cyrillic(no_noto):
    letters = "äöüßñçœÿãõ ąćęłńóśźż ğıİş ђёъыэґєії đơưằẳẵặấầẩẫậếềểễệỉịốồổỗộớờởỡợứừửữựỳỷỹỵ"

    assert can_draw(letters + letters.upper() + "¿¡„“”«»‘’ʼ–—…·№ºª\u00a0\u202f")
    assert not can_draw("あ")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Win in 3", ["Win", "in 3"]),
        ("Unentschieden", ["Unentschieden"]),
    ],
)
def test_a_line_breaks_at_a_space(text, lines):
    assert two_lines(text) == lines
