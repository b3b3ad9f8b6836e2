"""The keycap reactions under a board: adding, reading and clearing them."""

import logging
from collections.abc import Callable
from contextlib import suppress
from itertools import product

import discord

from bot.sessions.background import Background
from bot.sessions.live import LiveMatch
from bot.ui.faults import DISCORD_ERRORS, Fault, backoff, classify, describe, seconds_to_wait
from bot.ui.venue import Venues
from rules.classic.board import COLUMNS
from rules.games import Kind

log = logging.getLogger(__name__)

_VARIATION_SELECTOR = "\ufe0f"
KEYCAPS = [f"{column}{_VARIATION_SELECTOR}\u20e3" for column in COLUMNS]
_COLUMNS = {f"{column}\u20e3": column for column in COLUMNS}
_TRIES = 6


def column_of(emoji: discord.PartialEmoji) -> int | None:
    return _COLUMNS.get(emoji.name.replace(_VARIATION_SELECTOR, ""))


class Reactions:
    def __init__(self, venues: Venues, background: Background) -> None:
        self._venues = venues
        self._background = background

    def wants_seeding(self, live: LiveMatch) -> bool:
        match, delivery = live.match, live.delivery
        if delivery.seeded or match.outcome or match.game.kind is not Kind.CLASSIC:
            return False
        allowed, venue = self._venues.permissions(live), self._venues.of(live)
        if venue.is_seeding or (venue.seed_after and self._venues.clock() < venue.seed_after):
            return False
        may_react = allowed.add_reactions and allowed.read_message_history
        return may_react and self._venues.may_touch(live)

    def tend(self, live: LiveMatch, then: Callable[[LiveMatch], None]) -> None:
        """Add a new board's keycaps, or clear a finished one's, without holding up play."""
        delivery, venue = live.delivery, self._venues.of(live)
        if delivery.message_id is None or venue.is_seeding:
            return
        message = self._venues.message(live.place, delivery.message_id)
        if venue.may_have_leftovers and delivery.clears_reactions and not live.match.outcome:
            venue.may_have_leftovers = False
            self._background.start(self._sweep(live, message), f"tidying match {live.id}")
        has_keycaps = delivery.seeded or venue.seed_after
        if self.wants_seeding(live):
            venue.is_seeding = True
            self._background.start(self._seed(live, message, then), f"seeding match {live.id}")
        elif live.match.outcome and delivery.clears_reactions and has_keycaps:
            delivery.seeded, venue.seed_after = False, None
            self._background.start(self._clear(message), f"clearing match {live.id}")

    async def take_off(self, live: LiveMatch, event: discord.RawReactionActionEvent) -> bool:
        """Remove a player's reaction, so that they can press it again. False if the bot may not."""
        if not self._venues.permissions(live).manage_messages:
            return False
        message = self._venues.message(live.place, event.message_id)
        try:
            await message.remove_reaction(event.emoji, discord.Object(event.user_id))
        except DISCORD_ERRORS as error:
            log.info("Match %d: could not remove a reaction (%s).", live.id, describe(error))
            if classify(error) is Fault.FORBIDDEN:
                self._venues.note_refused(live, "manage_messages")
                return False
            self._venues.of(live).may_have_leftovers = True
        return True

    async def _sweep(self, live: LiveMatch, message: discord.PartialMessage) -> None:
        if not self._venues.permissions(live).read_message_history:
            return
        users = [discord.Object(player.id) for player in live.match.players if player.id]
        with suppress(*DISCORD_ERRORS):
            reactions = (await message.fetch()).reactions
            tapped = [r.emoji for r in reactions if r.count > r.me and r.emoji in KEYCAPS]
            for keycap, user in product(tapped, users):
                await message.remove_reaction(keycap, user)

    async def _seed(
        self, live: LiveMatch, message: discord.PartialMessage, then: Callable[[LiveMatch], None]
    ) -> None:
        delivery, venue = live.delivery, self._venues.of(live)
        venue.seed_after = None
        try:
            for keycap in KEYCAPS:
                if delivery.message_id != message.id or live.match.outcome:
                    break
                await message.add_reaction(keycap)
        except DISCORD_ERRORS as error:
            log.warning("Match %d: could not add a reaction (%s).", live.id, describe(error))
            self._note_failure(live, error)
        finally:
            venue.is_seeding = False
        if delivery.message_id == message.id and not venue.seed_after:
            delivery.seeded = venue.is_unsaved = True
        then(live)

    def _note_failure(self, live: LiveMatch, error: Exception) -> None:
        """Try again later if that may help. The buttons work either way."""
        fault, venue = classify(error), self._venues.of(live)
        if fault is Fault.FORBIDDEN:
            self._venues.note_refused(live, "add_reactions")
        elif fault in (Fault.RATE_LIMITED, Fault.PASSING) and venue.seed_failures < _TRIES:
            wait = backoff(venue.seed_failures, seconds_to_wait(error))
            venue.seed_after = self._venues.clock() + wait
            venue.seed_failures += 1

    async def _clear(self, message: discord.PartialMessage) -> None:
        with suppress(*DISCORD_ERRORS):
            await message.clear_reactions()
