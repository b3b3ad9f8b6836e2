"""When each id next needs attention."""

import heapq
from datetime import datetime


class Deadlines:
    """Keeps only an id's earliest time. Whoever takes it off asks for the next."""

    def __init__(self) -> None:
        self._times: dict[int, datetime] = {}
        self._heap: list[tuple[datetime, int]] = []

    def add(self, key: int, at: datetime) -> None:
        if key not in self._times or at < self._times[key]:
            self._times[key] = at
            heapq.heappush(self._heap, (at, key))
            self._compact()

    def discard(self, key: int) -> None:
        self._times.pop(key, None)
        self._compact()

    def take_due(self, now: datetime, most: int) -> list[int]:
        due: list[int] = []
        while self._heap and self._heap[0][0] <= now and len(due) < most:
            at, key = heapq.heappop(self._heap)
            if self._times.get(key) == at:
                del self._times[key]
                due.append(key)
        return due

    def _compact(self) -> None:
        # Replaced entries may lie a day ahead, so they cannot be left to fall off by themselves.
        if len(self._heap) > 2 * len(self._times) + 64:
            self._heap = sorted((at, key) for key, at in self._times.items())
