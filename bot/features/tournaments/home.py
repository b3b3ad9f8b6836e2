"""The calls that a tournament makes in its own channel. All raise Discord's errors but `delete`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.chat import permissions
from bot.chat.faults import DISCORD_ERRORS, Fault, classify, with_text_fallback
from bot.chat.screen import Screen
from bot.delivery.channels import Channels
from bot.delivery.sending import nonce
from bot.store.records import Place

_MESSAGES_SEARCHED = 100


class Home:
    def __init__(self, channels: Channels, place: Place) -> None:
        self._channels = channels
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
        message = self._channels.message(self._place, message_id)
        try:
            await with_text_fallback(lambda s: message.edit(**s.to_edit()), screen, self.granted)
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
        if self.granted.read_message_history:
            async for message in self._channels.channel(self._place).history(
                limit=_MESSAGES_SEARCHED
            ):
                if self._channels.is_bot(message.author.id) and is_it(message):
                    return message.id
        return None
