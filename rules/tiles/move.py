"""A move and its notation, such as `1,0 turn=2 rotate=0,0:1`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.errors import IllegalMove
from rules.tiles.pieces import Colour
from rules.tiles.table import Cell, cell_name

_CELL = r"(-?[0-9]{1,9}),(-?[0-9]{1,9})"
# For each word: what may follow its `=`, and how to tell a player so.
_WORDS = {
    "turn": (r"[0-3]", "turn=N, with 0 to 3 quarter turns"),
    "pick": (r"[12]", "pick=1 or pick=2"),
    "wild": ("|".join(Colour), f"wild=COLOUR, with one of {', '.join(Colour)}"),
    "rotate": (rf"{_CELL}:([1-3])", "rotate=X,Y:N, with 1 to 3 quarter turns"),
    "remove": (_CELL, "remove=X,Y"),
}


@dataclass(frozen=True, slots=True)
class Move:
    """Where the tile goes, how it is turned, and what its power-up does."""

    cell: Cell
    turn: int = 0
    pick: int = 1
    wild: Colour | None = None
    rotate: tuple[Cell, int] | None = None
    remove: Cell | None = None

    def __post_init__(self) -> None:
        if self.turn not in (0, 1, 2, 3):
            raise _malformed(f"turn={self.turn}")
        if self.pick not in (1, 2):
            raise _malformed(f"pick={self.pick}")
        if self.wild is not None and self.wild not in tuple(Colour):
            raise _malformed(f"wild={self.wild}")
        if self.rotate is not None and self.rotate[1] not in (1, 2, 3):
            raise _malformed(f"rotate={cell_name(self.rotate[0])}:{self.rotate[1]}")

    @staticmethod
    def parse(text: str) -> Move:
        """Read a move. Raises IllegalMove, naming the word that is wrong."""
        return _parse(text)

    def __str__(self) -> str:
        words = [cell_name(self.cell)]
        if self.turn:
            words.append(f"turn={self.turn}")
        if self.pick != 1:
            words.append(f"pick={self.pick}")
        if self.wild:
            words.append(f"wild={self.wild}")
        if self.rotate:
            words.append(f"rotate={cell_name(self.rotate[0])}:{self.rotate[1]}")
        if self.remove:
            words.append(f"remove={cell_name(self.remove)}")
        return " ".join(words)


def _malformed(word: str) -> IllegalMove:
    name = word.partition("=")[0].lower()
    if name in _WORDS:
        return IllegalMove(f"{word!r} is not allowed: write {_WORDS[name][1]}.")
    return IllegalMove(f"{word!r} is not part of a move. The words are {', '.join(_WORDS)}.")


def _cell(match: re.Match[str]) -> Cell:
    return int(match[1]), int(match[2])


@lru_cache(maxsize=8192)  # Stored games repeat the same moves, and all are replayed at start-up.
def _parse(text: str) -> Move:
    first, *words = text.split() or [""]
    cell = re.fullmatch(_CELL, first)
    if cell is None:
        raise IllegalMove(f"{first!r} is not a cell: a move starts with X,Y, such as 1,0.")
    given: dict[str, re.Match[str]] = {}
    for word in words:
        name, _, value = word.lower().partition("=")
        match = re.fullmatch(_WORDS[name][0], value) if name in _WORDS else None
        if match is None:
            raise _malformed(word)
        if name in given:
            raise IllegalMove(f"{word!r} repeats {name}, which a move can have only once.")
        given[name] = match
    return Move(
        _cell(cell),
        turn=int(given["turn"][0]) if "turn" in given else 0,
        pick=int(given["pick"][0]) if "pick" in given else 1,
        wild=Colour(given["wild"][0]) if "wild" in given else None,
        rotate=(_cell(given["rotate"]), int(given["rotate"][3])) if "rotate" in given else None,
        remove=_cell(given["remove"]) if "remove" in given else None,
    )
