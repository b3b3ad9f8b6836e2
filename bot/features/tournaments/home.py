"""The calls that a tournament makes in its own channel. All raise Discord's errors but `delete`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.chat import permissions
from bot.chat.faults import DISCORD_ERRORS, Fault, classify, with_text_fallback
from bot.chat.screen import Screen
from bot.delivery.sending import nonce
from bot.features.services import Services
from bot.store.records import Place


class Home:
    def __init__(self, services: Services, place: Place) -> None:
        self._channels = services.channels
        self._threads = services.threads
        self._place = place

    @property
    def granted(self) -> discord.Permissions:
        return self._channels.granted(self._place)

    @property
    def may_post(self) -> bool:
        to_post = permissions.to_post(self._place.parent_id is not None)
        return self.granted.view_channel and getattr(self.granted, to_post)

    async def post(self, screen: Screen, what: str) -> int:
        send = partial(self._channels.channel(self._place).send, nonce=nonce(what))
        return (await with_text_fallback(lambda s: send(**s.to_send()), screen, self.granted)).id

    async def edit(self, message_id: int, screen: Screen) -> bool:
        """False if that message can no longer be edited."""
        try:
            await with_text_fallback(partial(self._edit, message_id), screen, self.granted)
        except DISCORD_ERRORS as error:
            if classify(error) not in (Fault.MESSAGE_GONE, Fault.NOT_EDITABLE):
                raise
            return False
        return True

    async def delete(self, message_id: int) -> None:
        with suppress(*DISCORD_ERRORS):
            await self._channels.message(self._place, message_id).delete()

    async def find(self, is_it: Callable[[discord.Message], bool]) -> int | None:
        """A recent message of the bot's own, which it may have posted just before a crash."""
        own = await self._channels.own_messages(self._place)
        return next((message.id for message in own if is_it(message)), None)

    async def _edit(self, message_id: int, screen: Screen) -> None:
        message = self._channels.message(self._place, message_id)
        try:
            await message.edit(**screen.to_edit())
        except discord.HTTPException as error:
            if classify(error) is not Fault.THREAD_ARCHIVED:
                raise
            # The play is at the tables, so Discord takes a thread with only the card for idle.
            await self._threads.set_archived(self._place, False)
            await message.edit(**screen.to_edit())
