from itertools import groupby

import pytest

from render.classic.coach import better_move_picture, hint_picture
from render.classic.review_chart import review_chart
from render.classic.view import BoardView, Verdict
from render.common.language import ENGLISH
from render.common.theme import DISCS, GOOD, PANEL, TEXT
from tests.render import looking
from tests.render.looking import DRAW, near, opened

NAMES = ("Ada", "Ben")


def test_a_hint_ticks_the_best_columns_and_tells_what_each_leads_to():
    verdicts = {column: Verdict(-1, column, best=False) for column in (1, 2, 7)}
    verdicts |= {3: Verdict(1, 5, True), 5: Verdict(1, 5, True), 6: Verdict(0, 0, False)}

    picture = hint_picture(ENGLISH, BoardView("4444445"), verdicts)

    image = opened(picture)
    assert looking.discs_seen(image) == looking.discs_played("4444445")
    assert looking.badges(image) == {(3, 1): True, (5, 2): True}
    assert [c for c in range(1, 8) if near(image.getpixel((64 * c - 8, 46)), GOOD)] == [3, 5]
    chips = {image.crop((64 * c - 40, 42, 64 * c + 24, 112)).tobytes() for c in range(1, 8)}
    assert len(chips) == 6
    assert "2: Loss in 2. 3: Win in 5, best. 4: Full. 5: Win in 5, best. 6: Draw." in picture.alt


def test_the_move_played_is_crossed_and_the_better_one_ticked():
    picture = better_move_picture(ENGLISH, BoardView("4453", NAMES, first=1), played=7, better=4)

    assert looking.badges(opened(picture)) == {(7, 1): False, (4, 3): True}
    assert looking.discs_seen(opened(picture)) == looking.discs_played("4453", first=1)
    assert picture.alt.startswith("Move 5: Ben (yellow) played column 7, and column 4 was better.")
    assert picture.filename == "move-5.png"


def test_a_lesson_numbers_its_line_and_marks_the_threats():
    line, threats = (7, 3, 2, 6), {(2, 1), (6, 1)}

    picture = better_move_picture(ENGLISH, BoardView("445", NAMES), 7, 3, (7, 3), threats)
    whole = opened(better_move_picture(ENGLISH, BoardView("445", NAMES), 7, 3, line, threats))

    def flagged(image):
        return {c for c in looking.CELLS if near(looking.pixel(image, c, 12, -19), TEXT)}

    assert flagged(opened(picture)) == flagged(whole) == threats
    assert looking.discs_seen(whole) == looking.discs_played("4457326")
    assert looking.ringed(whole) == {(3, 1), (4, 1), (5, 1), (6, 1)}
    assert "Numbered columns: 7, 3. Threats: column 2 row 1, column 6 row 1." in picture.alt


def test_the_chart_has_no_bar_for_what_was_not_judged():
    picture = review_chart(ENGLISH, BoardView("445"), [None, None, 1, 1], [], (100, None))

    assert runs(opened(picture), 210, DISCS[0].face) == 2
    assert picture.alt.endswith("By move: 2 to 3 red.")


def runs(image, y, colour):
    row = (near(image.getpixel((x, y)), colour) for x in range(image.width))
    return sum(found for found, _ in groupby(row))


@pytest.mark.parametrize("first", [0, 1])
def test_the_review_has_a_bar_on_the_side_of_whoever_was_winning(first):
    view = BoardView("445566", NAMES, first=first)

    picture = review_chart(ENGLISH, view, [1, 1, 0, -2, -2, 18, 18], [2, 3, 5], (82.4, None))

    image = opened(picture)
    assert runs(image, 210, DISCS[first].face) == 4
    assert runs(image, 160, DISCS[first].face) == 2
    assert runs(image, 242, DISCS[1 - first].face) == 2
    assert runs(image, 407, TEXT) == 3
    leader, other = DISCS[first].name.lower(), DISCS[1 - first].name.lower()
    assert f"{NAMES[first]} ({leader}): 82% accuracy." in picture.alt
    assert f"0 to 1 {leader}, 2 drawn, 3 to 4 {other}, 5 to 6 {leader}." in picture.alt


def test_flags_stay_apart_when_every_move_is_a_blunder():
    picture = review_chart(ENGLISH, BoardView(DRAW), [1, -1] * 21 + [0], range(1, 43), (0, 0))

    assert sum(runs(opened(picture), y, TEXT) for y in (407, 437, 467)) == 42
    assert picture.alt.endswith("42 drawn.")


def test_a_game_with_no_moves_can_be_reviewed():
    picture = review_chart(ENGLISH, BoardView(""), [1], [], (None, None))

    assert runs(opened(picture), 210, DISCS[0].face) == 1
    assert near(opened(picture).getpixel((248, 242)), PANEL)


def test_scores_for_another_game_are_refused():
    with pytest.raises(ValueError, match="needs 3 scores, not 1"):
        review_chart(ENGLISH, BoardView("44"), [1], [], (None, None))
