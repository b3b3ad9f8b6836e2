"""What is kept about a match and an invitation, beyond the rules."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from rules.game import Options
from rules.match.house_rules import Settings
from rules.match.state import Match, Player

DIRECT_MESSAGES = 0  # In place of a server's id. It falls on shard 0, as Discord's DMs do.


def shard_of(guild_id: int, shard_count: int) -> int:
    return (guild_id >> 22) % shard_count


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

    @property
    def home_id(self) -> int | None:
        """The server's channel whose loss would end a game here, if the bot would hear of that."""
        is_heard = self.guild_id != DIRECT_MESSAGES and not self.is_out_of_reach
        return (self.parent_id or self.channel_id) if is_heard else None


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
    ping_dm: int | None = None  # The channel of a ping that went by DM.
    posting: bool = False  # A board may be in the channel whose id is not known here.
    archived: bool = False  # Its own thread has been put away.
    reopened_at: int = -1  # The position at which its thread was last taken out of the archive.


def call_to_move(match: Match, every_turn: bool = False) -> str | None:
    """Names the ping that the player on turn should have now. After an @ comes what it says."""
    if match.mover is None or match.mover.is_computer:
        return None
    is_slow, deadline = match.settings.is_slow, match.turn.displayed_deadline
    says = f"@{deadline.timestamp():.0f}" if is_slow and deadline else ""
    if match.turn.reminded:
        return f"reminder {match.position}{says}"
    # Against computers, the player is the one who has just acted.
    if not match.is_solo and (match.position == 0 or every_turn or is_slow):
        return f"turn {match.position}{says}"
    return None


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
    credited_to: datetime | None = None  # Outages until then have been given back to its clock.

    @property
    def is_behind(self) -> bool:
        """Whether its channel lacks the newest board."""
        deleted = self.delivery.message_id is None and self.match.outcome is None
        return deleted or self.delivery.revision < self.match.revision

    @property
    def is_waiting(self) -> bool:
        """Whether it is a slow game that needs nothing until a player moves or its time comes."""
        match, delivery = self.match, self.delivery
        if not (match.settings.is_slow and match.turn.deadline and match.outcome is None):
            return False
        if self.is_behind and not self.place.is_out_of_reach:  # There, only a press can mend it.
            return False
        return not delivery.posting and delivery.ping_key == call_to_move(match)

    @property
    def leaves_thread_open(self) -> bool:
        """Whether it was the last game in a thread of the bot's, which is yet to be archived."""
        match = self.match
        is_last = match.outcome and not match.series_goes_on and not match.rematch.started
        is_ours = self.place.is_own_thread and not match.settings.in_tournament
        return bool(is_last and is_ours and not self.delivery.archived)

    @property
    def is_settled(self) -> bool:
        """Whether it is over, with nothing left to send or to tidy away."""
        if self.match.outcome is None or self.match.due:
            return False
        return not (self.is_behind or self.delivery.ping_key or self.leaves_thread_open)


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
    thread_id: int | None = None  # Where its game began, if not in its own channel.
    id: int = 0

    @property
    def host(self) -> Player:
        return self.players[0]
