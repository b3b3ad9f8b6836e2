"""Waiting for another process."""

import asyncio
import time

PATIENCE_SECONDS = 60  # Only a failure waits so long, and the machine may be very busy.


async def until(condition, what=None):
    """Gives the condition's first true value."""
    limit = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < limit, f"Gave up waiting for {what() if what else condition}"
        await asyncio.sleep(0.01)
    return value
