from rules.rating import Skill, rate


def ratings(skills):
    return [skill.rating for skill in skills]


def test_newcomers_start_at_1500_and_a_win_moves_both():
    assert Skill().rating == 1500
    assert ratings(rate([Skill(), Skill()], [2, 1])) == [1395, 1605]


def test_two_friends_cannot_climb_by_drawing():
    skills = [Skill(), Skill()]
    for _ in range(50):
        skills = rate(skills, [1, 1])

    assert ratings(skills) == [1500, 1500]


def test_an_upset_gains_more_than_an_expected_win():
    strong, weak = Skill(32, 4), Skill(20, 4)

    upset = rate([strong, weak], [2, 1])[1].rating - weak.rating
    expected = rate([strong, weak], [1, 2])[0].rating - strong.rating

    assert upset > expected > 0


def test_among_four_equals_a_better_place_gains_more_and_a_tie_the_same():
    first, second, tied, last = ratings(rate([Skill()] * 4, [1, 2, 2, 4]))

    assert first > second == tied > last
