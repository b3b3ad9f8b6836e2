from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.sessions.deadlines import Deadlines


def at(seconds):
    return datetime(2030, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)


def test_a_match_is_due_once_at_its_earliest_time():
    deadlines = Deadlines()
    for seconds in (20, 10, 30):
        deadlines.add(1, at(seconds))

    assert [deadlines.take_due(at(seconds), 5) for seconds in (9, 10, 99)] == [[], [1], []]


def test_a_rush_is_taken_in_portions_with_the_longest_overdue_first():
    deadlines = Deadlines()
    for key in (3, 1, 2):
        deadlines.add(key, at(key))

    assert [deadlines.take_due(at(9), 2) for _ in range(3)] == [[1, 2], [3], []]


def test_finished_matches_leave_nothing_behind():
    deadlines = Deadlines()
    deadlines.add(0, at(1))
    for key in range(1, 5000):
        deadlines.add(key, at(86400))
        deadlines.discard(key)

    assert len(deadlines._heap) < 100
    assert deadlines.take_due(at(86400), 5) == [0]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.randoms(use_true_random=True))
def test_it_agrees_with_a_plain_dictionary(rng):
    deadlines, times = Deadlines(), {}
    for _ in range(600):
        key, when, action = rng.randrange(8), at(rng.randrange(50)), rng.random()
        if action < 0.6:
            deadlines.add(key, when)
            times[key] = min(when, times.get(key, when))
        elif action < 0.98:
            deadlines.discard(key)
            times.pop(key, None)
        else:
            due = [k for t, k in sorted((t, k) for k, t in times.items()) if t <= when][:3]
            assert deadlines.take_due(when, 3) == due
            times = {k: t for k, t in times.items() if k not in due}
