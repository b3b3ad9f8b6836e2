"""The engine must not become a second opinion on a game that counts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.chat.markup import link
from bot.chat.refusals import Denied
from bot.games.classic.board import classic_game
from bot.store import matches, profiles
from bot.store.database import Database
from bot.store.records import MatchRecord
from render.common.language import N_
from rules.classic.board import Board
from rules.classic.game import ClassicGame
from rules.engine.fair_play import is_off_limits
from rules.match.state import Match

_FINISH_FIRST = N_("Finish your rated game first: no help while it runs. {link}")
_TOO_CLOSE = N_("That position is too close to a rated game that you are playing: {link}")


@dataclass(frozen=True, slots=True)
class RatedGames:
    """Those that one person is playing, on any server. Each refusal links to its game."""

    records: Sequence[MatchRecord]

    def near(self, board: Board) -> MatchRecord | None:
        near = (r for r in self.records if is_off_limits(board, classic_game(r.match).board))
        return next(near, None)

    def far_part(self, board: Board, line: Iterable[int]) -> tuple[int, ...]:
        """A line, up to where it would say what to play in a position that is near."""
        columns = []
        for column in line:
            if self.near(board):
                break
            columns.append(column)
            board = board.play(column)
        return tuple(columns)

    def require_far(self, board: Board) -> None:
        if record := self.near(board):
            raise too_close(record)

    def require_all_slow(self) -> None:
        for record in self.records:
            if not record.match.settings.is_slow:
                raise Denied(_FINISH_FIRST, link=link_to(record))


def link_to(record: MatchRecord) -> str:
    return link(record.place, record.delivery.message_id)


def too_close(record: MatchRecord) -> Denied:
    return Denied(_TOO_CLOSE, link=link_to(record))


async def rated_games(db: Database, user_id: int) -> RatedGames:
    records = await matches.in_play_of(db, {ClassicGame.kind: ClassicGame}, user_id)
    return RatedGames([record for record in records if record.match.is_rated])


async def require_fair_help(db: Database, user_id: int, board: Board) -> RatedGames:
    """Before the solver shows what it makes of a position of the user's choosing."""
    games = await rated_games(db, user_id)
    games.require_all_slow()
    games.require_far(board)
    return games


async def require_fair_review(db: Database, user_id: int, ended: datetime) -> RatedGames:
    """A game that ended later than a quick one began could be a copy, played to look ahead."""
    games = await rated_games(db, user_id)
    earlier = [r for r in games.records if await profiles.began_before(db, r.id, ended)]
    RatedGames(earlier).require_all_slow()
    return games


async def require_fair_computer(
    db: Database, user_id: int, match: Match | None = None, move: str | None = None
) -> None:
    """Before a game against the computer, and before a move in one, which it would answer."""
    games = await rated_games(db, user_id)
    games.require_all_slow()
    if match and move and move in map(str, classic_game(match).board.legal_columns()):
        # Every first move is near a game that has none yet.
        begun = [record for record in games.records if classic_game(record.match).moves]
        RatedGames(begun).require_far(classic_game(match).play(move).board)
