import pytest

from render.common.language import ENGLISH
from render.standings.rating_chart import rating_chart
from tests.render.looking import opened, same


def line_top(image, xs):
    """The highest pixel of the pale blue line in these columns."""
    for y in range(90, 300):
        if any(image.getpixel((x, y))[2] > 200 for x in xs):
            return y
    raise AssertionError("No line here")


def test_the_line_rises_and_falls_with_the_rating():
    picture = rating_chart(ENGLISH, "Ada", [1500, 1580, 1440, 1530.4])

    start, peak, dip, now = (line_top(opened(picture), [x]) for x in (82, 205, 329, 454))
    assert peak < now < start < dip
    assert picture.alt == (
        "Rating chart for Ada: from 1500 to 1530 in 3 games. Highest 1580, lowest 1440."
    )


def test_one_great_day_still_shows_among_thousands_of_games():
    ratings = [1500.0] * 5001
    ratings[2503] = 1700

    image = opened(rating_chart(ENGLISH, "Ada", ratings))

    assert line_top(image, range(260, 275)) < line_top(image, [150]) - 80


def test_a_rating_that_never_moved_is_a_level_line():
    image = opened(rating_chart(ENGLISH, "Ada", [1500, 1500]))

    assert line_top(image, [150]) == line_top(image, [400])


def test_a_name_the_font_lacks_leaves_a_plain_title():
    assert same(*(opened(rating_chart(ENGLISH, name, [1500, 1510])) for name in ("ሰላም", "Rating")))


def test_a_chart_needs_a_game():
    with pytest.raises(ValueError, match="at least one game"):
        rating_chart(ENGLISH, "Ada", [1500])
