"""Makes each channel show the newest committed state of its match.

A channel's requests are served one at a time, and each draws the match as it is by then. So an
older picture never replaces a newer one, and under a rate limit the states in between are skipped.
"""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from discord.utils import snowflake_time

from bot.sessions.background import Background
from bot.sessions.live import LiveMatch
from bot.sessions.sessions import RETRY_STORAGE, Clock, Sessions
from bot.store.errors import StorageUnavailable
from bot.ui.courier import Blocked, Courier
from bot.ui.faults import DISCORD_ERRORS, Fault, backoff, classify, describe, seconds_to_wait
from bot.ui.pings import Pings
from bot.ui.reactions import Reactions
from bot.ui.reply import Reply
from bot.ui.venue import Venues
from rules.match.commands import Abandon, Resume, Shown

log = logging.getLogger(__name__)

_CHECK_IF_UNBLOCKED = timedelta(seconds=30)
_QUICK_DELETION = timedelta(minutes=1)
_REPOSTS_AT_ONCE = 3
_GIVE_UP_ON_FINAL_BOARD = timedelta(hours=24)


@dataclass(slots=True)
class _Request:
    live: LiveMatch
    reply: Reply | None = None
    repost: bool = False
    served: asyncio.Event = field(default_factory=asyncio.Event)


