"""A match that is in memory."""

import asyncio
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.store.records import MatchRecord
from rules.match.commands import Event

# Discord asks for a reconnect several times a day. If each restarted an idle limit, none would end.
_BLIP = timedelta(minutes=1)


@dataclass(eq=False)
class LiveMatch(MatchRecord):
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    paused_since: datetime | None = None  # While the bot cannot hear its players.
    resume_at: datetime | None = None  # The turn's time is to start again from then.

    @property
    def is_behind(self) -> bool:
        """Whether its channel lacks the newest board."""
        deleted = self.delivery.message_id is None and self.match.outcome is None
        return deleted or self.delivery.revision < self.match.revision

    def restart_time(self, now: datetime) -> datetime | None:
        """When the turn's time starts again, if an interruption has yet to be made up for."""
        if self.paused_since and (self.match.allowance or now - self.paused_since > _BLIP):
            return now
        return self.resume_at


class Change(NamedTuple):
    """What the listeners are told, once it is committed. A tick may come with no events."""

    live: LiveMatch
    events: tuple[Event, ...] = ()
    cause: object = None  # The interaction behind it, if any. Sessions only pass it on.
