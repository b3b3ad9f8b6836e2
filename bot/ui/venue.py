"""A match's channel, as far as the bot knows it: what it may do there, and what has gone wrong."""

from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from weakref import WeakKeyDictionary

import discord
from discord import Permissions

from bot.sessions.live import LiveMatch
from bot.sessions.sessions import Clock
from bot.store.records import DIRECT_MESSAGES, Place
from bot.ui import permissions
from bot.ui.faults import DISCORD_ERRORS

# Too many 403s get a bot's address banned, so a refused call is not soon repeated.
REMEMBER_REFUSAL = timedelta(minutes=10)
_BURIED_UNDER = 15


@dataclass(slots=True)
class Venue:
    """What is known of one match's channel. None of it needs to survive a restart."""

    is_gone: bool = False
    is_locked: bool = False  # As last heard. An archived thread is not in the cache to ask.
    below: tuple[int, ...] = ()  # The newest messages under the board.
    posted_at: datetime | None = None
    sent_at: datetime | None = None  # When the newest board left.
    seen_position: int = -1  # The gateway can confirm a board before its call returns.
    is_unsaved: bool = False
    is_seeding: bool = False
    seed_after: datetime | None = None
    seed_failures: int = 0
    # A keycap that a player left on swallows their next tap, which only takes it off.
    may_have_leftovers: bool = False
    quick_deletions: int = 0  # Boards in a row that were deleted as soon as they were posted.
    told_of_storage: bool = False
    failures: int = 0
    not_before: datetime | None = None
    refused_until: dict[str, datetime] = field(default_factory=dict)
    granted_when_refused: Permissions | None = None

    @property
    def is_buried(self) -> bool:
        return len(self.below) >= _BURIED_UNDER

    def note_below(self, message_id: int) -> None:
        self.below = (*self.below[-2 * _BURIED_UNDER :], message_id)

    def note_deleted(self, message_ids: Set[int]) -> None:
        self.below = tuple(other for other in self.below if other not in message_ids)


class Venues:
    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self._client = client
        self.clock = clock
        self._venues: WeakKeyDictionary[LiveMatch, Venue] = WeakKeyDictionary()

    def of(self, live: LiveMatch) -> Venue:
        venue = self._venues.get(live)
        if venue is None:
            venue = self._venues[live] = Venue()
        return venue

    def is_bot(self, user_id: int) -> bool:
        return self._client.user is not None and self._client.user.id == user_id

    def channel(self, place: Place) -> discord.PartialMessageable:
        guild_id = place.guild_id or None
        return self._client.get_partial_messageable(place.channel_id, guild_id=guild_id)

    def message(self, place: Place, message_id: int) -> discord.PartialMessage:
        return self.channel(place).get_partial_message(message_id)

    def permissions(self, live: LiveMatch) -> Permissions:
        """What the bot may do there, less whatever Discord has lately refused it."""
        allowed, venue = Permissions(self.granted(live.place).value), self.of(live)
        if allowed != venue.granted_when_refused:
            venue.refused_until.clear()  # Someone has changed them since.
        now = self.clock()
        for flag, until in venue.refused_until.items():
            if now < until:
                setattr(allowed, flag, False)
        return allowed

    def granted(self, place: Place) -> Permissions:
        if place.guild_id == DIRECT_MESSAGES:
            return permissions.IN_DIRECT_MESSAGES
        guild = self._client.get_guild(place.guild_id)
        # A thread takes its rights from its parent, and leaves the cache when it is archived.
        channel = guild.get_channel(place.parent_id or place.channel_id) if guild else None
        if guild is None or channel is None or not isinstance(guild.me, discord.Member):
            return permissions.NEEDED  # Unknown, so try and see.
        granted = channel.permissions_for(guild.me)
        if place.parent_id and not granted.send_messages:
            # discord.py hides these where Send Messages is off, which a thread does not need.
            granted |= Permissions(attach_files=True, embed_links=True)
        return granted

    def note_refused(self, live: LiveMatch, flag: str) -> None:
        venue = self.of(live)
        venue.refused_until[flag] = self.clock() + REMEMBER_REFUSAL
        venue.granted_when_refused = self.granted(live.place)

    def is_locked(self, live: LiveMatch) -> bool:
        guild = self._client.get_guild(live.place.guild_id) if live.place.parent_id else None
        thread = guild.get_thread(live.place.channel_id) if guild else None
        return thread.locked if thread else self.of(live).is_locked

    def may_touch(self, live: LiveMatch) -> bool:
        """Whether the bot can edit, delete or react to its messages there."""
        return self.permissions(live).view_channel and not self.is_locked(live)

    def may_post(self, live: LiveMatch) -> bool:
        flag = permissions.to_post(live.place.parent_id is not None)
        return self.may_touch(live) and getattr(self.permissions(live), flag)

    async def delete(self, live: LiveMatch, message_id: int) -> None:
        """Tidy away one of the bot's own messages, if that can be done."""
        if self.may_touch(live):
            with suppress(*DISCORD_ERRORS):
                await self.message(live.place, message_id).delete()
