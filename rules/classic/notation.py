"""Reads a game's moves as people type or paste them."""

import re
import unicodedata
from enum import Enum

from rules.classic.board import HEIGHT, Board, parse_column
from rules.errors import IllegalMove

LONGEST_TEXT = 1000

# The board's own "Moves: 4453", in any language. A label with a digit in it is not one.
_LABEL = re.compile(r"^[^\d:]*:")
# Separators, quotes, Discord's markup, and what makes a digit a keycap or sets its direction.
# A full stop or ")" counts only at the end, or the numbered list "1. 4 4" would be read as 144.
_FILLER = re.compile(
    r"""[\s,;、"'“”‘’`*_(\[\]>\ufe0f\u20e3\u200b-\u200f\u2066-\u2069\ufeff-]|[.)](?!.*\d)""",
    re.DOTALL,
)


class Problem(Enum):
    """The values are the reasons in English."""

    NOT_A_COLUMN = "A move is a column from 1 to 7. Write the moves like 4453."
    COLUMN_FULL = "Column {symbol} is full."
    GAME_OVER = "The game is already over."
    TOO_LONG = "That is too long for a game. Write the moves like 4453."


class BadMoves(IllegalMove):
    """Move `number`, counted from 1 and written as `symbol`, has this `problem`.

    With TOO_LONG no move is to blame: `number` is 0 and `symbol` is empty.
    """

    def __init__(self, problem: Problem, number: int = 0, symbol: str = "") -> None:
        reason = problem.value.format(symbol=symbol)
        super().__init__(f"Move {number} ({symbol!r}): {reason}" if number else reason)
        self.problem = problem
        self.number = number
        self.symbol = symbol


def read_moves(text: str) -> str:
    """The digits of a legal game, from "4453", "4 4 5 3", "4,4,5,3" or "Moves: 4453".

    Raises BadMoves.
    """
    if len(text) > LONGEST_TEXT:
        raise BadMoves(Problem.TOO_LONG)
    text = _LABEL.sub("", unicodedata.normalize("NFKC", text))
    moves = _FILLER.sub("", text)
    board = Board()
    for number, symbol in enumerate(moves, start=1):
        try:
            column = parse_column(symbol)
        except IllegalMove:
            raise BadMoves(Problem.NOT_A_COLUMN, number, symbol) from None
        if board.is_over:
            raise BadMoves(Problem.GAME_OVER, number, symbol)
        if board.height(column) == HEIGHT:
            raise BadMoves(Problem.COLUMN_FULL, number, symbol)
        board = board.play(column)
    return moves
