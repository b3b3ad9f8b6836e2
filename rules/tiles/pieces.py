"""Tiles, mission cards and the two decks."""

from __future__ import annotations

import random
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

BLANK = "."


class Colour(StrEnum):
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    PURPLE = "purple"


class Shape(StrEnum):
    ROW = "row"
    SQUARE = "square"
    L = "L"


class Icon(StrEnum):
    """A power-up, by the character that stands for it on a tile."""

    WILD = "*"
    ROTATE = "@"
    CROSS = "+"
    MINUS = "-"


LETTERS = {colour: colour.name[0] for colour in Colour}
COLOURS = {letter: colour for colour, letter in LETTERS.items()}
_DOTS = "".join([*COLOURS, BLANK, *Icon])


@dataclass(frozen=True, slots=True)
class Tile:
    """Four dots, clockwise from the top left. `icon` is its unspent power-up, if it has one."""

    dots: str
    icon: Icon | None = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        if len(self.dots) != 4 or any(dot not in _DOTS for dot in self.dots):
            raise ValueError(f"{self.dots!r} is not a tile: write four of {' '.join(_DOTS)}.")
        icons = [icon for icon in Icon for dot in self.dots if dot == icon]
        if len(icons) > 1:
            raise ValueError(f"{self.dots!r} is not a tile: it has more than one power-up.")
        object.__setattr__(self, "icon", icons[0] if icons else None)

    @staticmethod
    def parse(text: str) -> Tile:
        """Read a tile such as `RYG@`. Raises ValueError."""
        return _tile(text.strip().upper())

    def __str__(self) -> str:
        return self.dots

    def turned(self, quarters: int) -> Tile:
        """This tile after that many quarter turns clockwise."""
        cut = -quarters % 4
        return _tile(self.dots[cut:] + self.dots[:cut])

    def spent(self, wild: Colour | None = None) -> Tile:
        """This tile as it lies once placed: its icon is blank, or the colour chosen for it."""
        if self.icon is None:
            return self
        return _tile(self.dots.replace(self.icon, LETTERS[wild] if wild else BLANK))


# Every live game shares one object for each face.
_tile = cache(Tile)


@dataclass(frozen=True, slots=True)
class Mission:
    """A card that asks for four dots of one colour in one shape."""

    colour: Colour
    shape: Shape

    @staticmethod
    def parse(text: str) -> Mission:
        """Read a mission such as `red row` or `purple L`. Raises ValueError."""
        mission = _MISSION_NAMES.get(" ".join(text.lower().split()))
        if mission is None:
            raise ValueError(
                f"{text!r} is not a mission: write a colour ({', '.join(Colour)}) "
                f"and a shape ({', '.join(Shape)})."
            )
        return mission

    def __str__(self) -> str:
        return f"{self.colour} {self.shape}"


def _four_versions(face: str) -> list[str]:
    cycles = ("RYGP", "YGPR", "GPRY", "PRYG")
    return [face.translate(str.maketrans("RYGP", cycle)) for cycle in cycles]


_CYCLED_FACES = "RRYG RRPY RRG. RRP. RYG. RGY. RYP. RPY. RGP. RPG* RYG@ RGP+ RPY-"
_SINGLE_FACES = ("RYGP", "RYPG", "RGYP")

DECK = (
    *(_tile(version) for face in _CYCLED_FACES.split() for version in _four_versions(face)),
    *(_tile(face) for face in _SINGLE_FACES),
)
MISSION_KINDS = tuple(Mission(colour, shape) for colour in Colour for shape in Shape)
MISSIONS = MISSION_KINDS * 2
_MISSION_NAMES = {str(mission).lower(): mission for mission in MISSION_KINDS}


def shuffled_decks(rng: random.Random) -> tuple[tuple[Tile, ...], tuple[Mission, ...]]:
    """Both full decks, top first, ready for `Game.start`."""
    return tuple(rng.sample(DECK, len(DECK))), tuple(rng.sample(MISSIONS, len(MISSIONS)))
