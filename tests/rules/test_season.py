from datetime import datetime

import pytest

from rules.season import Length


@pytest.mark.parametrize(
    ("length", "now", "end"),
    [
        ("monthly", "2026-01-01T00:00Z", "2026-02-01T00:00Z"),
        ("monthly", "2026-12-31T23:59Z", "2027-01-01T00:00Z"),
        ("monthly", "2026-03-01T00:30+02:00", "2026-03-01T00:00Z"),
        ("quarterly", "2026-03-31T23:59Z", "2026-04-01T00:00Z"),
        ("quarterly", "2026-04-01T00:00Z", "2026-07-01T00:00Z"),
        ("quarterly", "2026-11-15T12:00Z", "2027-01-01T00:00Z"),
    ],
)
def test_a_season_ends_with_its_month_or_quarter_in_utc(length, now, end):
    assert Length(length).end(datetime.fromisoformat(now)) == datetime.fromisoformat(end)
