"""The two games, behind the one small protocol that a match drives."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, Protocol

from rules import tiles
from rules.classic.board import Board, parse_column
from rules.match.house_rules import Variants
from rules.tiles.pieces import shuffled_decks

_DROP_OUT = "out="


class Kind(StrEnum):
    CLASSIC = "classic"
    TILES = "tiles"


class Game(Protocol):
    """An immutable game. `restore(kind, setup, log)` gives it back."""

    kind: ClassVar[Kind]

    @property
    def setup(self) -> Mapping[str, Any]:
        """How it began, as JSON values."""

    @property
    def log(self) -> Sequence[str]:
        """Every move and drop-out since."""

    @property
    def turns(self) -> int: ...

    @property
    def to_move(self) -> int | None:
        """The seat on turn; None once the game is over."""

    @property
    def first(self) -> int:
        """The seat that moved, or will move, first."""

    @property
    def dropped(self) -> tuple[int, ...]: ...

    @property
    def places(self) -> tuple[int, ...]:
        """The standings by seat. 1 is best, and ties share a place."""

    def has_moved(self, seat: int) -> bool: ...

    def play(self, move: str) -> Game:
        """Raises IllegalMove."""

    def drop_out(self, seat: int) -> Game: ...


@dataclass(frozen=True, slots=True)
class ClassicGame:
    """Seat 0 is Red and seat 1 Yellow, whoever moves first."""

    kind: ClassVar[Kind] = Kind.CLASSIC

    first: int = 0
    moves: str = ""
    board: Board = field(default_factory=Board)
    dropped: tuple[int, ...] = ()

    @property
    def setup(self) -> Mapping[str, Any]:
        return {"first": self.first}

    @property
    def log(self) -> Sequence[str]:
        return [*self.moves, *(f"{_DROP_OUT}{seat}" for seat in self.dropped)]

    @property
    def turns(self) -> int:
        return len(self.moves)

    @property
    def to_move(self) -> int | None:
        return None if self.dropped or self.board.is_over else self.seat_of_move(self.turns + 1)

    @property
    def places(self) -> tuple[int, ...]:
        if self.dropped:
            loser = self.dropped[0]
        elif self.board.winner is not None:
            loser = self.seat_of_move(self.turns + 1)
        else:
            return 1, 1
        return (2, 1) if loser == 0 else (1, 2)

    def seat_of_move(self, number: int) -> int:
        return (self.first + number - 1) % 2

    def has_moved(self, seat: int) -> bool:
        return self.turns > (seat != self.first)

    def play(self, move: str) -> ClassicGame:
        return ClassicGame(self.first, self.moves + move, self.board.play(parse_column(move)))

    def drop_out(self, seat: int) -> ClassicGame:
        return replace(self, dropped=(seat,))

    def undo(self, seat: int) -> ClassicGame:
        """Take back that seat's last disc and any reply to it."""
        moves = self.moves[: -2 if seat == self.to_move else -1]
        return ClassicGame(self.first, moves, Board.from_moves(moves))


@dataclass(frozen=True, slots=True)
class TileGame:
    kind: ClassVar[Kind] = Kind.TILES
    first: ClassVar[int] = 0

    setup: Mapping[str, Any] = field(repr=False)  # Holds the decks, which must reach no log.
    state: tiles.Game
    log: tuple[str, ...] = ()

    @staticmethod
    def deal(players: int, variants: Variants, rng: Random) -> TileGame:
        deck, missions = shuffled_decks(rng)
        decks = {"tiles": " ".join(map(str, deck)), "missions": ",".join(map(str, missions))}
        return TileGame.from_setup({"players": players, **decks, "variants": asdict(variants)})

    @staticmethod
    def from_setup(setup: Mapping[str, Any]) -> TileGame:
        deck, missions = setup["tiles"].split(), setup["missions"].split(",")
        state = tiles.Game.start(setup["players"], deck, missions, **setup["variants"])
        return TileGame(setup, state)

    @property
    def variants(self) -> Variants:
        return Variants(**self.setup["variants"])

    @property
    def turns(self) -> int:
        return self.state.turns

    @property
    def to_move(self) -> int | None:
        return self.state.to_move

    @property
    def dropped(self) -> tuple[int, ...]:
        return self.state.dropped

    @property
    def places(self) -> tuple[int, ...]:
        return self.state.places

    def has_moved(self, seat: int) -> bool:
        return any(report.seat == seat for report in self.state.history)

    def play(self, move: str) -> TileGame:
        return TileGame(self.setup, self.state.play(move), (*self.log, move))

    def drop_out(self, seat: int) -> TileGame:
        return TileGame(self.setup, self.state.drop_out(seat), (*self.log, f"{_DROP_OUT}{seat}"))


def replay(kind: Kind, setup: Mapping[str, Any], log: Sequence[str]) -> list[Game]:
    """The game at its start and after each entry of its log."""
    game: Game = ClassicGame(setup["first"]) if kind is Kind.CLASSIC else TileGame.from_setup(setup)
    states = [game]
    for entry in log:
        if entry.startswith(_DROP_OUT):
            game = game.drop_out(int(entry.removeprefix(_DROP_OUT)))
        else:
            game = game.play(entry)
        states.append(game)
    return states


def restore(kind: Kind, setup: Mapping[str, Any], log: Sequence[str]) -> Game:
    return replay(kind, setup, log)[-1]
