import pytest

from render.common.language import ENGLISH
from render.standings.badges import MEDALS
from render.standings.podium import Entry, podium_picture
from tests.render.looking import LONG_NAMES, opened, same
from tests.render.standings.reading import edges_are_clear, step_tops


def drawn(*entries, title="Cup"):
    return podium_picture(ENGLISH, title, [Entry(*entry) for entry in entries])


def test_the_winner_stands_highest_between_second_and_third():
    picture = drawn((3, "Cat", "2"), (1, "Ann", "4½"), (2, "Bob", "3"), (4, "Dan", "1"))

    gold, silver, bronze = (step_tops(opened(picture))[place] for place in MEDALS)
    assert silver[0] < gold[0] < bronze[0]
    assert gold[1] < silver[1] < bronze[1]
    assert picture.alt == "Cup\n1. Ann 4½\n2. Bob 3\n3. Cat 2"


def test_a_shared_first_leaves_no_second_step_and_shows_both_names():
    image = opened(drawn((1, "Ann"), (1, "Bob"), (3, "Cat")))

    assert set(step_tops(image)) == {1, 3}
    assert not same(image, opened(drawn((1, "Ann"), (1, "Bea"), (3, "Cat"))))


def test_a_crowd_on_one_step_is_counted_and_does_not_stretch_the_picture():
    five, twelve = (opened(drawn(*[(1, f"p{n}") for n in range(count)])) for count in (5, 12))

    assert five.size == twelve.size
    assert not same(five, twelve)


def test_players_on_one_step_with_different_scores_are_not_given_each_others():
    assert same(*(opened(drawn((1, "Ann", score), (1, "Bob", "3"))) for score in "12"))


def test_long_words_stay_inside_the_picture():
    entries = [(place, LONG_NAMES[place % 2], "1" * 30) for place in MEDALS]

    assert edges_are_clear(opened(drawn(*entries, title="W" * 100)))


def test_a_name_the_font_lacks_is_still_in_the_alt_text():
    picture = drawn((1, "ሰላም"))

    assert same(opened(picture), opened(drawn((1, "Player 1"))))
    assert "ሰላም" in picture.alt


def test_a_podium_needs_someone_on_it():
    with pytest.raises(ValueError, match="first three places"):
        drawn((4, "Dan"))
