"""A match's channel, as far as the bot knows it: what it may do there, and what has gone wrong."""

from collections.abc import Set
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from weakref import WeakKeyDictionary

import discord
from discord import Permissions

from bot.sessions.live import LiveMatch
from bot.sessions.sessions import Clock
from bot.store.records import DIRECT_MESSAGES, Place
from bot.ui import permissions

# Too many 403s get a bot's address banned, so a refused call is not soon repeated.
REMEMBER_REFUSAL = timedelta(minutes=10)
_BURIED_UNDER = 15


@dataclass(slots=True)
class Venue:
    """What is known of one match's channel. None of it needs to survive a restart."""

    is_gone: bool = False
    is_locked: bool = False
    below: tuple[int, ...] = ()  # The newest messages under the board.
    posted_at: datetime | None = None
    sent_at: datetime | None = None  # When the newest board left.
    seen_position: int = -1  # The gateway can confirm a board before its call returns.
    is_unsaved: bool = False
    is_seeding: bool = False
    told_of_storage: bool = False
    failures: int = 0
    not_before: datetime | None = None
    refused_until: dict[str, datetime] = field(default_factory=dict)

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
        self._clock = clock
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
        allowed = Permissions(self.granted(live.place).value)
        now = self._clock()
        for flag, until in self.of(live).refused_until.items():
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
        self.of(live).refused_until[flag] = self._clock() + REMEMBER_REFUSAL

    def may_post(self, live: LiveMatch) -> bool:
        allowed = self.permissions(live)
        flag = permissions.to_post(live.place.parent_id is not None)
        return allowed.view_channel and getattr(allowed, flag) and not self.of(live).is_locked
