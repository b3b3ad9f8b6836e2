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


def shown_outcome(match: Match) -> Outcome | None:
    """As the outcome, but to leave a tournament's pairing before both have moved is to lose it."""
    outcome, news = match.outcome, match.news
    is_forfeit = match.settings.in_tournament and match.game.dropped
    if is_forfeit and news and outcome and outcome.ending is Ending.CANCELLED:
        return Outcome(Ending(news.deed), outcome.at, match.game.places)
    return outcome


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
        series, news = replace(match.series, cut_short=True), News(seat, Deed.TIMED_OUT)
        return end(replace(match, series=series, news=news), Ending.CANCELLED, now)
    return drop_out(match, seat, Ending.TIMED_OUT, now, series=missed_first_move)


def stop(match: Match, moderator: int, now: datetime) -> Match:
    if match.outcome:
        raise Refused(Why.GAME_OVER)
    if match.is_rated and match.seat_of(moderator) is not None:  # It would wipe out their loss.
        raise Refused(Why.OWN_RATED_GAME)
    return end(match, Ending.STOPPED, now)
