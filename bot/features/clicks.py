"""Routes every click by its control's id.

Not through discord.py's DynamicItem, which leaves some clicks unanswered and can be unregistered
for all messages by one expiring view.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import get_type_hints

import discord
from discord.ext import commands

from bot.chat.refusals import Denied
from bot.features.feature import Control, Feature
from bot.features.services import Services
from render.common.language import N_


@dataclass(frozen=True, slots=True)
class _Route:
    handler: Callable[..., Awaitable[None]]
    readers: list[Callable[[str], object]]
    throttled: bool


class Clicks(Feature):
    def __init__(self, services: Services, features: Iterable[commands.Cog]) -> None:
        super().__init__(services)
        self._routes: dict[str, _Route] = {}
        for feature in features:
            for _, handler in inspect.getmembers(feature, inspect.ismethod):
                marked = getattr(handler, "control", None)
                if isinstance(marked, Control):
                    assert marked.name not in self._routes, marked.name
                    self._routes[marked.name] = _Route(handler, _readers(handler), marked.throttled)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        async with self.answering(interaction) as reply:
            name, *texts = reply.control_id.split(":")
            try:
                route = self._routes[name]
                arguments = [read(text) for read, text in zip(route.readers, texts, strict=True)]
            except (KeyError, ValueError):
                raise Denied(N_("That control no longer works. Run the command again.")) from None
            if route.throttled:
                self.services.throttle.spend(reply.user_id)
            await route.handler(reply, *arguments)


def _readers(handler: Callable[..., object]) -> list[Callable[[str], object]]:
    """Each argument after the reply is read by its annotation: its `parse`, or the type itself."""
    _reply, *kinds, _returns = get_type_hints(handler).values()
    return [getattr(kind, "parse", kind) for kind in kinds]
