"""Waiting for another process."""

import asyncio
import time

PATIENCE_SECONDS = 60  # Only a failure waits so long, and the machine may be very busy.


async def until(condition, what=None, patience=PATIENCE_SECONDS):
    """Gives the condition's first true value."""
    started = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - started
        assert waited < patience, f"Gave up waiting for {what() if what else condition}"
        await asyncio.sleep(min(0.01 + waited / 4, 0.1))  # Many may be waiting at once.
    return value
