"""What a picture of a Four in a Row game is drawn from."""

from dataclasses import dataclass

from rules.match.state import Ending


@dataclass(frozen=True, slots=True)
class BoardView:
    """One game as everyone may see it. A colour is 0 for red or 1 for yellow."""

    moves: str
    names: tuple[str, str] = ("", "")
    """By colour, and not escaped. The colour's name stands in for an empty one."""
    first: int = 0
    """The colour that moved first."""
    over: bool = False
    winner: int | None = None
    """A colour. Also set for a win by resignation or on time."""
    ending: Ending | None = None
    no_result: bool = False
    """Stopped or cancelled, which is not a draw."""
    caption: str = ""
    """Already translated, such as "Game 2 of 3" or "Win in 3"."""
    score: tuple[str, str] | None = None
    """Series points by colour, such as ("1½", "½")."""
    you: int | None = None
    """The colour that is the reader, on a board that only one person sees."""
    ours: tuple[int, ...] = ()
    """The colours whose names are the bot's own words, which are never cut short."""
    opening: int = 0
    """How many of the discs were there from the start, and so are nobody's moves."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a column leads to, with best play, for the player to move."""

    result: int
    """1 for a win, 0 for a draw, -1 for a loss."""
    moves: int
    """The N of "win in N" or "loss in N"."""
    best: bool
