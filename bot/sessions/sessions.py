"""The one write path: lock the match, step it, commit, unlock, tell the listeners."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from bot.sessions.agenda import Agenda
from bot.sessions.background import Background
from bot.sessions.live import Change, Clock, LiveMatch, Servers
from bot.sessions.outages import Outages
from bot.sessions.refusals import Reason
from bot.sessions.roster import Roster
from bot.store import matches
from bot.store.database import Database, Transaction
from bot.store.errors import StorageUnavailable, UnreadableMatch
from bot.store.records import DIRECT_MESSAGES, MatchRecord, Place, RatingChange, shard_of
from rules.errors import Refused
from rules.game import BALANCED, Options, Rulebook
from rules.match.clock import WORTH_A_CORRECTION
from rules.match.commands import Command, Event, Resume, Shown, StartRematch, Tick
from rules.match.house_rules import Opening, Patience, Settings
from rules.match.state import Match, Player, new_match, new_rematch, next_in_series
from rules.match.step import is_overdue, step

log = logging.getLogger(__name__)

Also = Callable[[Transaction, MatchRecord], Awaitable[object]]  # Commits with a new match.

RETRY_STORAGE = timedelta(seconds=5)
MOST_SLOW_GAMES = 30  # For one player.
_UNNOTICED = timedelta(minutes=1)  # How long a connection can be dead before discord.py says so.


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
        self.roster = Roster(db, rulebook, games_per_server)
        self.outages = Outages(db, clock)
        self.listeners: list[Callable[[Change], None]] = []
        # Asked of a server and a deadline. If the answer is no, the turn gets more time.
        self.was_listening: Callable[[int, datetime], Awaitable[bool]] | None = None
        # Asked of a thread before a long turn is lost. Gives what is to happen instead.
        self.obstacle_in: Callable[[Place], Awaitable[Command | None]] | None = None
        self.events: Counter[Event] = Counter()
        self._db = db
        self._rulebook = rulebook
        self._clock = clock
        self._rng = rng
        self._background = background
        self._agenda = Agenda()
        self._missed: list[int] = []  # Waiting matches whose tick fell in an outage.

    async def load(self, is_ours: Servers) -> None:
        """Take up our stored matches. No clock runs until their shard connects."""
        await self.outages.load()
        await self.roster.load(is_ours, self._agenda.waiting.add)
        with suppress(StorageUnavailable):  # The next match to start tries again.
            await self.roster.set_aside_unreadable()

    @property
    def count(self) -> int:
        return self.roster.count

    def in_channel(self, channel_id: int) -> LiveMatch | None:
        """The match in play there, unless it is a slow one that is not in memory."""
        return self.roster.loaded(self.roster.id_in(channel_id))

    async def find_in(self, channel_id: int) -> LiveMatch | None:
        """The match in play there. Raises a Refusal."""
        match_id = self.roster.id_in(channel_id)
        return await self.roster.get(match_id) if match_id else None

    async def find(self, guild_id: int, match_id: int) -> LiveMatch:
        """A match of that server, in play or finished. Raises a Refusal."""
        try:
            live = await self.roster.get(match_id)
        except StorageUnavailable:
            self.outages.storage_down()
            raise
        if live is None or live.place.guild_id != guild_id:
            raise Refused(Reason.NO_SUCH_GAME, number=match_id)
        return live

    async def games_of(self, user_id: int) -> list[MatchRecord]:
        """Copies of those that the user is playing anywhere, with their clocks up to date."""
        records, now = await matches.in_play_of(self._db, self._rulebook, user_id), self._clock()
        for record in records:
            if self.roster.server_of(record.id) is not None:  # Else it is another process's.
                record.match = self._credited(record, now)
        return [r for r in records if r.match.seat_of(user_id) not in r.match.game.dropped]

    def require_room(self, guild_id: int) -> None:
        self.roster.require_room(guild_id)

    async def require_time_for(self, players: Iterable[Player], settings: Settings) -> None:
        """Raises Refused if it would be one slow game too many for someone."""
        for player in players if settings.is_slow else ():
            games = await self.games_of(player.id) if player.id else ()
            if sum(game.match.settings.is_slow for game in games) >= MOST_SLOW_GAMES:
                raise Refused(Reason.TOO_MANY_SLOW_GAMES, player=player, limit=MOST_SLOW_GAMES)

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
        self,
        place: Place,
        match: Match,
        also: Also | None = None,
        cause: object = None,
        message_id: int | None = None,
    ) -> LiveMatch:
        """That message, if any, becomes its board. Raises ChannelBusy or another Refusal."""

        async def create(tx: Transaction) -> MatchRecord:
            record = await matches.create(tx, place, match, self._clock(), message_id=message_id)
            if also:
                await also(tx, record)
            return record

        with self.roster.reserved(place):
            await self.roster.set_aside_unreadable()
            return self._begin(await self._db.write(create), cause)

    async def start_rematch(self, place: Place, finished: LiveMatch, cause: object) -> LiveMatch:
        await self.require_time_for(finished.match.players, finished.match.settings)
        if place.guild_id == DIRECT_MESSAGES:  # It stays in the language of whoever began.
            place = replace(place, language=finished.place.language)
        with self.roster.reserved(place):
            await self.roster.set_aside_unreadable()
            await self.submit(finished, StartRematch(), cause, rematch_in=place)
        rematch = self.in_channel(place.channel_id)
        assert rematch is not None
        return rematch

    async def submit(
        self,
        live: LiveMatch,
        command: Command,
        cause: object = None,
        rematch_in: Place | None = None,
    ) -> list[Event]:
        """Apply a command durably. Raises a Refusal, and then nothing has changed."""
        now = self._clock()  # Before the lock: waiting for it must cost a player no time.
        if is_overdue(live.match, command, now):
            await self._excuse_if_unheard(live, now)
        async with live.lock:
            # Giving time back may redraw the board, so doing it on each delivery would never end.
            is_delivery = isinstance(command, Shown)
            match, events = step(
                live.match if is_delivery else self._credited(live, now), command, now
            )
            successor = None
            if match is not live.match or is_delivery:
                credited_to = live.credited_to if match is live.match else now
                successor = await self._commit(live, match, events, rematch_in, credited_to)
            if not is_delivery:
                live.unheard_since = None
        self._changed(Change(live, tuple(events), cause))
        if successor:
            self._begin(successor)
        return events

    def wake(self, live: LiveMatch, at: datetime) -> None:
        """Have the listeners called for this match again, at that time or before."""
        self._agenda.active.add(live.id, at)

    def tick(self) -> None:
        for match_id in self._agenda.take_due(self._clock()):
            guild_id = self.roster.server_of(match_id)
            if guild_id is not None and self.outages.is_down(guild_id):
                self._missed.append(match_id)
            elif guild_id is not None:
                self._background.start(self._tick(match_id), f"the tick of match {match_id}")

    def connect(self, shard: int, shard_count: int) -> None:
        lost = self.outages.shard_up(shard, shard_count)
        self.resume(lambda guild_id: shard_of(guild_id, shard_count) == shard, lost)

    def resume(self, servers: Servers, lost: timedelta) -> None:
        """Go on after an outage of that length, and correct the boards that it has made wrong."""
        now, missed, self._missed = self._clock(), self._missed, []
        for match_id in missed:
            self._agenda.waiting.add(match_id, now)
        if lost > WORTH_A_CORRECTION:
            self._agenda.when_idle(self.roster.waiting(servers))
        for live in self.roster.active():
            if servers(live.place.guild_id):
                match, mover = self._credited(live, now), live.match.mover
                # A quiet match with a current board needs neither a write nor a call yet.
                is_quiet = mover and not mover.is_computer and match.turn.shown
                waits = is_quiet and not match.allowance and not live.is_behind
                self.wake(live, (match.due if waits else None) or now)
        self.tick()

    def restart_clocks(self) -> None:
        """The system's clock has stepped back, so a short turn would last that much longer."""
        now = self._clock()
        self.outages.forget_future()
        for live in self.roster.active():
            live.credited_to = live.unheard_since = now - timedelta(seconds=1)
            self.wake(live, now)

    def _credited(self, record: MatchRecord, now: datetime) -> Match:
        """The match, with the time back for which its players could not be heard."""
        match, since = record.match, record.credited_to or record.match.turn.started
        unheard_since = record.unheard_since if isinstance(record, LiveMatch) else None
        lost = self.outages.lost(record.place.guild_id, since, now, unheard_since)
        return step(match, Resume(now, lost), now)[0] if lost else match

    async def _excuse_if_unheard(self, live: LiveMatch, now: datetime) -> None:
        ask, match = self.was_listening, self._credited(live, now)
        is_lost = match.turn.shown and now >= match.deadline
        if ask and is_lost and not await ask(live.place.guild_id, match.deadline):
            live.unheard_since = match.deadline - _UNNOTICED

    async def _obstacle(self, live: LiveMatch) -> Command | None:
        """A thread may have been locked or deleted unheard, with no delivery since to show it."""
        now, is_long = self._clock(), live.match.settings.is_slow or not live.match.settings.clock
        is_due = (
            is_long and live.match.turn.shown and is_overdue(self._credited(live, now), Tick(), now)
        )
        return await self.obstacle_in(live.place) if is_due and self.obstacle_in else None

    async def _tick(self, match_id: int) -> None:
        try:
            if live := await self.roster.get(match_id):
                await self.submit(live, await self._obstacle(live) or Tick())
        except StorageUnavailable:
            self.outages.storage_down()
            self._agenda.active.add(match_id, self._clock() + RETRY_STORAGE)
        except UnreadableMatch:
            pass  # It has been logged, and its channel freed.

    async def _commit(
        self,
        live: LiveMatch,
        match: Match,
        events: list[Event],
        rematch_in: Place | None,
        credited_to: datetime | None,
    ) -> MatchRecord | None:
        """Store a step with all that follows from it. Gives the next match, if it began one."""
        now = self._clock()
        new = MatchRecord(
            live.id, live.place, match, delivery=live.delivery, credited_to=credited_to
        )

        async def store(tx: Transaction) -> tuple[tuple[RatingChange, ...], MatchRecord | None]:
            changes, successor = live.rating_changes, None
            await matches.save(tx, new)
            if Event.PLAYER_FORGOTTEN in events:
                await matches.anonymise(tx, live.id, match)
            if Event.ENDED in events:
                changes = await matches.finish(tx, live, match)
                if match.series_goes_on:
                    following = next_in_series(match, self._rng, now)
                    successor = await matches.create(tx, live.place, following, now, live.series_id)
            if Event.REMATCH_STARTED in events:
                rematch = new_rematch(match, self.patience, self._rng, now)
                successor = await matches.create(tx, rematch_in or live.place, rematch, now)
            return changes, successor

        try:
            if match.settings.is_slow or match.outcome or Event.PLAYER_FORGOTTEN in events:
                live.rating_changes, successor = await self._db.write(store)
            else:
                successor = None
                await self._db.write(matches.update(new))
        except StorageUnavailable:
            self.outages.storage_down()
            self.wake(live, self._clock() + RETRY_STORAGE)
            raise
        self.outages.storage_up()
        live.match, live.credited_to = match, credited_to
        self.events.update(events)
        if match.outcome and Event.ENDED in events:
            log.info("Match %d ended: %s.", live.id, match.outcome.ending)
            self.roster.note_ended(live)
        return successor

    def _begin(self, record: MatchRecord, cause: object = None) -> LiveMatch:
        live = self.roster.admit(record)
        live.is_new = True
        log.info("Match %d started in channel %d.", live.id, live.place.channel_id)
        self._changed(Change(live, cause=cause))
        return live

    def _changed(self, change: Change) -> None:
        live, due = change.live, change.live.match.due
        self.roster.file(live)
        if due and live.is_waiting:
            self._agenda.waiting.add(live.id, due)
        elif due:
            self.wake(live, due)
        elif live.is_settled:
            self._agenda.discard(live.id)
        for listener in self.listeners:
            listener(change)
