"""How long the bot could not hear a server.

An outage is written down once, and each match gets its share back when it is next touched. So a
reconnect costs nothing for the matches that are waiting.
"""

from datetime import UTC, datetime, timedelta
from itertools import takewhile

from bot.sessions.live import Clock
from bot.store import outages as stored
from bot.store.database import Database
from bot.store.outages import KEPT_FOR, Outage
from bot.store.records import shard_of

_LONG_AGO = datetime.fromtimestamp(0, UTC)
_STILL_FAILING = timedelta(minutes=1)


class Outages:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock
        self._shard_count = 1
        self._connected: set[int] = set()
        self._last_heard: dict[int, datetime] = {}  # By shard, for those that are not connected.
        self._never_heard: datetime | None = None  # Stands in for a shard that has no record.
        self._unavailable: dict[int, datetime] = {}  # By server.
        self._storage_failed: tuple[datetime, datetime] | None = None  # First and last.
        self._ended: list[Outage] = []  # In the order of their ends.
        self._unsaved: list[Outage] = []

    async def load(self) -> None:
        """From here on, a shard is down until it connects."""
        self._ended = await stored.load(self._db)
        self.forget_future()
        heard, now = await stored.last_heard(self._db), self._clock()
        # If the system's clock has stepped back since, nobody knows how long the bot was away.
        self._last_heard = {shard: at for shard, at in heard.items() if at <= now}
        self._never_heard = _LONG_AGO

    async def save(self) -> None:
        """A crash is later taken to have happened at the last call."""
        now, ended = self._clock(), list(self._unsaved)
        if self._storage_failed and now - self._storage_failed[1] < _STILL_FAILING:
            return
        heard = dict.fromkeys(self._connected, now)
        under_way = [self._of_server(guild, since) for guild, since in self._unavailable.items()]
        await self._db.write(lambda tx: stored.save(tx, ended + under_way, heard, now))
        self.storage_up()
        self._unsaved = [outage for outage in self._unsaved if outage not in ended]
        self._ended = [outage for outage in self._ended if now - outage.until < KEPT_FOR]

    def shard_up(self, shard: int, shard_count: int) -> timedelta:
        """Gives how long it was down."""
        since, self._shard_count = self._down_since(shard), shard_count
        self._connected.add(shard)
        return self._end(self._of_shard(shard, since)) if since else timedelta(0)

    def shard_down(self, shard: int) -> None:
        if shard in self._connected:
            self._connected.remove(shard)
            self._last_heard[shard] = self._clock()

    def server_up(self, guild_id: int) -> timedelta:
        """Gives how long it was down."""
        since = self._unavailable.pop(guild_id, None)
        return self._end(self._of_server(guild_id, since)) if since else timedelta(0)

    def server_down(self, guild_id: int) -> None:
        self._unavailable.setdefault(guild_id, self._clock())

    def note_frozen(self, since: datetime) -> None:
        for shard in self._connected:
            self._end(self._of_shard(shard, since))

    def storage_down(self) -> None:
        """Nobody can move. Ticks go on, since they find out when it works again."""
        now = self._clock()
        self._storage_failed = self._storage_failed[0] if self._storage_failed else now, now

    def storage_up(self) -> None:
        if self._storage_failed:
            self.note_frozen(self._storage_failed[0])
            self._storage_failed = None

    def forget_future(self) -> None:
        """For when the system's clock has stepped back."""
        self._ended = [outage for outage in self._ended if outage.until <= self._clock()]

    def is_down(self, guild_id: int) -> bool:
        return bool(self._under_way(guild_id))

    def lost(
        self, guild_id: int, since: datetime, now: datetime, unheard_since: datetime | None
    ) -> timedelta:
        """How much of that time the server was cut off. Outages that overlap count once."""
        recent = takewhile(lambda outage: outage.until > since, reversed(self._ended))
        spans = [(outage.since, outage.until) for outage in recent if outage.covers(guild_id)]
        starts = *self._under_way(guild_id), *(self._storage_failed or ()), unheard_since
        spans += [(start, now) for start in starts if start]
        total = timedelta(0)
        for start, end in sorted(spans):
            if (span := min(end, now) - max(start, since)) > timedelta(0):
                total, since = total + span, end
        return total

    def _down_since(self, shard: int) -> datetime | None:
        return None if shard in self._connected else self._last_heard.get(shard, self._never_heard)

    def _under_way(self, guild_id: int) -> list[datetime]:
        shard = shard_of(guild_id, self._shard_count)
        return list(filter(None, (self._down_since(shard), self._unavailable.get(guild_id))))

    def _of_shard(self, shard: int, since: datetime) -> Outage:
        return Outage(since, self._clock(), shard, self._shard_count)

    def _of_server(self, guild_id: int, since: datetime) -> Outage:
        shard = shard_of(guild_id, self._shard_count)
        return self._of_shard(shard, since)._replace(guild_id=guild_id)

    def _end(self, outage: Outage) -> timedelta:
        self._ended.append(outage)
        self._unsaved.append(outage)
        return outage.until - outage.since
