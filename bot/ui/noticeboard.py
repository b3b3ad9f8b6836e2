"""Keeps the message of a challenge or a lobby up to date."""

import asyncio
import logging
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.store.records import Invitation
from bot.ui.faults import DISCORD_ERRORS, describe
from bot.ui.reply import Reply
from bot.ui.screen import Screen
from bot.ui.venue import Venues

log = logging.getLogger(__name__)


class Noticeboard:
    def __init__(self, venues: Venues) -> None:
        self._venues = venues
        # One edit at a time, so that a slow one cannot undo a later one. No change waits on these.
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def show(
        self, invitation: Invitation, screen: Screen, click: Reply | None = None
    ) -> None:
        """Through the click if that works, and otherwise through the channel."""
        async with self._queues.setdefault(invitation.id, asyncio.Lock()):
            if click:
                try:
                    await click.update(screen)
                    return
                except DISCORD_ERRORS as error:
                    log.info("A click could not edit its invitation (%s).", describe(error))
                    await click.defer()
            place, message_id = invitation.place, invitation.message_id
            if message_id and self._venues.granted(place).view_channel:
                with suppress(*DISCORD_ERRORS):  # Its buttons then say that it is closed.
                    await self._venues.message(place, message_id).edit(**screen.to_edit())
