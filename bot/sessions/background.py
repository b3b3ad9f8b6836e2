"""Tasks that nobody awaits."""

import asyncio
import logging
from collections.abc import Coroutine

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 2.0


class Background:
    """Keeps tasks alive, logs their failures and lets them finish at shutdown."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    def start(self, work: Coroutine[None, None, None], name: str) -> None:
        if self._closed:
            work.close()
            return
        task = asyncio.create_task(work, name=name)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    async def idle(self) -> None:
        """Wait until no task is left, counting those that the others start."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def close(self) -> None:
        self._closed = True
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_SECONDS_TO_FINISH)
        # Cancelling can wedge discord.py's rate limiter, which no longer matters here.
        for task in self._tasks:
            task.cancel()
        await self.idle()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Failed: %s.", task.get_name(), exc_info=error)
