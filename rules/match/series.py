"""Best of N between seats 0 and 1. A single game is a series of one."""

from __future__ import annotations

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Series:
    best_of: int = 1
    results: tuple[int | None, ...] = ()  # The winning seat of each game; None for a draw.
    forfeited_by: int | None = None
    cut_short: bool = False  # Both players have left, so it ends as it stands.

    def after(self, winner: int | None) -> Series:
        return replace(self, results=(*self.results, winner))

    @property
    def points(self) -> tuple[float, float]:
        halves = self.results.count(None) / 2
        return self.results.count(0) + halves, self.results.count(1) + halves

    @property
    def is_over(self) -> bool:
        games_left = 0 if self.cut_short else self.best_of - len(self.results)
        first, second = self.points
        return self.forfeited_by is not None or games_left == 0 or abs(first - second) > games_left

    @property
    def winner(self) -> int | None:
        """The seat that took the series; None while it runs, or if it was drawn."""
        if self.forfeited_by is not None:
            return 1 - self.forfeited_by
        first, second = self.points
        return int(second > first) if self.is_over and first != second else None
