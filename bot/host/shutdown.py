"""Turns Ctrl-C and SIGTERM into a clean exit that cannot hang."""

import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import Coroutine
from contextlib import suppress

GRACE_SECONDS = 4.0

log = logging.getLogger(__name__)


def run_until_stopped(work: Coroutine[None, None, None]) -> None:
    """Run `work` as the process's main job. A stop signal cancels it, once."""
    asyncio.run(_cancel_on_signal(work))


async def _cancel_on_signal(work: Coroutine[None, None, None]) -> None:
    loop = asyncio.get_running_loop()
    task = asyncio.create_task(work)
    watchdog = threading.Timer(GRACE_SECONDS, _exit_now)
    watchdog.daemon = True

    def stop() -> None:
        if watchdog.ident is None:
            log.info("Stopping.")
            watchdog.start()
            task.cancel()

    if sys.platform == "win32":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        await task


def _exit_now() -> None:
    # A dead connection or a compiling solver cannot be interrupted. Every move is committed
    # before it is shown, so there is nothing to wait for.
    log.warning("Still busy after %g seconds; leaving now. Every move is saved.", GRACE_SECONDS)
    os._exit(0)
