"""A tile move in the making. It lives in its panel's control ids, so it outlives a restart."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules.tiles.move import Move
from rules.tiles.pieces import Colour, Icon, Tile
from rules.tiles.table import Cell, cell_name
from rules.tiles.turn import picked_tile
from rules.tiles.view import SeatView, placements, remove_targets, rotate_targets

NOTHING = "none"  # A menu's value for leaving the power-up unused.
PAGE = "page="  # The start of a menu's value that only turns its page.


@dataclass(frozen=True, slots=True)
class Draft:
    pick: int = 1
    turn: int = 0
    cell: Cell | None = None
    wild: Colour | None = None
    target: Cell | None = None  # The tile to rotate or remove.
    quarters: int = 1
    cell_page: int = 0
    target_page: int = 0

    @staticmethod
    def parse(text: str) -> Draft:
        pick, turn, cell, wild, target, quarters, cell_page, target_page = text.split("/")
        return Draft(
            *(int(pick), int(turn), _cell(cell), _colour(wild), _cell(target)),
            *(int(quarters), int(cell_page), int(target_page)),
        )

    def __str__(self) -> str:
        cell, target = (cell_name(c) if c else NOTHING for c in (self.cell, self.target))
        fields = self.pick, self.turn, cell, self.wild or NOTHING, target, self.quarters
        return "/".join(map(str, (*fields, self.cell_page, self.target_page)))

    def tile(self, view: SeatView) -> Tile:
        return picked_tile(view.hand, self.pick).turned(self.turn)

    def move(self, view: SeatView) -> Move | None:
        """None until a cell is chosen."""
        if self.cell is None:
            return None
        icon = self.tile(view).icon
        rotate = (self.target, self.quarters) if self.target and icon is Icon.ROTATE else None
        remove = self.target if icon is Icon.MINUS else None
        return Move(self.cell, self.turn, self.pick, self.wild, rotate, remove)

    def targets(self, view: SeatView) -> list[Cell]:
        """The tiles that the power-up can rotate or remove from the chosen cell."""
        if self.cell is None:
            return []
        placing = Move(self.cell, self.turn, self.pick)
        return rotate_targets(view, placing) or remove_targets(view, placing)

    def edited(self, view: SeatView, control: str, value: str) -> Draft:
        """The draft after one of the panel's controls was used."""
        draft = self._with(control, value)
        # Another tile or cell can rule out what was chosen after it.
        if draft.cell not in placements(view, draft.pick):
            return replace(draft, cell=None)
        return draft if draft.target in draft.targets(view) else replace(draft, target=None)

    def _with(self, control: str, value: str) -> Draft:
        if value.startswith(PAGE):
            page = int(value.removeprefix(PAGE))
            if control == "cell":
                return replace(self, cell_page=page)
            return replace(self, target_page=page)
        match control:
            case "cell" | "cover":
                return replace(self, cell=_cell(value))
            case "target":
                return replace(self, target=_cell(value))
            case "wild":
                return replace(self, wild=_colour(value))
            case "quarters":
                return replace(self, quarters=int(value))
            case "back":
                return replace(self, cell=None)
            case "show":  # The button's own draft is the one that it chooses.
                return self
            case "turn":  # Only on old panels.
                return replace(self, turn=(self.turn + 1) % 4)
            case "swap":
                return Draft(pick=3 - self.pick, cell=self.cell, cell_page=self.cell_page)
        raise ValueError(f"unknown panel control {control!r}")


def _cell(text: str) -> Cell | None:
    return None if text == NOTHING else Move.parse(text).cell


def _colour(text: str) -> Colour | None:
    return None if text == NOTHING else Colour(text)
