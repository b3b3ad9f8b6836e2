"""Which matches get a tick this second.

Each tick may cost a Discord call, and a bot gets 50 a second. So a restart's rush is paced, and
the slow games, of which there may be very many, never hold up the others.
"""

from collections.abc import Iterable
from datetime import datetime
from itertools import islice

from bot.sessions.deadlines import Deadlines

TICKS_AT_ONCE = 30
_SLOW_AT_ONCE = 5


class Agenda:
    def __init__(self) -> None:
        self.active = Deadlines()
        self.waiting = Deadlines()
        self._when_idle: dict[int, None] = {}  # A queue that holds each id once.

    def when_idle(self, match_ids: Iterable[int]) -> None:
        """Waiting matches that should have a tick, after all that are due."""
        self._when_idle |= dict.fromkeys(match_ids)

    def discard(self, match_id: int) -> None:
        self.active.discard(match_id)
        self.waiting.discard(match_id)

    def take_due(self, now: datetime) -> list[int]:
        slow = self.waiting.take_due(now, _SLOW_AT_ONCE)
        for match_id in list(islice(self._when_idle, _SLOW_AT_ONCE - len(slow))):
            del self._when_idle[match_id]
            slow.append(match_id)
        return [*self.active.take_due(now, TICKS_AT_ONCE), *slow]