class Publisher:
    def __init__(
        self,
        sessions: Sessions,
        venues: Venues,
        pings: Pings,
        reactions: Reactions,
        clock: Clock,
        background: Background,
    ) -> None:
        self._sessions = sessions
        self._venues = venues
        self._courier = Courier(venues, clock)
        self._pings = pings
        self._reactions = reactions
        self._clock = clock
        self._background = background
        self._queues: dict[int, deque[_Request]] = {}

    def notice(self, live: LiveMatch) -> None:
        """Catch the channel up with the match, if it needs that."""
        venue = self._venues.of(live)
        for postponed in (venue.not_before, venue.seed_after):
            if postponed and self._clock() < postponed:
                self._sessions.wake(live, postponed)
        if not self._is_held(live) and self._has_work(live):
            self._request(live)

    async def publish(self, live: LiveMatch, reply: Reply, *, repost: bool = False) -> None:
        """The same, using an interaction to do it if that can, and waiting until it is done."""
        request = self._request(live)
        request.reply, request.repost = reply, repost
        await request.served.wait()

    def redraw(self, live: LiveMatch) -> None:
        """The board is out of date, though the match has not changed."""
        live.delivery.revision = 0
        self.notice(live)

    def lose_channel(self, live: LiveMatch) -> None:
        self._venues.of(live).is_gone = True
        self.notice(live)

    def lose_board(self, live: LiveMatch, message_id: int) -> None:
        """Post it again, but start no endless duel with a bot that keeps the channel empty."""
        venue, live.delivery.message_id = self._venues.of(live), None
        is_quick = self._clock() - snowflake_time(message_id) < _QUICK_DELETION
        venue.quick_deletions = venue.quick_deletions + 1 if is_quick else 0
        if venue.quick_deletions > _REPOSTS_AT_ONCE and not self._is_held(live):
            self._retry(live, backoff(venue.quick_deletions - _REPOSTS_AT_ONCE), hold=True)
        self.notice(live)

    async def stop_clock(self, live: LiveMatch) -> None:
        """Nobody can move, so the turn starts again once it can be shown."""
        if live.match.turn.shown and not live.match.outcome:
            with suppress(StorageUnavailable):  # That stops the clock too.
                await self._sessions.submit(live, Resume(self._clock(), redraw=True))

    def _is_held(self, live: LiveMatch) -> bool:
        venue = self._venues.of(live)
        return bool(venue.not_before and self._clock() < venue.not_before and not venue.is_gone)

    def _has_work(self, live: LiveMatch) -> bool:
        venue, match = self._venues.of(live), live.match
        if live.is_behind or venue.is_unsaved or self._pings.is_due(live):
            return True
        if match.outcome:
            return False
        return venue.is_gone or not match.turn.shown or self._reactions.wants_seeding(live)

    def _request(self, live: LiveMatch) -> _Request:
        channel_id = live.place.channel_id
        queue = self._queues.get(channel_id)
        if queue is None:
            queue = self._queues[channel_id] = deque()
            self._background.start(self._serve(channel_id), f"publishing match {live.id}")
        for waiting in queue:
            if waiting.live is live and waiting.reply is None:
                return waiting
        queue.append(_Request(live))
        return queue[-1]

    async def _serve(self, channel_id: int) -> None:
        queue = self._queues[channel_id]
        try:
            while queue:
                request = queue.popleft()
                try:
                    await self._attempt(request)
                finally:
                    request.served.set()
        finally:
            for unserved in self._queues.pop(channel_id):
                unserved.served.set()

    async def _attempt(self, request: _Request) -> None:
        live, venue = request.live, self._venues.of(request.live)
        if not request.reply and self._is_held(live):
            return  # It was asked for before the failure that holds it.
        try:
            await self._catch_up(request)
        except StorageUnavailable:
            self._sessions.wake(live, self._clock() + RETRY_STORAGE)
        except Blocked:
            self._retry(live, _CHECK_IF_UNBLOCKED, hold=False)
        except DISCORD_ERRORS as error:
            await self._recover(live, error)
        except Exception:
            log.exception("Match %d: could not publish. Will retry.", live.id)
            self._back_off(live, 0, hold=True)
        else:
            venue.failures = 0
            return
        if live.delivery.message_id is None:
            await self.stop_clock(live)

    async def _recover(self, live: LiveMatch, error: Exception) -> None:
        fault = classify(error)
        if fault is Fault.CHANNEL_GONE:
            self.lose_channel(live)
            return
        level = logging.ERROR if fault is Fault.REJECTED else logging.WARNING
        log.log(level, "Match %d: Discord failed (%s). Will retry.", live.id, describe(error))
        self._back_off(live, seconds_to_wait(error), hold=fault is Fault.RATE_LIMITED)
        if fault is Fault.THREAD_LOCKED:
            self._venues.note_refused(live, "view_channel")
            await self.stop_clock(live)

    def _back_off(self, live: LiveMatch, at_least: float, hold: bool) -> None:
        venue = self._venues.of(live)
        self._retry(live, backoff(venue.failures, at_least), hold)
        venue.failures += 1

    def _retry(self, live: LiveMatch, wait: timedelta, hold: bool) -> None:
        """With `hold`, not even a new move is sent before the time is up."""
        now, outcome = self._clock(), live.match.outcome
        if outcome and live.is_behind and now - outcome.at > _GIVE_UP_ON_FINAL_BOARD:
            self.lose_channel(live)
            return
        if hold:
            self._venues.of(live).not_before = now + wait
        self._sessions.wake(live, now + wait)

    async def _catch_up(self, request: _Request) -> None:
        live, venue = request.live, self._venues.of(request.live)
        if venue.is_gone:
            await self._write_off(live)
            return
        replaced = None
        if request.repost or live.is_behind:
            replaced = await self._courier.deliver(live, request.reply, request.repost)
            venue.is_unsaved = True
        if request.reply and request.reply.clicked_id:
            await request.reply.defer()  # What follows may take longer than a click can wait.
        self._reactions.tend(live, self.notice)
        try:
            if venue.is_unsaved or not (live.match.outcome or live.match.turn.shown):
                await self._save(live)
        finally:
            if replaced:
                await self._venues.delete(live, replaced)
        if not self._is_held(live) and await self._pings.update(live):
            await self._save(live)

    async def _write_off(self, live: LiveMatch) -> None:
        """End the match, and send nothing more."""
        await self._sessions.submit(live, Abandon())
        delivery = live.delivery
        if live.is_behind or delivery.ping_key or self._venues.of(live).is_unsaved:
            delivery.revision, delivery.ping_id, delivery.ping_key = live.match.revision, None, None
            await self._save(live)

    async def _save(self, live: LiveMatch) -> None:
        venue = self._venues.of(live)
        venue.is_unsaved = False
        try:
            shown = Shown(live.delivery.revision, venue.sent_at or self._clock())
            await self._sessions.submit(live, shown)
        except StorageUnavailable:
            venue.is_unsaved = True
            raise
