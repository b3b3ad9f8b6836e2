"""Skill ratings, by openskill's Plackett-Luce model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from openskill.models import PlackettLuce

STARTING_RATING = 1500
GAMES_TO_ESTABLISH = 5
OPPONENTS_TO_ESTABLISH = 3
RATED_GAMES_A_DAY = 10  # Between the same two players.

_POINTS_PER_UNIT = 40
_MODEL = PlackettLuce()


@dataclass(frozen=True, slots=True)
class Skill:
    mean: float = _MODEL.mu
    uncertainty: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """What players see. Not openskill's ordinal, which two friends could raise by drawing."""
        return STARTING_RATING + round((self.mean - _MODEL.mu) * _POINTS_PER_UNIT)


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Everyone's skill after one game. Place 1 is best, and ties share a place."""
    teams = [[_MODEL.rating(skill.mean, skill.uncertainty)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Skill(player.mu, player.sigma) for (player,) in rated]
