"""What a player did well. Most games earn nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

from rules.cancel import Cancel
from rules.classic.board import Board
from rules.engine.lessons import SIGHT
from rules.engine.tactics import blocks, lasting

_FEWEST_FLAWLESS_MOVES = 8
_SHORTEST_COMBINATION = 3
_FEWEST_CHOICES = 3


class Feat(Enum):
    FLAWLESS = auto()
    """Every move was a best one, in a game of some length."""
    FORCED_WIN = auto()
    """Played out a win in three or more by the shortest way, against the longest defence."""
    ONLY_MOVE = auto()
    """Found the one column that did not lose soon, and it was no plain block."""


@dataclass(frozen=True, slots=True)
class Praise:
    feat: Feat
    number: int
    """The move at which it began."""
    moves: int
    """How many of the player's moves it took."""


@dataclass(frozen=True, slots=True)
class Step:
    """A move, with the mover's score for the best column and for the one played."""

    board: Board
    played: int
    best: int
    got: int

    @property
    def number(self) -> int:
        return self.board.disc_count + 1


def find_praise(own: Sequence[Step], cancel: Cancel | None = None) -> Praise | None:
    """The greatest feat among one player's moves."""
    if len(own) >= _FEWEST_FLAWLESS_MOVES and all(step.got == step.best for step in own):
        return Praise(Feat.FLAWLESS, own[0].number, len(own))
    if own and own[-1].board.play(own[-1].played).winner is not None:
        run = list(takewhile(lambda step: step.best == step.got == own[-1].got, reversed(own)))
        if len(run) >= _SHORTEST_COMBINATION:
            return Praise(Feat.FORCED_WIN, run[-1].number, len(run))
    saves = (step for step in reversed(own) if _is_only_move(step, cancel))
    return next((Praise(Feat.ONLY_MOVE, step.number, 1) for step in saves), None)


def _is_only_move(step: Step, cancel: Cancel | None) -> bool:
    return (
        step.got >= 0
        and not blocks(step.board)
        and len(lasting(step.board, 1, cancel)) >= _FEWEST_CHOICES
        and lasting(step.board, SIGHT, cancel) == [step.played]
    )
