"""A whole game, secrets included: the decks, the turn order and the endings."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from rules.errors import IllegalMove
from rules.tiles.move import Move
from rules.tiles.pieces import Mission, Tile
from rules.tiles.table import Table
from rules.tiles.turn import TurnReport, take_turn
from rules.tiles.view import GAME_OVER, SeatView

MIN_PLAYERS = 2
MAX_PLAYERS = 4
MISSIONS_HELD = 2
MISSIONS_TO_WIN = 4

_Piece = TypeVar("_Piece", Tile, Mission)
_Cards = tuple[Mission, ...]


@dataclass(frozen=True, slots=True)
class Game:
    """An immutable game. Show players a `view`, never this."""

    table: Table
    # Secrets stay out of repr(), and so out of logs.
    deck: tuple[Tile, ...] = field(repr=False)  # Top first, starting with the mover's hand.
    pile: _Cards = field(repr=False)  # The missions not yet drawn, top first.
    held: tuple[_Cards, ...] = field(repr=False)
    completed: tuple[_Cards, ...]
    to_move: int | None
    dropped: tuple[int, ...]
    history: tuple[TurnReport, ...]
    younger: bool
    double_handed: bool
    open_missions: bool

    @staticmethod
    def start(
        players: int,
        tiles: Iterable[Tile | str],
        missions: Iterable[Mission | str],
        younger: bool = False,
        double_handed: bool = False,
        open_missions: bool = False,
    ) -> Game:
        """Deal from both decks, given top first. Seat 0 moves first. Raises ValueError."""
        if not isinstance(players, int) or not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise ValueError(
                f"The tile game is for {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players!r}."
            )
        if younger and open_missions:
            raise ValueError("Open Missions cannot go with Younger Players, which has no missions.")
        deck, pile = _read_deck(tiles, Tile), _read_deck(missions, Mission)
        if len(deck) < 2:
            raise ValueError("A game needs at least 2 tiles: one to start the table, one to play.")
        each = 0 if younger else MISSIONS_HELD
        if len(pile) < players * each:
            raise ValueError(
                f"{players} players need at least {players * each} missions, not {len(pile)}."
            )
        return Game(
            table=Table({(0, 0): (deck[0].spent(),)}),
            deck=deck[1:],
            pile=pile[players * each :],
            held=tuple(pile[seat * each : (seat + 1) * each] for seat in range(players)),
            completed=((),) * players,
            to_move=0,
            dropped=(),
            history=(),
            younger=younger,
            double_handed=double_handed,
            open_missions=open_missions,
        )

    @property
    def players(self) -> int:
        return len(self.held)

    @property
    def turns(self) -> int:
        """How many moves have been played."""
        return len(self.history)

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    @property
    def scores(self) -> tuple[int, ...]:
        """Completed missions, by seat."""
        return tuple(map(len, self.completed))

    @property
    def places(self) -> tuple[int, ...]:
        """The standings by seat. 1 is best, and ties share a place, as in 1, 1, 3."""
        merits = [
            (False, self.dropped.index(seat)) if seat in self.dropped else (True, score)
            for seat, score in enumerate(self.scores)
        ]
        return tuple(1 + sum(other > merit for other in merits) for merit in merits)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won; empty until the end."""
        if not self.is_over:
            return ()
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

    def play(self, move: Move | str) -> Game:
        """The game after the seat on turn makes this move. Raises IllegalMove."""
        seat = self.to_move
        if seat is None:
            raise IllegalMove(GAME_OVER)
        move, hand = Move.parse(move) if isinstance(move, str) else move, self._hand()
        table, report = take_turn(
            self.table, seat, hand, None if self.younger else self.held[seat], move
        )
        deck = self.deck[len(hand) :]
        if report.removed:
            deck += (report.removed[1],)
        if len(hand) == 2:
            deck += (hand[2 - move.pick],)
        pile, held, completed = self.pile, self.held, self.completed
        if report.completed:
            cards = tuple(completion.mission for completion in report.completed)
            completed = _with_seat(completed, seat, completed[seat] + cards)
            if not self.younger:
                kept = list(held[seat])
                for card in cards:
                    kept.remove(card)
                held = _with_seat(held, seat, (*kept, *pile[: len(cards)]))
                pile = pile[len(cards) :]
        goes_on = deck and len(completed[seat]) < MISSIONS_TO_WIN
        # Spelled out because replace() is slow, and every stored move is replayed at start-up.
        return Game(
            table,
            deck,
            pile,
            held,
            completed,
            self._seat_after(seat) if goes_on else None,
            self.dropped,
            (*self.history, report),
            self.younger,
            self.double_handed,
            self.open_missions,
        )

    def drop_out(self, seat: int) -> Game:
        """The game after a seat leaves it, on turn or not. Raises IllegalMove."""
        if self.is_over:
            raise IllegalMove(GAME_OVER)
        self._check_seat(seat)
        if seat in self.dropped:
            raise IllegalMove("That player has already dropped out.")
        dropped = (*self.dropped, seat)
        to_move = self._seat_after(seat) if seat == self.to_move else self.to_move
        return replace(
            self,
            pile=self.pile + self.held[seat],
            held=_with_seat(self.held, seat, ()),
            to_move=to_move if self.players - len(dropped) > 1 else None,
            dropped=dropped,
        )

    def view(self, seat: int | None) -> SeatView:
        """What that seat may know; for None, what anyone may."""
        if seat is not None:
            self._check_seat(seat)
        sees_hand = not self.is_over and (seat == self.to_move or not self.double_handed)
        all_shown = self.open_missions or self.younger
        return SeatView(
            seat=seat,
            players=self.players,
            to_move=self.to_move,
            table=self.table,
            hand=self._hand() if sees_hand else (),
            held=tuple(
                cards if all_shown or holder == seat or holder in self.dropped else None
                for holder, cards in enumerate(self.held)
            ),
            completed=self.completed,
            tiles_left=len(self.deck),
            dropped=self.dropped,
            winners=self.winners,
            younger=self.younger,
            open_missions=self.open_missions,
            double_handed=self.double_handed,
            history=self.history,
        )

    def _hand(self) -> tuple[Tile, ...]:
        return self.deck[: 2 if self.double_handed else 1]

    def _seat_after(self, seat: int) -> int:
        following = (seat + 1) % len(self.held)
        return self._seat_after(following) if following in self.dropped else following

    def _check_seat(self, seat: int) -> None:
        if seat not in range(self.players):
            raise IllegalMove(f"There is no seat {seat!r}: they are 0 to {self.players - 1}.")


def _with_seat(by_seat: tuple[_Cards, ...], seat: int, cards: _Cards) -> tuple[_Cards, ...]:
    return (*by_seat[:seat], cards, *by_seat[seat + 1 :])


def _read_deck(pieces: Iterable[_Piece | str], kind: type[_Piece]) -> tuple[_Piece, ...]:
    name = kind.__name__.lower()
    if isinstance(pieces, str):
        raise ValueError(f"Give the {name}s as a list, not as one string.")
    deck = tuple(kind.parse(piece) if isinstance(piece, str) else piece for piece in pieces)
    for piece in deck:
        if not isinstance(piece, kind):
            raise ValueError(f"{piece!r} is not a {name}.")
    return deck
