"""Names and words in the scripts that the bundled font lacks."""

import shutil

import pytest
from PIL import Image, ImageDraw

from render.common import noto
from render.common.fonts import drawable_name, font, two_lines
from render.common.lettering import lettering
from render.common.line import write
from tests.render.drawn_words import forget_drawings, watching_what_is_drawn, without_noto

SHAPED = ["محمد علي", "می\u200cخواهم", "שָׂרָה", "น้ำผึ้ง", "प्रिया क्षत्रिय"]
NAMES = ["李雷", "陳小明", "田中さくら", "김민수ㅋㅋ", "Mr 李 2", *SHAPED]


def runs_drawn(text):
    with watching_what_is_drawn() as drawn:
        lettering(text, 900, 24, 24)
    return drawn


def ink(image):
    return sum(image.tobytes())


@pytest.mark.parametrize("name", NAMES)
def test_with_noto_a_name_is_drawn_whole(with_noto, name):
    roomy = Image.new("L", (400, 100))
    write(ImageDraw.Draw(roomy), (1, 50), name, 24, 255, "lm")

    assert drawable_name(f"🔥{name}", "Red") == name
    assert ink(lettering(name, 300, 24, 24)) == pytest.approx(ink(roomy), rel=0.002)
    assert "".join(runs_drawn(name)) == name


@pytest.mark.parametrize("name", NAMES)
def test_without_noto_it_gives_way_to_the_label(no_noto, name):
    assert drawable_name(name, "Red") == "Red"


@pytest.mark.parametrize("joined", ["سلس", "क्ष"])
def test_letters_are_joined(with_noto, joined):
    assert font(40).getlength(joined) < 0.9 * sum(map(font(40).getlength, joined))


def test_hebrew_starts_at_the_right(with_noto):
    image = lettering("ליי", 300, 40, 40)  # Only its first letter is tall.
    top = image.getbbox()[1]

    assert image.crop((0, top, image.width, top + 3)).getbbox()[0] > image.width / 3


def test_the_parts_of_a_name_run_from_the_right_within_a_sentence_from_the_left(with_noto):
    assert runs_drawn("against שרה_לוי… now") == ["against ", "…", "לוי", "_", "שרה", " now"]


def test_a_chinese_character_takes_the_form_of_the_words_around_it(with_noto):
    japanese, simplified = (lettering(text, 300, 40, 40) for text in ("直す", "直这"))
    first = (0, 0, 40, japanese.height)

    assert japanese.crop(first).tobytes() != simplified.crop(first).tobytes()


def test_a_tower_of_accents_is_cut_down(with_noto):
    assert drawable_name("ก" + "\u0e49" * 20 + "a\u0e49", "Red") == "ก\u0e49\u0e49\u0e49a"


def test_a_line_without_spaces_breaks_evenly_but_not_before_a_stop(with_noto):
    assert two_lines("放在上面。算它") == ["放在上", "面。算它"]
    assert two_lines("放在上。算它") == ["放在", "上。算它"]
    assert two_lines("あと3手で 勝ち") == ["あと3手で", "勝ち"]
    assert two_lines("引き分け") == ["引き分け"]


@pytest.mark.parametrize(
    ("words", "left"), [("Adaの勝ち！", "Ada"), ("残り30枚 · 若者", "30"), ("引き分け", "")]
)
def test_words_that_no_font_has_are_left_out(no_noto, words, left):
    assert "".join(runs_drawn(words)) == left
    assert two_lines(words) == [words]
    assert font(24).getlength(words) == font(24).getlength(left)


def test_without_a_shaping_library_only_the_scripts_that_need_none_are_drawn(
    with_noto, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(noto.features, "check_feature", lambda _: False)
        forget_drawings()
        drawn = [name for name in NAMES if drawable_name(name, "")]
        advice = noto.advice()
    forget_drawings()

    assert drawn == [name for name in NAMES if name not in SHAPED]
    assert "in Arabic, Hebrew, Thai, Devanagari." in advice
    assert "libfribidi0" in advice


def test_the_operator_is_told_what_to_install(no_noto):
    assert "apt install fonts-noto-cjk fonts-noto-core" in noto.advice()


@pytest.mark.parametrize("named", ["my font.ttf", "."])
def test_a_font_can_be_named_by_its_file_or_its_folder(with_noto, tmp_path, named):
    shutil.copy(noto.face_for("ก").file, tmp_path / "my font.ttf")
    with without_noto():
        noto.use([tmp_path / named])

        assert [name for name in NAMES if drawable_name(name, "")] == ["น้ำผึ้ง"]
        assert "Thai" not in noto.advice()


def test_what_is_no_font_is_found_out(tmp_path):
    (tmp_path / "broken.ttf").write_text("Not a font")

    for path in (tmp_path, tmp_path / "broken.ttf", tmp_path / "missing.ttf"):
        assert noto.fonts_at(path) == []
