"""A player's puzzle rating: Elo, with each difficulty as an opponent of fixed strength."""

from rules.engine.puzzles import Difficulty

STARTING_RATING = 1000

_STRENGTH = {Difficulty.easy: 1000, Difficulty.medium: 1400, Difficulty.hard: 1800}
_STAKE = 64  # High, so that a strong newcomer is past the easy ones within ten puzzles.


def difficulty_for(rating: int) -> Difficulty:
    return min(Difficulty, key=lambda difficulty: abs(_STRENGTH[difficulty] - rating))


def rating_after(rating: int, difficulty: Difficulty, solved: bool) -> int:
    """`solved` means with no wrong try."""
    expected = 1 / (1 + 10 ** ((_STRENGTH[difficulty] - rating) / 400))
    return rating + round(_STAKE * (solved - expected))
