"""What a picture of a Four in a Row game is drawn from."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class BoardView:
    """One game as everyone may see it. A colour is 0 for red or 1 for yellow."""

    moves: str
    names: tuple[str, str] = ("Red", "Yellow")
    """By colour, and not escaped."""
    first: int = 0
    """The colour that moved first."""
    over: bool = False
    winner: int | None = None
    """A colour. Also set for a win by resignation or on time."""
    ending: str = ""
    """A short detail for the banner, such as "by resignation"."""
    no_result: bool = False
    """Stopped or cancelled, which is not a draw."""
    caption: str = ""
    """Such as "Game 2 of 3" or "Win in 3"."""
    score: tuple[str, str] | None = None
    """Series points by colour, such as ("1½", "½")."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a column leads to, with best play, for the player to move."""

    result: int
    """1 for a win, 0 for a draw, -1 for a loss."""
    moves: int
    """The N of "win in N" or "loss in N"."""
    best: bool
