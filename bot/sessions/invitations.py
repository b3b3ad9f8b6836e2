"""Challenges and lobbies, from being made until they start a match or lapse."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from random import Random
from weakref import WeakValueDictionary

from bot.sessions import seating
from bot.sessions.background import Background
from bot.sessions.deadlines import Deadlines
from bot.sessions.live import LiveMatch
from bot.sessions.refusals import Reason
from bot.sessions.sessions import RETRY_STORAGE, TICKS_AT_ONCE, Clock, Servers, Sessions
from bot.store import invitations as stored
from bot.store.database import Database
from bot.store.errors import StorageUnavailable
from bot.store.records import Invitation, Place, Status
from rules.errors import Refusal, Refused

Edit = Callable[[Invitation], Invitation]

_QUIET_AFTER_DECLINE = timedelta(minutes=1)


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
        self._by_subject: dict[object, int] = {}
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._starting: set[int] = set()
        self._deadlines = Deadlines()

    async def load(self, is_ours: Servers) -> None:
        for invitation in await stored.load_all(self._db):
            if is_ours(invitation.place.guild_id):
                self._keep(invitation)

    async def make(self, invitation: Invitation) -> Invitation:
        """Raises a Refusal if one like it is pending, or was just declined."""
        async with self._lock(invitation):
            other = self._by_id.get(self._by_subject.get(_subject(invitation), 0))
            if other and self._clock() < other.expires:
                if other.status is Status.DECLINED:
                    raise Refused(Reason.JUST_DECLINED, until=other.expires)
                raise AlreadyPending(other)
            new_id = await self._db.write(lambda tx: stored.create(tx, invitation))
            return self._keep(replace(invitation, id=new_id))

    async def change(self, invitation_id: int, change: Edit) -> Invitation:
        """Apply a change from `seating`, which may refuse it."""
        async with self._lock(self._open(invitation_id)):
            after = change(self._open(invitation_id))
            if after.status is Status.DECLINED:
                after = replace(after, expires=self._clock() + _QUIET_AFTER_DECLINE)
            elif after.status is not Status.OPEN:
                await self._remove(after)
                return after
            await self._db.write(lambda tx: stored.save(tx, after))
            return self._keep(after)

    @asynccontextmanager
    async def starting(self, invitation_id: int, change: Edit) -> AsyncIterator[Invitation]:
        """Hold an invitation, with its final seats, while a channel is found for it."""
        async with self._lock(self._open(invitation_id)):
            ready = change(self._open(invitation_id))
            self._starting.add(invitation_id)
        try:
            yield ready
        finally:
            self._starting.remove(invitation_id)

    async def start(self, ready: Invitation, place: Place) -> LiveMatch:
        players = seating.seated(ready, self._rng)
        match = self._sessions.deal(ready.kind, players, ready.settings, ready.options)
        live = await self._sessions.start(place, match, lambda tx, _: stored.delete(tx, ready.id))
        self._forget(ready)
        return live

    async def withdraw(self, user_id: int) -> None:
        """Close every open invitation that names the user."""
        for invitation in list(self._by_id.values()):
            if any(p and p.id == user_id for p in (*invitation.players, invitation.named)):
                with suppress(Refused):
                    self._announce(await self.change(invitation.id, seating.cancelled))

    def tick(self) -> None:
        for due in self._deadlines.take_due(self._clock(), TICKS_AT_ONCE):
            self._background.start(self._expire(self._by_id[due]), f"expiring invitation {due}")

    async def _expire(self, seen: Invitation) -> None:
        async with self._lock(seen):
            invitation = self._by_id.get(seen.id)
            if invitation is None:
                return
            now = self._clock()
            # If this try does not remove it, there must be another.
            self._deadlines.add(seen.id, max(invitation.expires, now + RETRY_STORAGE))
            if now < invitation.expires or seen.id in self._starting:
                return
            with suppress(StorageUnavailable):
                await self._remove(invitation)
                if invitation.status is Status.OPEN:
                    self._announce(replace(invitation, status=Status.EXPIRED))

    def _announce(self, invitation: Invitation) -> None:
        for listener in self.listeners:
            listener(invitation)

    def _open(self, invitation_id: int) -> Invitation:
        invitation = self._by_id.get(invitation_id)
        if (
            invitation is None
            or invitation.status is not Status.OPEN
            or invitation_id in self._starting
            or self._clock() >= invitation.expires
        ):
            raise Refused(Reason.INVITATION_CLOSED)
        return invitation

    def _lock(self, invitation: Invitation) -> asyncio.Lock:
        return self._locks.setdefault(_subject(invitation), asyncio.Lock())

    def _keep(self, invitation: Invitation) -> Invitation:
        self._by_id[invitation.id] = invitation
        self._by_subject[_subject(invitation)] = invitation.id
        self._deadlines.add(invitation.id, invitation.expires)
        return invitation

    async def _remove(self, invitation: Invitation) -> None:
        await self._db.write(lambda tx: stored.delete(tx, invitation.id))
        self._forget(invitation)

    def _forget(self, invitation: Invitation) -> None:
        del self._by_id[invitation.id]
        self._deadlines.discard(invitation.id)
        if self._by_subject.get(_subject(invitation)) == invitation.id:
            del self._by_subject[_subject(invitation)]


def _subject(invitation: Invitation) -> object:
    """Only one may be pending for each: a rematch, a pair on a server, or a host in a channel."""
    if invitation.rematch_of:
        return invitation.rematch_of
    place, host, is_lobby = invitation.place, invitation.host, invitation.is_lobby
    if invitation.named and not is_lobby:
        return place.guild_id, frozenset((host.id, invitation.named.id))
    return place.channel_id, host.id, is_lobby
