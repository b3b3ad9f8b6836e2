"""The reactions under one board: adding, reading and clearing them."""

import logging
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import product

import discord

from bot.chat.faults import DISCORD_ERRORS, Fault, backoff, classify, describe, seconds_to_wait
from bot.delivery.access import Access
from bot.sessions.live import Clock

log = logging.getLogger(__name__)

_VARIATION_SELECTOR = "\ufe0f"  # Clients send an emoji with it or without.
_TRIES = 6


class Reactions:
    def __init__(self, moves: Mapping[str, str], access: Access, clock: Clock) -> None:
        self._moves = moves
        self._access = access
        self._clock = clock
        self._failures = 0
        self._is_seeding = False
        self._retry_at: datetime | None = None
        # One that a player left on swallows their next tap, which only takes it off.
        self._may_have_leftovers = False

    def move_of(self, emoji: discord.PartialEmoji) -> str | None:
        bare = emoji.name.replace(_VARIATION_SELECTOR, "")
        return next(
            (m for e, m in self._moves.items() if e.replace(_VARIATION_SELECTOR, "") == bare), None
        )

    @property
    def is_seeding(self) -> bool:
        return self._is_seeding

    @property
    def retry_at(self) -> datetime | None:
        """Set while only some have been added."""
        return self._retry_at

    @property
    def can_seed(self) -> bool:
        if not self._moves or self._is_seeding:
            return False
        if self._retry_at and self._clock() < self._retry_at:
            return False
        allowed = self._access.allowed
        return allowed.add_reactions and allowed.read_message_history and self._access.may_touch

    def begin_seeding(self) -> None:
        self._is_seeding, self._retry_at = True, None

    async def seed(self, message_id: int, is_wanted: Callable[[], bool]) -> None:
        """A failure is tried again later if that may help. The buttons work either way."""
        try:
            for emoji in self._moves:
                if is_wanted():
                    await self._access.message(message_id).add_reaction(emoji)
        except DISCORD_ERRORS as error:
            log.warning("Could not add a reaction to message %d (%s).", message_id, describe(error))
            fault = classify(error)
            if fault is Fault.FORBIDDEN:
                self._access.note_refused("add_reactions")
            elif fault in (Fault.RATE_LIMITED, Fault.PASSING) and self._failures < _TRIES:
                self._retry_at = self._clock() + backoff(self._failures, seconds_to_wait(error))
                self._failures += 1
        finally:
            self._is_seeding = False

    async def take_off(self, event: discord.RawReactionActionEvent) -> bool:
        """Remove a player's reaction, so that they can press it again. False if the bot may not."""
        if not self._access.allowed.manage_messages:
            return False
        message = self._access.message(event.message_id)
        try:
            await message.remove_reaction(event.emoji, discord.Object(event.user_id))
        except DISCORD_ERRORS as error:
            log.info("Could not remove a reaction from %d (%s).", message.id, describe(error))
            if classify(error) is Fault.FORBIDDEN:
                self._access.note_refused("manage_messages")
                return False
            self.suspect_leftovers()
        return True

    def suspect_leftovers(self) -> None:
        self._may_have_leftovers = bool(self._moves)

    def take_suspicion(self) -> bool:
        suspected, self._may_have_leftovers = self._may_have_leftovers, False
        return suspected

    async def sweep(self, message_id: int, user_ids: Iterable[int]) -> None:
        if not self._access.allowed.read_message_history:
            return
        message = self._access.message(message_id)
        with suppress(*DISCORD_ERRORS):
            reactions = (await message.fetch()).reactions
            tapped = [r.emoji for r in reactions if r.count > r.me and r.emoji in self._moves]
            for emoji, user_id in product(tapped, user_ids):
                await message.remove_reaction(emoji, discord.Object(user_id))

    async def clear(self, message_id: int) -> None:
        self._retry_at = None
        with suppress(*DISCORD_ERRORS):
            await self._access.message(message_id).clear_reactions()
