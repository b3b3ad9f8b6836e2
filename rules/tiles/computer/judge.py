"""How good a table is for the tile player who has just moved."""

from __future__ import annotations

from collections import Counter

from rules.tiles.computer.dots import Dots, Frame
from rules.tiles.computer.guess import Odds, likely_missions, unseen_cards
from rules.tiles.game import MISSIONS_TO_WIN
from rules.tiles.pieces import MISSION_KINDS, Mission
from rules.tiles.view import SeatView, mover

# Rough chances for one tile from the standard deck.
_HAS_THE_COLOUR = 0.73
_HAS_TWO_OF_THE_COLOUR = 0.09
_CHANGES_A_LAID_DOT = 0.07
# The chance that one opponent's turn spoils a gap of ours, with our missions hidden and shown.
_SPOILED_BLIND = 0.25
_SPOILED_KNOWINGLY = 0.6
# Theirs are seldom spoiled before they move, but fewer gaps are easier to close later.
_SPOILED_FOR_THEM = 0.05
# What the opponents' chances weigh against our own, and how much more when they would win the game.
_CAUTION = 1.0
_MATCH_POINT = 2.0
# The most that half-built patterns are worth, against 1 for a mission completed next turn.
_GROUNDWORK = 0.3
_GROUNDWORK_FADE = 0.75  # Each further one adds less.


class Judge:
    """Weighs the tables that one move from a view can lead to."""

    def __init__(self, view: SeatView) -> None:
        seat = mover(view)
        played = [report.cell for report in view.history]
        removed = [report.removed[0] for report in view.history if report.removed]
        self.frame = Frame([*view.table.stacks, *played, *removed])
        self.now = self.frame.read(view.table)
        self._younger = view.younger
        self._held = Counter(view.held[seat] or ())
        self._tiles_drawn = 2 if view.double_handed else 1
        self._unseen = unseen_cards(view)
        order = [(seat + step) % view.players for step in range(1, view.players)]
        opponents = [other for other in order if other not in view.dropped]
        spoiled = _SPOILED_KNOWINGLY if view.open_missions else _SPOILED_BLIND
        self._spoiled = 1 - (1 - spoiled) ** len(opponents)
        self._dangers = self._weigh_dangers(view, opponents)

    def completed(self, after: Dots) -> tuple[Mission, ...]:
        """The missions that a move to these dots would complete."""
        count = self.frame.new_patterns
        if self._younger:
            return next(((card,) for card in MISSION_KINDS if count(self.now, after, card)), ())
        completed: tuple[Mission, ...] = ()
        for card, copies in self._held.items():
            completed += (card,) * min(copies, count(self.now, after, card))
        return completed

    def outlook(self, dots: Dots, completed: tuple[Mission, ...]) -> float:
        """Our hopes for the next turn, less the opponents', in missions."""
        free = self.frame.free(dots)
        gaps = {card: self.frame.gaps(dots, card) for card in MISSION_KINDS}
        value = 0.0
        for card, danger in self._dangers.items():
            value -= danger * self._chance(gaps[card], free, dots, _SPOILED_FOR_THEM)
        if self._younger:
            return value
        for card in self._held - Counter(completed):
            chance = self._chance(gaps[card], free, dots, self._spoiled)
            together, apart = self.frame.halves(dots, card)
            chance += (1 - chance) * _HAS_TWO_OF_THE_COLOUR * (1 - self._spoiled**together)
            value += chance + (1 - chance) * _GROUNDWORK * (1 - _GROUNDWORK_FADE**apart)
        if completed:
            for card, copies in self._unseen.items():
                drawn = len(completed) * copies / self._unseen.total()
                value += drawn * self._chance(gaps[card], free, dots, self._spoiled)
        return value

    def _chance(self, gaps: int, free: int, dots: Dots, spoiled: float) -> float:
        """That a fresh hand fills one of the gaps, each of which may be spoiled first."""
        by_placing = 1 - (1 - _HAS_THE_COLOUR) ** self._tiles_drawn
        by_placing *= 1 - spoiled ** (gaps & free).bit_count()
        by_power_up = _CHANGES_A_LAID_DOT * self._tiles_drawn if gaps & dots.occupied else 0
        return by_placing + (1 - by_placing) * by_power_up

    def _weigh_dangers(self, view: SeatView, opponents: list[int]) -> Odds:
        """What it costs us to leave each mission within the opponents' reach."""
        if view.younger:
            return dict.fromkeys(MISSION_KINDS, 1.0)
        guesses = likely_missions(view, self.frame)
        dangers: Odds = {}
        for seat in opponents:
            weight = _CAUTION / len(opponents)
            if view.scores[seat] == MISSIONS_TO_WIN - 1:
                weight *= _MATCH_POINT
            for card, chance in guesses[seat].items():
                dangers[card] = dangers.get(card, 0) + weight * chance
        return dangers
