"""When seasons end."""

from datetime import UTC, datetime
from enum import StrEnum

PODIUM_PLACES = 3


class Length(StrEnum):
    MONTHLY = "monthly"
    QUARTERLY = "quarterly"

    def end(self, now: datetime) -> datetime:
        """The start of the next month or quarter, in UTC."""
        now, months = now.astimezone(UTC), 1 if self is Length.MONTHLY else 3
        years, month = divmod(((now.month - 1) // months + 1) * months, 12)
        return datetime(now.year + years, month + 1, 1, tzinfo=UTC)
