"""The limit on how often one user may ask for something."""

from collections import Counter
from datetime import datetime, timedelta

from bot.sessions.live import Clock
from bot.sessions.refusals import Reason
from rules.errors import Refused

_WINDOW = timedelta(minutes=1)


class Throttle:
    """Everyone shares one window, so that forgetting them all at its end keeps memory flat."""

    def __init__(self, per_minute: int, clock: Clock) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._window_end: datetime | None = None
        self._uses: Counter[int] = Counter()

    def spend(self, user_id: int) -> None:
        """Raises Refused if the user has had their share of this minute."""
        now = self._clock()
        if self._window_end is None or not self._window_end - _WINDOW <= now < self._window_end:
            self._window_end = now + _WINDOW
            self._uses.clear()
        if self._uses[user_id] >= self._per_minute:
            raise Refused(Reason.TOO_FAST, until=self._window_end)
        self._uses[user_id] += 1
