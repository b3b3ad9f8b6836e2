"""Matches to test on, with a clock that the test moves."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from rules.classic.game import ClassicGame
from rules.errors import Refused
from rules.match.commands import Play, Shown, Tick
from rules.match.house_rules import Patience, Settings
from rules.match.state import Player, new_match, next_in_series
from rules.match.step import step
from rules.tiles import Move
from rules.tiles.match_game import TileGame

RULEBOOK = {game.kind: game for game in (ClassicGame, TileGame)}
NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)
ANN, BOB, CAT, DAN = USERS = 1, 2, 3, 4
PEOPLE = tuple(map(Player, USERS, ("ann", "bob", "cat", "dan")))
COMPUTER = Player(None, "Computer", "easy")


class Played:
    """A match whose every change is shown at once, unless `shows` is turned off."""

    def __init__(self, players, game, settings):
        self.now, self.shows = NOON, True
        self.match = new_match(players, Settings(**settings), Patience(), game, NOON)
        self.show()

    def do(self, command):
        self.match, events = step(self.match, command, self.now)
        if self.shows:
            self.show()
        return events

    def show(self, sent_at=None):
        self.match, _ = step(self.match, Shown(self.match.revision, sent_at or self.now), self.now)

    def refuses(self, command):
        with pytest.raises(Refused) as refusal:
            step(self.match, command, self.now)
        return refusal.value.why

    def play(self, moves):
        for move in moves:
            events = self.do(Play(self.match.mover.id, move, self.match.position))
        return events

    def place_tiles(self, count):
        for _ in range(count):
            self.play([str(Move(self.match.game.state.table.free_cells()[0]))])

    def wait(self, **time):
        self.now += timedelta(**time)
        return self.do(Tick())

    def next_game(self):
        assert self.match.series_goes_on
        self.match = next_in_series(self.match, Random(1), self.now)
        self.show()

    @property
    def result(self):
        outcome = self.match.outcome
        return outcome and (outcome.ending, outcome.places)


def classic(moves="", players=PEOPLE[:2], **settings):
    played = Played(players, ClassicGame(), settings)
    if moves:
        played.play(moves)
    return played


def tiles(players, turns=0, **settings):
    played = Played(players, TileGame.start(len(players), 0, {}, Random(1)), settings)
    played.place_tiles(turns)
    return played
