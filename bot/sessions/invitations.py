"""Challenges and lobbies, from being made until they start a match or lapse."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from random import Random
from weakref import WeakValueDictionary

from bot.sessions import seating
from bot.sessions.agenda import TICKS_AT_ONCE
from bot.sessions.background import Background
from bot.sessions.deadlines import Deadlines
from bot.sessions.live import Clock, LiveMatch, Servers
from bot.sessions.refusals import Reason
from bot.sessions.sessions import RETRY_STORAGE, Sessions
from bot.store import invitations as stored
from bot.store.database import Database
from bot.store.errors import StorageUnavailable
from bot.store.records import Invitation, Place, Status
from rules.errors import Refusal, Refused
from rules.match.house_rules import Settings

Edit = Callable[[Invitation], Invitation]

_Index = dict[object, dict[int, None]]  # Ids, in the order of their making.

_KEPT_WHEN_CLOSED = timedelta(minutes=1)  # For so long, a declined challenge cannot be repeated.


class AlreadyPending(Refusal):
    def __init__(self, invitation: Invitation) -> None:
        self.invitation = invitation


class Invitations:
    def __init__(
        self, db: Database, clock: Clock, background: Background, sessions: Sessions, rng: Random
    ) -> None:
        self.listeners: list[Callable[[Invitation], None]] = []  # Told when one lapses unanswered.
        self._db = db
        self._clock = clock
        self._background = background
        self._sessions = sessions
        self._rng = rng
        self._by_id: dict[int, Invitation] = {}
        self._by_subject: _Index = {}
        self._by_channel: _Index = {}
        self._interrupted: set[int] = set()
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._starting: set[int] = set()
        self._deadlines = Deadlines()

    async def load(self, is_ours: Servers) -> None:
        for invitation in await stored.load_all(self._db):
            if is_ours(invitation.place.guild_id):
                self._keep(invitation)
                if invitation.message_id is None or invitation.status is not Status.OPEN:
                    self._interrupted.add(invitation.id)

    def take_interrupted(self, servers: Servers) -> list[Invitation]:
        """Those whose message the last run may have posted unrecorded, or left looking open."""
        found = [i for i in map(self.get, self._interrupted) if i and servers(i.place.guild_id)]
        self._interrupted -= {invitation.id for invitation in found}
        return found

    def get(self, invitation_id: int) -> Invitation | None:
        return self._by_id.get(invitation_id)

    def open_in(self, channel_id: int) -> list[Invitation]:
        """Oldest first."""
        here = (self._by_id[number] for number in self._by_channel.get(channel_id, ()))
        return [invitation for invitation in here if self._is_open(invitation)]

    async def make(self, invitation: Invitation) -> Invitation:
        """Raises a Refusal if one like it is pending, or was just declined."""
        async with self._lock(invitation):
            for number in list(self._by_subject.get(_subject(invitation), ())):
                other = self._by_id[number]
                if self._clock() >= other.expires:
                    continue
                if other.status is Status.DECLINED and other.host.id == invitation.host.id:
                    raise Refused(Reason.JUST_DECLINED, until=other.expires)
                if other.status is Status.OPEN and not self._gives_way(other):
                    raise AlreadyPending(other)
                if other.status is Status.OPEN:
                    self._announce(await self._save(self._closed(seating.cancelled(other))))
            new_id = await self._db.write(lambda tx: stored.create(tx, invitation))
            return self._keep(replace(invitation, id=new_id))

    async def change(self, invitation_id: int, change: Edit) -> Invitation:
        """Apply a change from `seating`, which may refuse it. Call `shown` if that closes it."""
        async with self._lock(self._open(invitation_id)):
            after = change(self._open(invitation_id))
            return await self._save(after if after.status is Status.OPEN else self._closed(after))

    async def note_posted(self, seen: Invitation, message_id: int) -> None:
        async with self._lock(seen):
            if (invitation := self.get(seen.id)) and seen.id not in self._starting:
                with suppress(StorageUnavailable):  # A press on it brings the id too.
                    await self._save(replace(invitation, message_id=message_id))

    async def shown(self, seen: Invitation) -> None:
        """A closed one is kept until its message says so, and a declined one for a minute."""
        async with self._lock(seen):
            invitation = self.get(seen.id)
            if invitation and invitation.status not in (Status.OPEN, Status.DECLINED):
                with suppress(StorageUnavailable):  # Its deadline tries again.
                    await self._remove(invitation)

    @asynccontextmanager
    async def starting(self, invitation_id: int, change: Edit) -> AsyncIterator[Invitation]:
        """Hold an invitation, with its final seats, while a channel is found for it."""
        async with self._lock(self._open(invitation_id)):
            ready = change(self._open(invitation_id))
            self._starting.add(invitation_id)
        try:
            await self._sessions.require_time_for(ready.players, ready.settings)
            yield ready
        finally:
            self._starting.remove(invitation_id)

    async def start(self, ready: Invitation, place: Place, cause: object) -> LiveMatch:
        """In the invitation's own channel, its message becomes the board."""
        players = seating.seated(ready, self._rng)
        match = self._sessions.deal(ready.kind, players, ready.settings, ready.options)
        if place == ready.place:
            live = await self._sessions.start(
                place, match, lambda tx, _: stored.delete(tx, ready.id), cause, ready.message_id
            )
            self._forget(ready)
            return live
        closed = self._closed(replace(ready, thread_id=place.channel_id))
        live = await self._sessions.start(place, match, lambda tx, _: stored.save(tx, closed))
        self._keep(closed)
        return live

    async def withdraw(self, user_id: int) -> None:
        """Close and delete every invitation that names the user."""
        for seen in list(self._by_id.values()):
            if any(p and p.id == user_id for p in (*seen.players, seen.named)):
                async with self._lock(seen):
                    if (invitation := self.get(seen.id)) and seen.id not in self._starting:
                        await self._remove(invitation)
                        if invitation.status is Status.OPEN:
                            self._announce(seating.cancelled(invitation))

    def tick(self) -> None:
        for due in self._deadlines.take_due(self._clock(), TICKS_AT_ONCE):
            invitation = self._by_id[due]
            # If this try does not remove it, there must be another.
            self._deadlines.add(due, max(invitation.expires, self._clock() + RETRY_STORAGE))
            if not self._sessions.outages.is_down(invitation.place.guild_id):
                self._background.start(self._expire(invitation), f"expiring invitation {due}")

    async def _expire(self, seen: Invitation) -> None:
        async with self._lock(seen):
            invitation = self.get(seen.id)
            if not invitation or self._clock() < invitation.expires or seen.id in self._starting:
                return
            with suppress(StorageUnavailable):
                if invitation.status is Status.OPEN:
                    expired = self._closed(replace(invitation, status=Status.EXPIRED))
                    self._announce(await self._save(expired))
                else:
                    await self._remove(invitation)

    def _announce(self, invitation: Invitation) -> None:
        for listener in self.listeners:
            listener(invitation)

    def _gives_way(self, pending: Invitation) -> bool:
        """A day-long one may have been deleted unheard, so it blocks no longer than others do."""
        made = pending.expires - seating.lifetime(pending.settings)
        is_old = self._clock() - made > seating.lifetime(Settings())
        return is_old and self._is_open(pending) and not pending.rematch_of

    def _closed(self, invitation: Invitation) -> Invitation:
        return replace(invitation, expires=self._clock() + _KEPT_WHEN_CLOSED)

    def _is_open(self, invitation: Invitation) -> bool:
        is_taken = invitation.status is not Status.OPEN or invitation.id in self._starting
        return not is_taken and self._clock() < invitation.expires

    def _open(self, invitation_id: int) -> Invitation:
        invitation = self.get(invitation_id)
        if invitation is None or not self._is_open(invitation):
            raise Refused(Reason.INVITATION_CLOSED)
        return invitation

    def _lock(self, invitation: Invitation) -> asyncio.Lock:
        return self._locks.setdefault(_subject(invitation), asyncio.Lock())

    async def _save(self, invitation: Invitation) -> Invitation:
        await self._db.write(lambda tx: stored.save(tx, invitation))
        return self._keep(invitation)

    def _keep(self, invitation: Invitation) -> Invitation:
        self._by_id[invitation.id] = invitation
        for index, key in self._indexes(invitation):
            index.setdefault(key, {})[invitation.id] = None
        self._deadlines.add(invitation.id, invitation.expires)
        return invitation

    async def _remove(self, invitation: Invitation) -> None:
        await self._db.write(lambda tx: stored.delete(tx, invitation.id))
        self._forget(invitation)

    def _forget(self, invitation: Invitation) -> None:
        del self._by_id[invitation.id]
        self._deadlines.discard(invitation.id)
        for index, key in self._indexes(invitation):
            del index[key][invitation.id]
            if not index[key]:
                del index[key]

    def _indexes(self, invitation: Invitation) -> list[tuple[_Index, object]]:
        channel_id = invitation.place.channel_id
        return [(self._by_subject, _subject(invitation)), (self._by_channel, channel_id)]


def _subject(invitation: Invitation) -> object:
    """Only one may be pending for each: a rematch, a pair on a server, or a host in a channel."""
    if invitation.rematch_of:
        return invitation.rematch_of
    place, host, is_lobby = invitation.place, invitation.host, invitation.is_lobby
    if invitation.named and not is_lobby:
        return place.guild_id or place.channel_id, frozenset((host.id, invitation.named.id))
    return place.channel_id, host.id, is_lobby
