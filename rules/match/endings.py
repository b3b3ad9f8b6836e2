"""The ways a match ends, or a player leaves it."""

from dataclasses import replace
from datetime import datetime

from rules.errors import Refused
from rules.match.refusals import Why
from rules.match.state import Casual, Deed, Ending, Match, News, Offers, Outcome


def end(match: Match, ending: Ending, now: datetime, places: tuple[int, ...] = ()) -> Match:
    """Without places there is no result, and the series stops too."""
    outcome = Outcome(ending, now, places)
    series = match.series.after(outcome.winner) if places else match.series
    return replace(match, outcome=outcome, series=series, offers=Offers())


def is_too_early(match: Match) -> bool:
    """Whether someone is yet to move in a first game, so that an ending would not count."""
    return match.number == 1 and not match.all_have_moved


def forfeited_pairing(match: Match) -> int | None:
    """The seat that left a tournament's pairing before both had moved."""
    is_cancelled = match.outcome and match.outcome.ending is Ending.CANCELLED
    dropped = match.game.dropped
    return dropped[0] if match.settings.in_tournament and is_cancelled and dropped else None


def was_left_alone(match: Match, seat: int) -> bool:
    """Whether that seat's opponent lost the game before on time, and so has probably gone."""
    return match.previous is Ending.TIMED_OUT and match.series.results[-1] == seat


def drop_out(match: Match, seat: int, ending: Ending, now: datetime, series: bool) -> Match:
    early, was_played = is_too_early(match), match.all_have_moved
    game = match.game.drop_out(seat)
    match = replace(match, game=game, news=News(seat, Deed(ending)))
    people_left = any(
        not player.is_computer and other not in game.dropped
        for other, player in enumerate(match.players)
    )
    goes_on = game.to_move is not None and people_left
    if early and not goes_on:
        return end(match, Ending.CANCELLED, now)
    if not was_played:
        match = replace(match, casual=match.casual or Casual.EARLY_EXIT)
    if goes_on:
        return match
    match = end(match, ending, now, game.places)
    if series and match.settings.best_of > 1:
        return replace(match, series=replace(match.series, forfeited_by=seat))
    return match


def time_out(match: Match, now: datetime) -> Match:
    seat = match.to_move
    assert seat is not None
    if not match.turn.shown:  # Nobody loses over a turn that they could not see.
        return end(match, Ending.UNREACHABLE, now)
    if match.players[seat].is_computer:
        return end(match, Ending.COMPUTER_FAILED, now)
    if match.is_solo and not match.settings.clock:
        return end(match, Ending.IDLE, now)
    missed_first_move = not match.game.has_moved(seat)
    if missed_first_move and was_left_alone(match, seat):
        match = replace(match, series=replace(match.series, cut_short=True))
        return end(match, Ending.CANCELLED, now)
    return drop_out(match, seat, Ending.TIMED_OUT, now, series=missed_first_move)


def stop(match: Match, moderator: int, now: datetime) -> Match:
    if match.outcome:
        raise Refused(Why.GAME_OVER)
    seat = match.seat_of(moderator)
    if seat is None or not match.is_rated:
        return end(match, Ending.STOPPED, now)
    if seat in match.game.dropped:  # Stopping it now would wipe out their last place.
        raise Refused(Why.OWN_RATED_GAME)
    return drop_out(match, seat, Ending.RESIGNED, now, series=True)
