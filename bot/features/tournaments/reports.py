"""Between a tournament and its matches: their results, and ending those that it has no use for."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from bot.sessions.sessions import Sessions
from bot.store.errors import UnreadableMatch
from bot.store.tournaments import LatestGame, TournamentRecord
from rules.errors import Refused
from rules.match.commands import Command, Resign, Stop
from rules.match.endings import is_too_early
from rules.match.state import Deed, Ending, Match
from rules.tournament import results
from rules.tournament.progress import in_play
from rules.tournament.state import Bout, Exit, Tournament

Games = Mapping[Bout, LatestGame]

_NOBODY = 0  # In place of a moderator's id.


async def collect(sessions: Sessions, record: TournamentRecord, games: Games) -> Tournament:
    """With the result of every series that has ended."""
    tournament = record.tournament
    for bout in (pairing.bout for pairing in in_play(tournament)):
        if bout in games and not games[bout].is_live:
            match = await _match(sessions, record, games[bout])
            if match is None:
                tournament = results.interrupted(tournament, bout)
            elif match.outcome:  # Otherwise its commit is only now on its way back.
                tournament = _report(
                    tournament, bout, match, match.outcome.ending, match.outcome.at
                )
    return tournament


async def end_strays(sessions: Sessions, record: TournamentRecord, games: Games) -> None:
    """End the games whose pairings have been decided or replaced away from the board."""
    wanted = {pairing.bout for pairing in in_play(record.tournament)}
    for bout, game in games.items():
        if game.is_live and bout not in wanted:
            with suppress(Refused, UnreadableMatch):  # It has just ended by itself.
                live = await sessions.find(record.place.guild_id, game.match_id)
                await sessions.submit(live, _ending(record.tournament, bout, live.match))


async def has_played(sessions: Sessions, record: TournamentRecord, games: Games, user: int) -> bool:
    """Whether both players have moved in that user's pairing in play."""
    seed = record.tournament.seed_of(user)
    for pairing in in_play(record.tournament):
        if seed in pairing.seeds and pairing.bout in games:
            match = await _match(sessions, record, games[pairing.bout])
            return match is not None and not is_too_early(match)
    return False


async def _match(sessions: Sessions, record: TournamentRecord, game: LatestGame) -> Match | None:
    with suppress(Refused, UnreadableMatch):
        return (await sessions.find(record.place.guild_id, game.match_id)).match
    return None


def _report(
    tournament: Tournament, bout: Bout, match: Match, ending: Ending, at: datetime
) -> Tournament:
    if match.series.is_over:
        return results.played(tournament, bout, match.series.winner, at)
    if ending is Ending.CANCELLED and match.news:
        absent = match.news.deed is Deed.TIMED_OUT
        return results.forfeited(tournament, bout, match.news.seat, at, absent=absent)
    if ending is Ending.STOPPED:
        return results.stopped(tournament, bout)
    return results.interrupted(tournament, bout)


def _ending(tournament: Tournament, bout: Bout, match: Match) -> Command:
    """A player who withdraws resigns. What a moderator does costs nobody their rating."""
    pairing = tournament.pairing_of(bout)
    if pairing and pairing.winner is not None:
        seat = 1 - pairing.seats.index(pairing.winner)
        user = match.players[seat].id
        if user and tournament.entrants[pairing.seats[seat]].exit is not Exit.REMOVED:
            return Resign(user, series=True)
    return Stop(_NOBODY)
