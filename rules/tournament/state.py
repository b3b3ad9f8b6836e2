"""A tournament and its pairings. Field names and enum values are part of the stored format."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from rules.match.state import Player

FEWEST_PLAYERS = 3
MOST_ROUNDS = 20
BREAK = timedelta(seconds=30)
_ACTS_KEPT = 500


class Format(StrEnum):
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round_robin"

    @property
    def most_players(self) -> int:
        return 12 if self is Format.ROUND_ROBIN else 256


class Phase(StrEnum):
    SIGN_UP = "sign_up"
    RUNNING = "running"
    FINISHED = "finished"
    ENDED_EARLY = "ended_early"
    TOO_FEW = "too_few"


class Exit(StrEnum):
    WITHDREW = "withdrew"
    ABSENT = "absent"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Entrant:
    player: Player
    exit: Exit | None = None


class How(StrEnum):
    PLAYED = "played"
    SET = "set"
    BYE = "bye"
    FORFEIT = "forfeit"


@dataclass(frozen=True, slots=True)
class Result:
    points: tuple[float, ...]  # In the order of the pairing's seeds.
    how: How
    at: datetime


class Bout(NamedTuple):
    """One go at a pairing, which is one series. A replay or an extra game is the next attempt."""

    round: int
    table: int
    attempt: int


@dataclass(frozen=True, slots=True)
class Pairing:
    round: int
    slot: int  # Its position in the round, from 0.
    seeds: tuple[int, ...]  # The first mover first. One for a bye; none in an emptied bracket.
    table: int = 0  # From 1; 0 if there was never anything to play.
    result: Result | None = None
    attempt: int = 1
    extra_game: bool = False

    @property
    def bout(self) -> Bout:
        return Bout(self.round, self.table, self.attempt)

    @property
    def seats(self) -> tuple[int, ...]:
        """The seeds in the order in which they move in this bout."""
        return self.seeds[::-1] if self.extra_game else self.seeds

    @property
    def winner(self) -> int | None:
        points = self.result.points if self.result else ()
        return self.seeds[points.index(1)] if 1 in points else None

    @property
    def is_contested(self) -> bool:
        """Whether its players faced each other, or are about to."""
        return self.result is None or self.result.how in (How.PLAYED, How.SET)

    def opponent(self, seed: int) -> int | None:
        return next((other for other in self.seeds if other != seed), None)

    def decided(self, winner: int | None, how: How, now: datetime) -> Pairing:
        """Won by that seed, or drawn."""
        points = tuple(0.5 if winner is None else float(seed == winner) for seed in self.seeds)
        return replace(self, result=Result(points, how, now))


class Deed(StrEnum):
    REMOVED = "removed"
    SET_WIN = "set_win"
    SET_DRAW = "set_draw"
    REPLAYED = "replayed"
    STOPPED = "stopped"  # By /stop at the table. A match does not record whose it was.
    ENDED = "ended"


@dataclass(frozen=True, slots=True)
class Act:
    """What the organiser or a moderator did, for everyone to see."""

    deed: Deed
    by: Player
    players: tuple[Player, ...] = ()  # For a win, the winner first.
    round: int = 0


@dataclass(frozen=True, slots=True)
class Tournament:
    format: Format
    organiser: Player
    starts: datetime | None = None
    rounds: int = 0  # Until the start, what the organiser asked for, if anything.
    phase: Phase = Phase.SIGN_UP
    entrants: tuple[Entrant, ...] = ()  # From the start on, a player's index is their seed.
    pairings: tuple[Pairing, ...] = ()  # In the order in which they were made or reopened.
    acts: tuple[Act, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.phase not in (Phase.SIGN_UP, Phase.RUNNING)

    @property
    def round(self) -> int:
        """The latest that has a pairing. A knockout plays several rounds at once."""
        return max((pairing.round for pairing in self.pairings), default=0)

    @property
    def undecided(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.result is None]

    @property
    def rounds_over(self) -> int:
        return min((pairing.round - 1 for pairing in self.undecided), default=self.round)

    @property
    def contenders(self) -> list[int]:
        """The seeds that have neither left nor been knocked out."""
        beaten: set[int] = set()
        if self.format is Format.KNOCKOUT:
            beaten = {s for p in self.pairings if p.result for s in p.seeds if s != p.winner}
        return [s for s, entrant in enumerate(self.entrants) if not (entrant.exit or s in beaten)]

    @property
    def first_move_surplus(self) -> Counter[int]:
        """By seed, how many more pairings they began than their opponents did."""
        surplus: Counter[int] = Counter()
        for pairing in self.pairings:
            if pairing.is_contested:
                surplus[pairing.seeds[0]] += 1
                surplus[pairing.seeds[1]] -= 1
        return surplus

    def seed_of(self, user_id: int) -> int | None:
        return next((s for s, e in enumerate(self.entrants) if e.player.id == user_id), None)

    def players(self, seeds: tuple[int, ...]) -> tuple[Player, ...]:
        return tuple(self.entrants[seed].player for seed in seeds)

    def pairing_of(self, bout: Bout) -> Pairing | None:
        """None once a later attempt has replaced that one."""
        return next((p for p in self.pairings if p.table and p.bout == bout), None)

    def with_exit(self, seed: int, exit: Exit | None) -> Tournament:
        entrants = list(self.entrants)
        entrants[seed] = replace(entrants[seed], exit=exit)
        return replace(self, entrants=tuple(entrants))

    def with_pairing(self, old: Pairing, new: Pairing) -> Tournament:
        return replace(self, pairings=tuple(new if p is old else p for p in self.pairings))

    def with_act(self, act: Act) -> Tournament:
        return replace(self, acts=(*self.acts, act)[-_ACTS_KEPT:])
