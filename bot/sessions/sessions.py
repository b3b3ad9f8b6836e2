"""The one write path: lock the match, step it, commit, unlock, tell the listeners."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from random import Random
from weakref import WeakValueDictionary

from bot.sessions.background import Background
from bot.sessions.deadlines import Deadlines
from bot.sessions.live import Change, LiveMatch
from bot.sessions.refusals import Reason
from bot.store import matches
from bot.store.database import Database, Transaction
from bot.store.errors import StorageUnavailable
from bot.store.records import DIRECT_MESSAGES, MatchRecord, Place, RatingChange
from rules.errors import Refusal, Refused
from rules.game import BALANCED, Options, Rulebook
from rules.match.commands import Command, Event, Resume, Shown, StartRematch, Tick
from rules.match.house_rules import Opening, Patience, Settings
from rules.match.state import Match, Player, new_match, new_rematch, next_in_series
from rules.match.step import is_overdue, step

log = logging.getLogger(__name__)

Clock = Callable[[], datetime]
Servers = Callable[[int], bool]  # Picks servers by their id.
Also = Callable[[Transaction, MatchRecord], Awaitable[object]]  # Commits with a new match.

RETRY_STORAGE = timedelta(seconds=5)
# Each tick may cost a Discord call, and a bot gets 50 a second. This paces a restart's rush.
TICKS_AT_ONCE = 30
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class ChannelBusy(Refusal):
    pass


class Sessions:
    def __init__(
        self,
        db: Database,
        rulebook: Rulebook,
        clock: Clock,
        rng: Random,
        background: Background,
        patience: Patience,
        games_per_server: int,
    ) -> None:
        self.patience = patience
        self.listeners: list[Callable[[Change], None]] = []
        # Asked of a server and a deadline. If the answer is no, the turn starts again.
        self.was_listening: Callable[[int, datetime], Awaitable[bool]] | None = None
        self.events: Counter[Event] = Counter()
        self._db = db
        self._rulebook = rulebook
        self._clock = clock
        self._rng = rng
        self._background = background
        self._games_per_server = games_per_server
        self._deadlines = Deadlines()
        self._unsettled: dict[int, LiveMatch] = {}
        # A finished match is loaded on demand, and must still have only one lock.
        self._in_memory: WeakValueDictionary[int, LiveMatch] = WeakValueDictionary()
        self._by_channel: dict[int, LiveMatch] = {}
        self._starting: set[int] = set()
        self._per_server: Counter[int] = Counter()
        self._unreadable: list[int] = []  # Stored as live, so each still holds its channel.

    async def load(self, is_ours: Servers) -> None:
        """Take up our stored matches. They stay paused until `resume`."""
        records, self._unreadable = await matches.load_unsettled(self._db, self._rulebook, is_ours)
        for record in records:
            self._admit(record).paused_since = _LONG_AGO
        with suppress(StorageUnavailable):  # The next match to start tries again.
            await self._set_aside_unreadable()

    def in_channel(self, channel_id: int) -> LiveMatch | None:
        return self._by_channel.get(channel_id)

    def in_play(self, match_id: int) -> LiveMatch | None:
        live = self._unsettled.get(match_id)
        return live if live and live.match.outcome is None else None

    def unsettled(self) -> list[LiveMatch]:
        """Matches in play, and finished ones whose final board is still to be sent."""
        return list(self._unsettled.values())

    def in_memory(self) -> list[LiveMatch]:
        """Those, and the finished ones that something is still using."""
        return list(self._in_memory.values())

    @property
    def count(self) -> int:
        return len(self._by_channel)

    async def find(self, guild_id: int, match_id: int) -> LiveMatch:
        """A match of that server, in play or finished. Raises a Refusal."""
        live = self._in_memory.get(match_id)
        if live is None:
            record = await matches.load(self._db, self._rulebook, match_id)
            if record and record.place.guild_id == guild_id and record.match.outcome:
                live = self._in_memory.setdefault(match_id, LiveMatch(**vars(record)))
        if live is None or live.place.guild_id != guild_id:
            raise Refused(Reason.NO_SUCH_GAME, number=match_id)
        return live

    def require_room(self, guild_id: int) -> None:
        if guild_id != DIRECT_MESSAGES and self._per_server[guild_id] >= self._games_per_server:
            raise Refused(Reason.SERVER_FULL, limit=self._games_per_server)

    def deal(
        self, kind: str, players: tuple[Player, ...], settings: Settings, options: Options
    ) -> Match:
        """A match that is ready to `start`, with its coin tossed and its decks shuffled."""
        first = settings.first.seat(self._rng)
        if settings.opening is Opening.BALANCED:
            options = {**options, BALANCED: True}
        game = self._rulebook[kind].start(len(players), first, options, self._rng)
        return new_match(players, settings, self.patience, game, self._clock())

    async def start(
        self, place: Place, match: Match, also: Also | None = None, cause: object = None
    ) -> LiveMatch:
        """Raises ChannelBusy or another Refusal."""

        async def create(tx: Transaction) -> MatchRecord:
            record = await matches.create(tx, place, match, self._clock())
            if also:
                await also(tx, record)
            return record

        with self._reserved(place):
            await self._set_aside_unreadable()
            return self._begin(await self._db.write(create), cause)

    async def start_rematch(self, place: Place, finished: LiveMatch, cause: object) -> LiveMatch:
        with self._reserved(place):
            await self._set_aside_unreadable()
            await self.submit(finished, StartRematch(), cause, rematch_in=place)
        return self._by_channel[place.channel_id]

    async def submit(
        self,
        live: LiveMatch,
        command: Command,
        cause: object = None,
        rematch_in: Place | None = None,
    ) -> list[Event]:
        """Apply a command durably. Raises a Refusal, and then nothing has changed."""
        now = self._clock()  # Before the lock: waiting for it must cost a player no time.
        if is_overdue(live.match, command, now) and not live.restart_time(now):
            await self._excuse_if_unheard(live)
        async with live.lock:
            match = live.match
            # A restart redraws the board, so restarting on each delivery would never end.
            restart = None if isinstance(command, Shown) else live.restart_time(now)
            if restart:
                match, _ = step(match, Resume(restart, timedelta.max), now)
            match, events = step(match, command, now)
            successor = None
            if match is not live.match or isinstance(command, Shown):
                successor = await self._commit(live, match, events, rematch_in or live.place, now)
            if restart:
                live.resume_at = None
        self._changed(Change(live, tuple(events), cause))
        if successor:
            self._begin(successor)
        return events

    def wake(self, live: LiveMatch, at: datetime) -> None:
        """Have the listeners called for this match again, at that time or before."""
        self._deadlines.add(live.id, at)

    def tick(self) -> None:
        for match_id in self._deadlines.take_due(self._clock(), TICKS_AT_ONCE):
            live = self._in_memory.get(match_id)
            if live and not live.paused_since:
                self._background.start(self._tick(live), f"the tick of match {match_id}")

    def pause(self, servers: Servers) -> None:
        for live in self._unsettled.values():
            if servers(live.place.guild_id):
                live.paused_since = live.paused_since or self._clock()

    def resume(self, servers: Servers) -> None:
        now = self._clock()
        for live in self._unsettled.values():
            if live.paused_since and servers(live.place.guild_id):
                live.resume_at, live.paused_since = live.restart_time(now), None
                match, mover = live.match, live.match.mover
                # A quiet match with a current board needs neither a write nor a call yet.
                is_quiet = mover and not mover.is_computer and match.turn.shown
                waits = is_quiet and not match.allowance and not live.is_behind
                if waits and live.resume_at:
                    match, _ = step(match, Resume(live.resume_at, timedelta.max), now)
                self.wake(live, (match.due if waits else None) or now)
        self.tick()

    async def _excuse_if_unheard(self, live: LiveMatch) -> None:
        ask = self.was_listening
        if (
            ask
            and live.match.turn.shown
            and not await ask(live.place.guild_id, live.match.deadline)
        ):
            live.resume_at = self._clock()

    async def _set_aside_unreadable(self) -> None:
        if self._unreadable:
            await self._db.write(lambda tx: matches.set_aside(tx, self._unreadable))
            self._unreadable = []

    async def _tick(self, live: LiveMatch) -> None:
        with suppress(StorageUnavailable):  # The failed commit has asked for another tick.
            await self.submit(live, Tick())

    async def _commit(
        self, live: LiveMatch, match: Match, events: list[Event], next_place: Place, now: datetime
    ) -> MatchRecord | None:
        """Store a step with all that follows from it. Gives the next match, if it began one."""

        async def store(tx: Transaction) -> tuple[tuple[RatingChange, ...], MatchRecord | None]:
            changes, successor = live.rating_changes, None
            await matches.save(tx, live, match)
            if Event.PLAYER_FORGOTTEN in events:
                await matches.anonymise(tx, live.id, match)
            if Event.ENDED in events:
                changes = await matches.finish(tx, live, match)
                if match.series_goes_on:
                    following = next_in_series(match, self._rng, now)
                    successor = await matches.create(tx, live.place, following, now, live.series_id)
            if Event.REMATCH_STARTED in events:
                rematch = new_rematch(match, self.patience, self._rng, now)
                successor = await matches.create(tx, next_place, rematch, now)
            return changes, successor

        try:
            live.rating_changes, successor = await self._db.write(store)
        except StorageUnavailable:
            live.resume_at = self._clock()  # Nobody could move, so nobody's time may run out.
            self.wake(live, live.resume_at + RETRY_STORAGE)
            raise
        live.match = match
        self.events.update(events)
        if match.outcome and Event.ENDED in events:
            log.info("Match %d ended: %s.", live.id, match.outcome.ending)
            del self._by_channel[live.place.channel_id]
            self._count(live.place, -1)
        return successor

    @contextmanager
    def _reserved(self, place: Place) -> Iterator[None]:
        if place.channel_id in self._by_channel or place.channel_id in self._starting:
            raise ChannelBusy
        self.require_room(place.guild_id)
        self._starting.add(place.channel_id)
        self._count(place, 1)
        try:
            yield
        finally:
            self._starting.remove(place.channel_id)
            self._count(place, -1)

    def _count(self, place: Place, change: int) -> None:
        self._per_server[place.guild_id] += change
        if not self._per_server[place.guild_id]:
            del self._per_server[place.guild_id]

    def _admit(self, record: MatchRecord) -> LiveMatch:
        live = LiveMatch(**vars(record))
        self._in_memory[live.id] = self._unsettled[live.id] = live
        if live.match.outcome is None:
            self._by_channel[live.place.channel_id] = live
            self._count(live.place, 1)
        return live

    def _begin(self, record: MatchRecord, cause: object = None) -> LiveMatch:
        live = self._admit(record)
        log.info("Match %d started in channel %d.", live.id, live.place.channel_id)
        self._changed(Change(live, cause=cause))
        return live

    def _changed(self, change: Change) -> None:
        live = change.live
        if due := live.match.due:
            self._unsettled[live.id] = live
            self.wake(live, self._clock() if live.resume_at and live.match.allowance else due)
        elif live.is_behind:
            self._unsettled[live.id] = live
        else:
            self._unsettled.pop(live.id, None)
            self._deadlines.discard(live.id)
        for listener in self.listeners:
            listener(change)
