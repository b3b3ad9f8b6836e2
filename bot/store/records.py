"""What is kept about a match and an invitation, beyond the rules."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from rules.game import Options
from rules.match.house_rules import Settings
from rules.match.state import Match, Player

DIRECT_MESSAGES = 0  # In place of a server's id. It falls on shard 0, as Discord's DMs do.


@dataclass(frozen=True, slots=True)
class Place:
    guild_id: int
    channel_id: int
    parent_id: int | None = None  # Set for a thread.
    language: str = field(default="en-US", compare=False)  # Of what everyone there sees.
    takes_reactions: bool = field(default=True, compare=False)
    is_own_thread: bool = field(default=False, compare=False)  # Opened for this game alone.
    # The bot cannot enter the channel, and only answers the interactions that come from it.
    is_out_of_reach: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class Delivery:
    """What a match's channel was last sent."""

    message_id: int | None = None
    revision: int = 0
    position: int = -1
    clears_reactions: bool = False  # Otherwise, taking a reaction off is a move too.
    seeded: bool = False
    ping_id: int | None = None
    ping_key: str | None = None


@dataclass(frozen=True, slots=True)
class RatingChange:
    seat: int
    before: int
    after: int


@dataclass(eq=False)
class MatchRecord:
    id: int
    place: Place
    match: Match
    series_id: int | None = None
    delivery: Delivery = field(default_factory=Delivery)
    rating_changes: tuple[RatingChange, ...] = ()


class Status(StrEnum):
    OPEN = "open"
    STARTED = "started"
    DECLINED = "declined"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class Invitation:
    """A challenge or, for a game that seats more than two, a lobby."""

    place: Place
    kind: str
    players: tuple[Player, ...]  # The host first.
    settings: Settings
    expires: datetime
    named: Player | None = None  # A challenge's opponent, or who starts a lobby's game.
    options: Options = field(default_factory=dict)
    is_lobby: bool = False
    status: Status = Status.OPEN
    message_id: int | None = None
    rematch_of: int | None = None  # The game that this lobby follows.
    id: int = 0

    @property
    def host(self) -> Player:
        return self.players[0]
