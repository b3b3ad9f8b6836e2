"""Guessing the other players' missions from what everyone has seen them do."""

from __future__ import annotations

from collections import Counter
from itertools import chain

from rules.tiles.computer.dots import Frame
from rules.tiles.game import MISSIONS_HELD
from rules.tiles.pieces import LETTERS, MISSION_KINDS, MISSIONS, Mission
from rules.tiles.table import Table
from rules.tiles.turn import TurnReport
from rules.tiles.view import SeatView

Odds = dict[Mission, float]

# How much likelier a mission becomes when its would-be holder passes it up, or sets it up.
_PASSED_UP = 0.1
_SET_UP = 3.0


def unseen_cards(view: SeatView) -> Counter[Mission]:
    """The cards of the standard pile that this seat has not seen."""
    return Counter(MISSIONS) - Counter(chain(*view.completed, *filter(None, view.held)))


def likely_missions(view: SeatView, frame: Frame) -> list[Odds]:
    """By seat, the chance that each mission is held. `frame` spans every cell ever played."""
    evidence = _evidence(view, frame) if None in view.held else []
    unseen = unseen_cards(view)
    guesses = []
    for seat, held in enumerate(view.held):
        if held is not None:
            guesses.append(dict.fromkeys(held, 1.0))
            continue
        weights = {card: copies * evidence[seat][card] for card, copies in unseen.items()}
        total = sum(weights.values())
        guesses.append(
            {card: 1 - (1 - weight / total) ** MISSIONS_HELD for card, weight in weights.items()}
        )
    return guesses


def _evidence(view: SeatView, frame: Frame) -> list[Odds]:
    evidence = [dict.fromkeys(MISSION_KINDS, 1.0) for _ in range(view.players)]
    tables = [view.table]
    for report in reversed(view.history):
        tables.append(_table_before(tables[-1], report))
    before, *later = (_within_reach(table, frame) for table in reversed(tables))
    for report, after in zip(view.history, later, strict=True):
        weights = evidence[report.seat]
        if report.completed:
            # One card of the two is new, and nothing is known about it.
            mean = sum(weights.values()) / len(weights)
            for card in weights:
                weights[card] = (weights[card] / mean + 1) / 2
        else:
            for card in weights:
                if before[card] and LETTERS[card.colour] in report.tile.dots:
                    weights[card] *= _PASSED_UP
                elif after[card] > before[card]:
                    weights[card] *= _SET_UP
        before = after
    return evidence


def _within_reach(table: Table, frame: Frame) -> dict[Mission, int]:
    """For each mission, how many dots in free cells would complete it."""
    dots = frame.read(table)
    free = frame.free(dots)
    return {card: (frame.gaps(dots, card) & free).bit_count() for card in MISSION_KINDS}


def _table_before(table: Table, report: TurnReport) -> Table:
    if report.removed:
        table = table.with_tile(*report.removed)
    if report.rotated:
        table = table.with_top_turned(report.rotated[0], -report.rotated[1])
    return table.without_top(report.cell)
