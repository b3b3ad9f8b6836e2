"""What the features that ask the solver share."""

from collections.abc import Callable
from typing import TypeVar

from bot.chat.reply import Reply
from bot.features.feature import Feature
from bot.sessions.refusals import Reason
from bot.sessions.workers import Priority
from render.common.language import N_
from rules.cancel import Cancel, Cancelled
from rules.engine import solver
from rules.errors import Refused

_T = TypeVar("_T")

_WARMING_UP = N_("⏳ The solver is warming up. Please wait: it can take a minute the first time.")


class SolverFeature(Feature):
    async def prepare(self, reply: Reply) -> None:
        await reply.defer(thinking=True)
        if not solver.is_loaded():
            await reply.progress(reply.say(_WARMING_UP))

    async def prepare_edit(self, reply: Reply) -> None:
        """For a click that edits its own message, which may be older than this process."""
        await reply.defer()
        if not solver.is_loaded():
            await reply.private(reply.say(_WARMING_UP))

    async def think(self, work: Callable[[Cancel], _T], priority: Priority = Priority.STUDY) -> _T:
        """The work also draws its picture, so that one bounded queue holds all of it."""
        try:
            return await self.services.pool.run(work, priority)
        except Cancelled:
            raise Refused(Reason.ENGINE_BUSY) from None  # The bot is stopping.
