"""One turn on the table: what it may do, and what it completes. Games and previews share it."""

from __future__ import annotations

from dataclasses import dataclass

from rules.errors import IllegalMove
from rules.tiles.move import Move
from rules.tiles.patterns import Pattern, changed_dots, new_patterns
from rules.tiles.pieces import MISSION_KINDS, Colour, Icon, Mission, Tile
from rules.tiles.table import Cell, Dot, Table, cell_name


@dataclass(frozen=True, slots=True)
class Completion:
    """A mission, and the four dots that completed it."""

    mission: Mission
    dots: Pattern


@dataclass(frozen=True, slots=True)
class TurnReport:
    """What everyone saw a player do."""

    seat: int
    tile: Tile  # As it lies: turned, with its icon spent.
    cell: Cell
    covered: bool
    wild: Colour | None
    rotated: tuple[Cell, int] | None  # The cell, and its quarter turns clockwise.
    removed: tuple[Cell, Tile] | None
    completed: tuple[Completion, ...]


def picked_tile(hand: tuple[Tile, ...], pick: int) -> Tile:
    if not 1 <= pick <= len(hand):
        raise IllegalMove(f"There is no tile {pick} to pick: you have only {len(hand)}.")
    return hand[pick - 1]


def why_not_place(table: Table, tile: Tile, cell: Cell) -> str | None:
    if cell in table.stacks:
        if tile.icon is not Icon.CROSS:
            return f"{cell_name(cell)} is taken, and only a cross may go on top of a tile."
    elif not table.touches(cell):
        return f"{cell_name(cell)} does not share a side with a tile in play."
    return None


def why_not_remove(table: Table, placed: Cell, target: Cell) -> str | None:
    """`table` already has the tile that was just placed."""
    if target == placed:
        return "A power-up acts on another tile, not on the one you are placing."
    if target not in table.stacks:
        return f"There is no tile at {cell_name(target)}."
    return None


def why_not_rotate(table: Table, placed: Cell, target: Cell) -> str | None:
    """`table` already has the tile that was just placed."""
    reason = why_not_remove(table, placed, target)
    if reason is None and table.is_enclosed(target):
        return f"The tile at {cell_name(target)} cannot turn: it has a tile on all four sides."
    return reason


def take_turn(
    table: Table, seat: int, hand: tuple[Tile, ...], held: tuple[Mission, ...] | None, move: Move
) -> tuple[Table, TurnReport]:
    """Play a move for a seat. `held` is None in Younger Players. Raises IllegalMove."""
    tile = picked_tile(hand, move.pick)
    if reason := why_not_place(table, tile, move.cell) or _why_not_use(tile, move):
        raise IllegalMove(reason)
    laid = tile.turned(move.turn).spent(move.wild)
    after = table.with_tile(move.cell, laid)
    touched = [move.cell]
    removed = None
    if move.rotate:
        if reason := why_not_rotate(after, move.cell, move.rotate[0]):
            raise IllegalMove(reason)
        after = after.with_top_turned(*move.rotate)
        touched.append(move.rotate[0])
    if move.remove:
        if reason := why_not_remove(after, move.cell, move.remove):
            raise IllegalMove(reason)
        removed = move.remove, after.stacks[move.remove][-1]
        after = after.without_top(move.remove)
        touched.append(move.remove)
    changed = changed_dots(table, after, touched)
    completed = _any_card(after, changed) if held is None else _held_cards(after, changed, held)
    covered = move.cell in table.stacks
    report = TurnReport(seat, laid, move.cell, covered, move.wild, move.rotate, removed, completed)
    return after, report


def _why_not_use(tile: Tile, move: Move) -> str | None:
    if move.wild and tile.icon is not Icon.WILD:
        return "This tile has no four-colour dot to choose a colour for."
    if move.rotate and tile.icon is not Icon.ROTATE:
        return "This tile has no rotate icon, so it cannot turn another tile."
    if move.remove and tile.icon is not Icon.MINUS:
        return "This tile has no minus icon, so it cannot remove a tile."
    return None


def _held_cards(
    table: Table, changed: dict[str, list[Dot]], held: tuple[Mission, ...]
) -> tuple[Completion, ...]:
    completed: list[Completion] = []
    for mission in held:
        for dots in new_patterns(table, changed, mission):
            completion = Completion(mission, dots)
            if completion not in completed:  # Two equal cards need two different patterns.
                completed.append(completion)
                break
    return tuple(completed)


def _any_card(table: Table, changed: dict[str, list[Dot]]) -> tuple[Completion, ...]:
    for mission in MISSION_KINDS:
        if patterns := new_patterns(table, changed, mission):
            return (Completion(mission, patterns[0]),)
    return ()
