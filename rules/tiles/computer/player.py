"""The computer player of the tile game. It knows only what its seat's view shows."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.tiles.computer.dots import Dots
from rules.tiles.computer.judge import Judge
from rules.tiles.move import Move
from rules.tiles.pieces import Colour, Icon, Mission, Tile
from rules.tiles.table import Cell
from rules.tiles.view import SeatView, mover, placements, remove_targets, rotate_targets

# Every move that could score is tried. This many are weighed, before power-ups and again after.
_MOST_WEIGHED = 400
# How many of the best placements are tried with every use of their power-up.
_FAVOURITES = 3
# A pattern is four dots long, so it joins cells no further apart than this.
_REACH = 2


class _Option(NamedTuple):
    move: Move
    dots: Dots
    completed: tuple[Mission, ...]


def choose_move(view: SeatView, rng: random.Random) -> Move:
    """The mover's move: the most missions now, then the best outlook. `rng` settles ties.

    Raises IllegalMove unless it is the turn of the view's seat.
    """
    judge = Judge(view)
    placed = _best_first(list(_placements(view, judge)), judge, rng)
    powered = _with_power_ups(view, judge, placed)
    return _best_first([placed[0], *powered], judge, rng)[0].move


def _best_first(options: list[_Option], judge: Judge, rng: random.Random) -> list[_Option]:
    rng.shuffle(options)
    options.sort(key=lambda option: len(option.completed), reverse=True)
    weighed = sorted(
        options[:_MOST_WEIGHED],
        key=lambda option: (len(option.completed), judge.outlook(option.dots, option.completed)),
        reverse=True,
    )
    return weighed + options[_MOST_WEIGHED:]


def _placements(view: SeatView, judge: Judge) -> Iterator[_Option]:
    for pick, tile in enumerate(view.hand, 1):
        wilds = [*Colour, None] if tile.icon is Icon.WILD else [None]
        for cell in placements(view, pick):
            for turn in range(4):
                for wild in wilds:
                    dots = judge.frame.showing(judge.now, cell, tile.turned(turn).spent(wild))
                    yield _Option(Move(cell, turn, pick, wild), dots, judge.completed(dots))


def _with_power_ups(view: SeatView, judge: Judge, ranked: list[_Option]) -> Iterator[_Option]:
    """Rotations and removals: any with a favourite placement, and near ones that score more.

    One that is far from the new tile does the same wherever that goes, so the favourites find it.
    """
    most = len(ranked[0].completed)
    can_score_more = most < (1 if view.younger else len(view.held[mover(view)] or ()))
    for pick, tile in enumerate(view.hand, 1):
        if tile.icon not in (Icon.ROTATE, Icon.MINUS):
            continue
        options = [option for option in ranked if option.move.pick == pick]
        favourites = _favourites(options)
        for option in favourites:
            yield from _uses(view, judge, option, anywhere=True)
        if can_score_more:
            for option in options:
                uses = _uses(view, judge, option, anywhere=False)
                yield from (use for use in uses if len(use.completed) > most)


def _favourites(ranked: list[_Option]) -> list[_Option]:
    """The best placements in different cells, and the best for each set of missions."""
    by_cell: dict[Cell, _Option] = {}
    by_missions: dict[tuple[Mission, ...], _Option] = {}
    for option in ranked:
        by_cell.setdefault(option.move.cell, option)
        by_missions.setdefault(option.completed, option)
    best = list(by_cell.values())[:_FAVOURITES]
    return best + [option for option in by_missions.values() if option not in best]


def _uses(view: SeatView, judge: Judge, option: _Option, anywhere: bool) -> Iterator[_Option]:
    move, (x, y) = option.move, option.move.cell

    def in_reach(cells: list[Cell]) -> list[Cell]:
        return [c for c in cells if anywhere or max(abs(c[0] - x), abs(c[1] - y)) <= _REACH]

    def leaving(cell: Cell, tile: Tile | None, move: Move) -> _Option:
        dots = judge.frame.showing(option.dots, cell, tile)
        return _Option(move, dots, judge.completed(dots))

    for cell in in_reach(rotate_targets(view, move)):
        top = view.table.stacks[cell][-1]
        for quarters in (1, 2, 3):
            yield leaving(cell, top.turned(quarters), replace(move, rotate=(cell, quarters)))
    for cell in in_reach(remove_targets(view, move)):
        below = view.table.stacks[cell][:-1]
        yield leaving(cell, below[-1] if below else None, replace(move, remove=cell))
