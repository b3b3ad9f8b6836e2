"""Keeps a public message that is not a board up to date, such as a challenge or a lobby."""

import asyncio
import logging
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.chat.faults import DISCORD_ERRORS, describe
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.delivery.channels import Channels
from bot.store.records import Place

log = logging.getLogger(__name__)


class Cards:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels
        # One edit at a time, so that a slow one cannot undo a later one. No change waits on these.
        self._queues: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()

    async def settled(self, message_id: int | None) -> None:
        """Wait for the edits that are under way."""
        async with self._queues.setdefault(message_id, asyncio.Lock()):
            pass

    async def show(
        self, place: Place, message_id: int | None, screen: Screen, click: Reply | None = None
    ) -> None:
        """Through a click on it if that works, and otherwise through the channel."""
        message_id = click.clicked_id if click else message_id
        async with self._queues.setdefault(message_id, asyncio.Lock()):
            if click:
                try:
                    await click.update(screen)
                    return
                except DISCORD_ERRORS as error:
                    log.info("A click could not edit its message (%s).", describe(error))
                    await click.defer()
            if message_id is None:
                return
            if self._channels.granted(place).view_channel and not place.is_out_of_reach:
                with suppress(*DISCORD_ERRORS):
                    await self._channels.message(place, message_id).edit(**screen.to_edit())
                    return
            if editor := self._channels.tokens.editor(message_id):
                with suppress(*DISCORD_ERRORS):  # The next press on it then puts it right.
                    await editor.edit(screen)
